// houserule eval
#include <jansson.h>
#include <string.h>

#include "cli/command.h"
#include "cli/story.h"
#include "run/game.h"

static const Flag FLAG_CODE = {"code", 'e', "CODE", "the statements to run; a last expression is printed"};

static void add_problem(json_t *result, Arena *arena, const Context *context) {
    EACH (diagnostic, context->diagnostics) {
        const char *code = (*diagnostic)->code;
        bool is_problem = strcmp(code, "refused") == 0 || strcmp(code, "fault") == 0;
        json_object_set_new(result, is_problem ? code : "error", json_text(arena, (*diagnostic)->message));
    }
}

static Status run_eval(Call *call) {
    const char *code = flag_value(call, &FLAG_CODE);
    if (!code) {
        return wrong_call(call, "say what to run, as in -e '2d6 + 1'");
    }
    if (call->operands.count > 1) {
        return wrong_call(call, "name one file; --with stacks more on it");
    }
    ScriptRequest request = {0};
    if (!call_seed(call, &request.seed) || !call_faces(call, &request.faces)) {
        return STATUS_TROUBLE;
    }
    Status status = STATUS_FINE;
    Model *model = compile_pack(call, call->operands.count ? call->operands.items[0] : NULL, &status);
    if (!model) {
        return status;
    }
    const Rule *script = compile_script(call, model, code, RULE_SCRIPT);
    if (!script) {
        return STATUS_FAILED;
    }
    bool traces = has_flag(call, &FLAG_TRACE);
    const Program *program = lower_model(call->arena, model, LOWER_TESTS | (traces ? LOWER_TRACES : 0));
    if (!program) {
        return print_diagnostics(call, model->context);
    }

    Story *story = story_begin(call, program, &request);
    const int32_t *values = run_script(call->arena, program, script, &request);
    const char *value =
        values && script->value ? result_text(call->arena, &script->type, values, false) : NULL;
    json_t *result = story_end(story);
    if (result) {
        json_object_set_new(result, "value", value ? json_text(call->arena, value) : json_null());
        add_problem(result, call->arena, model->context);
        print_json(result);
    } else if (value) {
        print_text(call, "%s\n", value);
    }
    return print_diagnostics(call, model->context);
}

const Command eval_command = {
    .name = "eval",
    .operands = "[FILE] -e CODE",
    .summary = "Run statements once from a new game, and print the result",
    .description =
        "CODE may use all that an example may: 'dice 3, 5' and 'answer yes' come before what needs them.",
    .example = "houserule eval -e '4d6kh3' --trace\n"
               "houserule eval my_rules.rules -e 'do next_turn; turn' --seed 7",
    .flags = (const Flag *const[]){&FLAG_CODE, &FLAG_TRACE, &FLAG_SEED, &FLAG_DICE, PACK_FLAGS, NULL},
    .formats = (const char *const[]){"text", "json", NULL},
    .run = run_eval,
};
