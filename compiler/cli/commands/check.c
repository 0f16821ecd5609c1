// houserule check
#include <jansson.h>

#include "base/render.h"
#include "cli/command.h"

static json_t *diagnostic_json(Arena *arena, const Diagnostic *diagnostic) {
    Span span = diagnostic->span;
    return json_pack("{ss ss so so si si}", "severity",
                     diagnostic->severity == SEVERITY_ERROR ? "error" : "warning", "code", diagnostic->code,
                     "message", json_text(arena, diagnostic->message), "file",
                     json_text(arena, span.source ? span.source->path : ""), "line", (int)span_line(span),
                     "column", (int)span_column(span));
}

static Status check_file(Call *call, const char *path, json_t *diagnostics) {
    Context *context = call_context(call);
    CheckRequest request = call_request(call, path);
    check_pack(context, &request);
    if (!format_is(call, "json")) {
        return print_diagnostics(call, context);
    }
    sort_diagnostics(context);
    EACH (diagnostic, context->diagnostics) {
        json_array_append_new(diagnostics, diagnostic_json(call->arena, *diagnostic));
    }
    return diagnostics_status(context);
}

static Status run_check(Call *call) {
    if (call->operands.count == 0) {
        return wrong_call(call, "name the file to check");
    }
    json_t *diagnostics = json_array();
    Status worst = STATUS_FINE;
    EACH (path, call->operands) {
        Status status = check_file(call, *path, diagnostics);
        worst = status > worst ? status : worst;
    }
    if (format_is(call, "json")) {
        print_json(json_pack("{sO}", "diagnostics", diagnostics));
    }
    json_decref(diagnostics);
    return worst;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE…",
    .summary = "Report the errors and warnings in a pack",
    .example = "houserule check my_rules.rules",
    .flags = (const Flag *const[]){PACK_FLAGS, NULL},
    .formats = (const char *const[]){"text", "json", NULL},
    .run = run_check,
};
