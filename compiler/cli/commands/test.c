// houserule test
#include <jansson.h>

#include "cli/command.h"
#include "cli/story.h"
#include "cli/watch.h"
#include "odds/pins.h"

typedef struct {
    Call *call;
    size_t passed, failed;
    json_t *tests;
    OddsRequest budget;
    bool interrupted;
} Tally;

static json_t *count_test(Tally *tally, const char *kind, const char *name, const char *path, bool passed) {
    Arena *arena = tally->call->arena;
    json_t *test = json_pack("{ss so so sb}", "kind", kind, "name", json_text(arena, name), "file",
                             json_text(arena, path), "passed", passed);
    json_array_append_new(tally->tests, test);
    *(passed ? &tally->passed : &tally->failed) += 1;
    return test;
}

static void run_example(Tally *tally, const Program *program, const Rule *example) {
    Call *call = tally->call;
    bool traces = has_flag(call, &FLAG_TRACE);
    ScriptRequest request = {0};
    Story *story = NULL;
    if (traces) {
        if (!format_is(call, "json")) {
            print_text(call, "example \"%s\"\n", example->name.text);
        }
        story = story_begin(call, program, &request);
    }
    Arena *arena = arena_new();
    bool passed = run_script(arena, program, example, &request) != NULL;
    arena_free(arena);
    json_t *test = count_test(tally, "example", example->name.text, example->span.source->path, passed);
    json_t *told = story ? story_end(story) : NULL;
    if (told) {
        json_object_update(test, told);
        json_decref(told);
    }
}

static void run_examples(Tally *tally, const Model *model) {
    const Program *program = NULL;
    EACH (rule, model->rules) {
        if ((*rule)->kind != RULE_EXAMPLE) {
            continue;
        }
        unsigned extras = LOWER_TESTS | (has_flag(tally->call, &FLAG_TRACE) ? LOWER_TRACES : 0);
        program = program ? program : lower_model(model->context->arena, model, extras);
        if (!program) {
            return;
        }
        run_example(tally, program, *rule);
    }
}

static void run_pins(Tally *tally, const Model *model) {
    const Program *program =
        has_pins(model) ? lower_model(model->context->arena, model, LOWER_QUESTIONS) : NULL;
    if (!program) {
        return;
    }
    Watch watch;
    OddsRequest request = tally->budget;
    request.watcher = watch_begin(&watch);
    PinResults pins = check_pins(program, &request);
    tally->interrupted = watch_end(&watch);
    EACH (pin, pins) {
        const char *name =
            arena_format(tally->call->arena, "%s: %s", pin->question->name.text, pin->report->name);
        count_test(tally, "pin", name, pin->question->span.source->path, pin->passed);
    }
}

static Status test_file(Tally *tally, const char *path) {
    Call *call = tally->call;
    Status status = STATUS_FINE;
    size_t before = tally->passed + tally->failed;
    Model *model = compile_pack(call, path, &status);
    if (model) {
        run_examples(tally, model);
        run_pins(tally, model);
        status = print_diagnostics(call, model->context);
    }
    if (tally->passed + tally->failed > before) {
        return status;
    }
    if (status != STATUS_FINE) {
        count_test(tally, "file", path, path, false);
    } else if (!format_is(call, "json")) {
        print_text(call, "%s has no examples or pins\n", path);
    }
    return status;
}

static Status run_test(Call *call) {
    if (call->operands.count == 0) {
        return wrong_call(call, "name the file to test");
    }
    Tally tally = {.call = call};
    if (!read_budget(call, &tally.budget)) {
        return STATUS_TROUBLE;
    }
    tally.tests = json_array();
    Status worst = STATUS_FINE;
    EACH (path, call->operands) {
        Status status = test_file(&tally, *path);
        worst = status > worst ? status : worst;
        if (tally.interrupted) {
            json_decref(tally.tests);
            return say_stopped();
        }
    }
    if (format_is(call, "json")) {
        print_json(json_pack("{sI sI sO}", "passed", (json_int_t)tally.passed, "failed",
                             (json_int_t)tally.failed, "tests", tally.tests));
    } else {
        print_text(call, "%zu passed, %zu failed\n", tally.passed, tally.failed);
    }
    json_decref(tally.tests);
    return worst;
}

const Command test_command = {
    .name = "test",
    .operands = "FILE…",
    .summary = "Run a pack's examples and pinned reports",
    .description = "Only the file's own are run, not those of the packs that it uses.",
    .example = "houserule test my_rules.rules",
    .flags = (const Flag *const[]){&FLAG_TRACE, PACK_FLAGS, &FLAG_BUDGET, NULL},
    .formats = (const char *const[]){"text", "json", NULL},
    .run = run_test,
};
