// Prints a template with its blanks filled in. A blank is a comment line that holds a name such as
// @BASH_CASES@.
#include <stdio.h>
#include <string.h>

#include "cli/manual/generator/generator.h"

static const struct {
    const char *name;
    void (*once)(Buffer *out);
    void (*for_each)(Buffer *out, const Command *command);
} BLANKS[] = {
    {"@MAN_TITLE@", write_man_title, NULL},       {"@MAN_COMMON_FLAGS@", write_man_common_flags, NULL},
    {"@MAN_SYNOPSIS@", NULL, write_man_synopsis}, {"@MAN_SECTIONS@", NULL, write_man_section},
    {"@BASH_NAMES@", NULL, write_bash_name},      {"@BASH_CASES@", NULL, write_bash_case},
    {"@ZSH_NAMES@", NULL, write_zsh_name},        {"@ZSH_CASES@", NULL, write_zsh_case},
};

static void write_line(Buffer *out, const char *line) {
    for (size_t i = 0; i < COUNT_OF(BLANKS); i++) {
        if (!strstr(line, BLANKS[i].name)) {
            continue;
        }
        if (BLANKS[i].once) {
            BLANKS[i].once(out);
        }
        for (const Command *const *command = COMMANDS; BLANKS[i].for_each && *command; command++) {
            BLANKS[i].for_each(out, *command);
        }
        return;
    }
    buffer_format(out, "%s\n", line);
}

int main(int count, char **words) {
    Call call = {.arena = arena_new()};
    FileContents file = {.path = words[count - 1]};
    Status status = count == 2 ? read_file(&call, &file) : print_error(&call, "name one template");
    Buffer out = {.arena = call.arena};
    const char *text = status == STATUS_FINE ? arena_text(call.arena, file.bytes, file.length) : "";
    while (*text) {
        size_t length = strcspn(text, "\n");
        write_line(&out, arena_text(call.arena, text, length));
        text += length + (text[length] == '\n');
    }
    print_buffer(&out);
    arena_free(call.arena);
    return fflush(stdout) != 0 || ferror(stdout) ? STATUS_TROUBLE : (int)status;
}
