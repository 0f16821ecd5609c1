// Commands and flags in roff, with the man macros.
#include <string.h>

#include "base/text.h"
#include "cli/manual/generator/generator.h"

// Dashes and quotes are escaped so that what is copied from the page can be typed.
static void add_roff(Buffer *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        int32_t character = 0;
        text += text_next(text, (size_t)(end - text), &character);
        bool starts_line = out->length == 0 || out->bytes[out->length - 1] == '\n';
        switch (character) {
        case '-': buffer_add(out, "\\-"); break;
        case '\'': buffer_add(out, "\\(aq"); break;
        case '\\': buffer_add(out, "\\e"); break;
        case '.': buffer_add(out, starts_line ? "\\&." : "."); break;
        case 0x2026: buffer_add(out, "\\&..."); break;
        default:
            if (character < 0x80) {
                buffer_char(out, (char)character);
            } else {
                buffer_format(out, "\\[u%04X]", (unsigned)character);
            }
        }
    }
}

static void add_in_font(Buffer *out, char font, const char *text) {
    buffer_format(out, "\\f%c", font);
    add_roff(out, text);
    buffer_add(out, "\\fR");
}

static void add_call(Buffer *out, const char *before, const Command *command) {
    add_in_font(out, 'B', arena_format(out->arena, "%s%s", before, command->name));
    buffer_char(out, ' ');
    add_in_font(out, 'I', command->operands);
    buffer_char(out, '\n');
}

static void add_flag(Buffer *out, const Flag *flag, const char *help) {
    buffer_add(out, ".TP\n");
    if (flag->letter) {
        buffer_format(out, "\\fB\\-%c\\fR, ", flag->letter);
    }
    add_in_font(out, 'B', arena_format(out->arena, "--%s", flag->name));
    if (flag->value) {
        buffer_char(out, ' ');
        add_in_font(out, 'I', flag->value);
    }
    add_roff(out, arena_format(out->arena, "\n%s\n", help));
}

static FlagList common_flags(Arena *arena) {
    return command_flags(arena, &(Command){0});
}

void write_man_title(Buffer *out) {
    buffer_add(out, ".TH HOUSERULE 1 \"\" \"houserule " HOUSERULE_VERSION "\" \"User Commands\"\n");
}

void write_man_common_flags(Buffer *out) {
    FlagList flags = common_flags(out->arena);
    EACH (flag, flags) {
        add_flag(out, *flag, (*flag)->help);
    }
}

void write_man_synopsis(Buffer *out, const Command *command) {
    add_call(out, "houserule ", command);
}

void write_man_section(Buffer *out, const Command *command) {
    Arena *arena = out->arena;
    buffer_add(out, ".SS ");
    add_call(out, "", command);
    add_roff(out, arena_format(arena, "%s.\n", command->summary));
    if (command->description) {
        add_roff(out, arena_format(arena, "%s\n", command->description));
    }
    FlagList flags = command_flags(arena, command);
    flags.count -= common_flags(arena).count;
    EACH (flag, flags) {
        add_flag(out, *flag, *flag == &FLAG_FORMAT ? list_words(arena, command->formats) : (*flag)->help);
    }
    buffer_add(out, ".PP\nExample:\n.RS\n.EX\n");
    add_roff(out, command->example);
    buffer_add(out, "\n.EE\n.RE\n");
}
