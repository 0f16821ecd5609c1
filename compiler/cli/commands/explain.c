// houserule explain: one section of docs/messages.md, as plain text.
#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "cli/command.h"

extern const unsigned char MESSAGES_PAGE[];

static const char HEADING[] = "\n## ";

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *line_at(const Call *call, const char *text) {
    return arena_text(call->arena, text, strcspn(text, "\n"));
}

static void print_fence(const Call *call, const char *kind) {
    if (strcmp(kind, "text wrong") == 0) {
        print_text(call, "Wrong:\n");
    } else if (strcmp(kind, "rules") == 0) {
        print_text(call, "Right:\n");
    } else if (starts_with(kind, "rules ")) {
        print_text(call, "In %s:\n", kind + strlen("rules "));
    } else if (*kind) {
        print_text(call, "Wrong, then right:\n");
    }
}

static void print_section(const Call *call, const char *text) {
    const char *end = strstr(text, HEADING);
    bool is_example = false;
    for (; *text && (!end || text < end); text += strcspn(text, "\n") + 1) {
        const char *line = line_at(call, text);
        if (starts_with(line, "```")) {
            is_example = !is_example;
            print_fence(call, line + strlen("```"));
        } else {
            print_text(call, "%s%s\n", is_example ? "    " : "", line);
        }
    }
}

static Status run_explain(Call *call) {
    if (call->operands.count > 1) {
        return wrong_call(call, "name one code");
    }
    const char *typed = call->operands.count ? call->operands.items[0] : "";
    typed += *typed == '[';
    Speller speller = {.typed = arena_text(call->arena, typed, strcspn(typed, "]"))};
    Buffer codes = {.arena = call->arena};
    for (const char *at = strstr((const char *)MESSAGES_PAGE, HEADING); at; at = strstr(at + 1, HEADING)) {
        const char *code = line_at(call, at + strlen(HEADING));
        if (strcasecmp(code, speller.typed) == 0) {
            print_section(call, at + strlen(HEADING));
            return STATUS_FINE;
        }
        speller_consider(&speller, code);
        buffer_format(&codes, "%s\n", code);
    }
    if (call->operands.count == 0) {
        print_buffer(&codes);
        return STATUS_FINE;
    }
    return speller.best
               ? wrong_call(call, "there is no code '%s'; did you mean '%s'?", speller.typed, speller.best)
               : wrong_call(call, "there is no code '%s'; plain 'houserule explain' lists them",
                            speller.typed);
}

const Command explain_command = {
    .name = "explain",
    .operands = "[CODE]",
    .summary = "Say what a message's code means, with a wrong and a right example",
    .description =
        "The code is the word in brackets at the end of a message. Without one, it lists them all.",
    .example = "houserule explain off-table",
    .run = run_explain,
};
