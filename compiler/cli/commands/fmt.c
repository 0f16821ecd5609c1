// houserule fmt: lays files out in the one style.
#include <string.h>

#include "base/arithmetic.h"
#include "cli/command.h"
#include "syntax/format.h"

static const Flag CHECK = {"check", 0, NULL, "change nothing; name each file that is not laid out, and fail"};

static Status format_file(const Call *call, Context *context, const char *path) {
    FileContents file = {.path = path};
    Status status = read_file(call, &file);
    if (status != STATUS_FINE) {
        return status;
    }
    bool is_input = strcmp(path, "-") == 0;
    const char *shown = is_input ? "<stdin>" : path;
    const Source *source = source_decode(context, shown, file.bytes, file.length);
    const char *text = source ? format_source(context, source) : NULL;
    status = print_diagnostics(call, context);
    if (!text) {
        return status;
    }
    FileContents formatted = {path, text, strlen(text)};
    bool is_same =
        formatted.length == file.length && (!file.length || memcmp(text, file.bytes, file.length) == 0);
    if (has_flag(call, &CHECK)) {
        if (!is_same) {
            print_text(call, "%s is not laid out; 'houserule fmt' would change it\n", shown);
        }
        return is_same ? STATUS_FINE : STATUS_FAILED;
    }
    return is_same && !is_input ? STATUS_FINE : write_files(call, &formatted, 1);
}

static Status run(Call *call) {
    if (!call->operands.count) {
        return wrong_call(call, "name a file to lay out, or '-' for standard input");
    }
    Status worst = STATUS_FINE;
    EACH (path, call->operands) {
        Context *context = context_new();
        worst = (Status)larger(worst, format_file(call, context, *path));
        context_free(context);
    }
    return worst;
}

const Command fmt_command = {
    .name = "fmt",
    .operands = "FILE…",
    .summary = "Lay files out in the one style, with their tables aligned",
    .description = "Each file is replaced; one with a syntax error is left alone.\n"
                   "With '-' it reads standard input and prints the result.",
    .example = "houserule fmt my_rules.rules\nhouserule fmt --check *.rules",
    .flags = (const Flag *const[]){&CHECK, NULL},
    .run = run,
};
