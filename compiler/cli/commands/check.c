// houserule check
#include <jansson.h>
#include <unistd.h>

#include "base/render.h"
#include "base/text.h"
#include "cli/command.h"
#include "warn/warn.h"

static const Flag FLAG_STRICT = {"strict", 0, NULL, "fail on warnings too"};
static const Flag FLAG_RULINGS = {"rulings", 0, NULL, "list how the author read each unclear passage"};

typedef struct {
    Call *call;
    json_t *diagnostics, *rulings;
} Findings;

static json_t *with_place(Arena *arena, json_t *object, Span span) {
    json_object_set_new(object, "file", json_text(arena, span.source ? span.source->path : ""));
    json_object_set_new(object, "line", json_integer(span_line(span)));
    json_object_set_new(object, "column", json_integer(span_column(span)));
    return object;
}

static json_t *diagnostic_json(Arena *arena, const Diagnostic *diagnostic) {
    json_t *notes = json_array();
    EACH (note, diagnostic->notes) {
        json_t *object = json_pack("{so}", "message", json_text(arena, note->text));
        json_array_append_new(notes, note->span.source ? with_place(arena, object, note->span) : object);
    }
    json_t *object =
        json_pack("{ss ss so}", "severity", diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
                  "code", diagnostic->code, "message", json_text(arena, diagnostic->message));
    json_object_set_new(with_place(arena, object, diagnostic->span), "case",
                        diagnostic->case_number ? json_text(arena, diagnostic->case_number) : json_null());
    json_object_set_new(object, "notes", notes);
    return object;
}

static void list_ruling(Findings *findings, const Declaration *declaration, Quoted ruling) {
    Arena *arena = findings->call->arena;
    const char *case_number = declaration->preamble.case_number;
    const char *word = declaration_word(declaration->kind);
    const char *name = declaration->name.symbol ? declaration->name.text : NULL;
    if (format_is(findings->call, "json")) {
        json_t *object = json_pack("{so ss ss? ss?}", "text", json_text(arena, ruling.text), "kind", word,
                                   "name", name, "case", case_number);
        json_array_append_new(findings->rulings, with_place(arena, object, ruling.span));
    } else {
        print_text(findings->call, "%s:%u: %s%s%s%s\n  %s\n", ruling.span.source->path,
                   span_line(ruling.span), case_number ? arena_format(arena, "[%s] ", case_number) : "", word,
                   name ? " " : "", name ? name : "", ruling.text);
    }
}

static void list_rulings(Findings *findings, const Model *model) {
    size_t count = 0;
    EACH (pack, model->packs) {
        EACH (declaration, (*pack)->tree->declarations) {
            EACH (ruling, (*declaration)->preamble.rulings) {
                list_ruling(findings, *declaration, *ruling);
                count++;
            }
        }
    }
    if (count == 0 && !format_is(findings->call, "json")) {
        print_text(findings->call, "%s has no rulings\n", model->main->source->path);
    }
}

static Status check_file(Findings *findings, const char *path) {
    Call *call = findings->call;
    Context *context = call_context(call);
    CheckRequest request = call_request(call, path);
    const Model *model = check_pack(context, &request);
    if (model) {
        find_warnings(model);
    }
    if (model && has_flag(call, &FLAG_RULINGS)) {
        list_rulings(findings, model);
    }
    Status status = diagnostics_status(context);
    status = status == STATUS_FINE && context->warning_count && has_flag(call, &FLAG_STRICT) ? STATUS_FAILED
                                                                                             : status;
    if (!format_is(call, "json")) {
        // Silence means success to a script, but a person likes to be told.
        if (context->diagnostics.count == 0 && isatty(STDOUT_FILENO)) {
            print_text(call, "%s: no errors, no warnings\n", path);
        }
        print_diagnostics(call, context);
    }
    sort_diagnostics(context);
    EACH (diagnostic, context->diagnostics) {
        json_array_append_new(findings->diagnostics, diagnostic_json(call->arena, *diagnostic));
    }
    return status;
}

static Status run_check(Call *call) {
    if (call->operands.count == 0) {
        return wrong_call(call, "name the file to check");
    }
    Findings findings = {call, json_array(), json_array()};
    Status worst = STATUS_FINE;
    EACH (path, call->operands) {
        Status status = check_file(&findings, *path);
        worst = status > worst ? status : worst;
    }
    if (format_is(call, "json")) {
        print_json(json_pack("{sO sO*}", "diagnostics", findings.diagnostics, "rulings",
                             has_flag(call, &FLAG_RULINGS) ? findings.rulings : NULL));
    }
    json_decref(findings.diagnostics);
    json_decref(findings.rulings);
    return worst;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE…",
    .summary = "Report the errors and warnings in a pack",
    .description = "'houserule explain CODE' says more about the word in brackets at the end of a message.",
    .example = "houserule check my_rules.rules\nhouserule check --strict --rulings skirmish/optional",
    .flags = (const Flag *const[]){&FLAG_STRICT, &FLAG_RULINGS, PACK_FLAGS, NULL},
    .formats = (const char *const[]){"text", "json", NULL},
    .run = run_check,
};
