// What bash and zsh offer after each command and flag. Both templates know the same kinds of offer: packs,
// files, folders, codes, nothing, and `words` followed by the words.
#include <ctype.h>
#include <string.h>

#include "cli/manual/generator/generator.h"

static bool is(const char *text, const char *word) {
    return strcmp(text, word) == 0;
}

// Takes `ending` off the first `*length` bytes of the text, if they end so.
static bool take_ending(const char *text, size_t *length, const char *ending) {
    size_t size = strlen(ending);
    bool ends = *length >= size && memcmp(text + *length - size, ending, size) == 0;
    *length -= ends ? size : 0;
    return ends;
}

// Help that ends in a list, as "for: wording, play (the default) or breaking" does, names the flag's values.
static const char *listed_words(Arena *arena, const char *help) {
    size_t length = strlen(help);
    const char *words = "";
    size_t count = 0;
    do {
        if (take_ending(help, &length, ")")) {
            while (length > 0 && !take_ending(help, &length, " (")) {
                length--;
            }
        }
        size_t end = length;
        while (length > 0 && islower((unsigned char)help[length - 1])) {
            length--;
        }
        if (length == end || (length > 0 && help[length - 1] != ' ')) {
            return "nothing";
        }
        words = arena_format(arena, " %.*s%s", (int)(end - length), help + length, words);
        count++;
    } while (take_ending(help, &length, " or ") || take_ending(help, &length, ", "));
    return count > 1 ? arena_format(arena, "words%s", words) : "nothing";
}

static const char *offer_for_flag(Arena *arena, const Command *command, const Flag *flag) {
    if (flag == &FLAG_FORMAT) {
        return listed_words(arena, list_words(arena, command->formats));
    }
    if (flag == &FLAG_WITH || is(flag->value, "PACK")) {
        return "packs";
    }
    if (is(flag->value, "FILE") || is(flag->value, "F")) {
        return "files";
    }
    return is(flag->value, "DIR")    ? "folders"
           : is(flag->value, "NAME") ? "nothing"
                                     : listed_words(arena, flag->help);
}

static const char *offer_for_operands(const Command *command) {
    for (const Flag *const *flag = command->flags; flag && *flag; flag++) {
        if (*flag == &FLAG_SET) {
            return "packs";
        }
    }
    return is(command->operands, "[CODE]") ? "codes" : is(command->operands, "NAME") ? "nothing" : "files";
}

void write_bash_name(Buffer *out, const Command *command) {
    buffer_format(out, "        %s\n", command->name);
}

void write_bash_case(Buffer *out, const Command *command) {
    FlagList flags = command_flags(out->arena, command);
    buffer_format(out, "    %s)\n        flags='", command->name);
    EACH (flag, flags) {
        buffer_format(out, "%s--%s", flag == flags.items ? "" : " ", (*flag)->name);
    }
    buffer_add(out, "'\n        case $previous in\n");
    EACH (flag, flags) {
        if ((*flag)->value) {
            buffer_format(out, "        %s--%s) offer='%s' ;;\n",
                          (*flag)->letter ? arena_format(out->arena, "-%c | ", (*flag)->letter) : "",
                          (*flag)->name, offer_for_flag(out->arena, command, *flag));
        }
    }
    buffer_format(out, "        *) operands=%s ;;\n        esac\n        ;;\n", offer_for_operands(command));
}

// For the inside of single quotes, where _arguments and _describe give brackets and colons a meaning.
static void add_zsh_text(Buffer *out, const char *text) {
    for (; *text; text++) {
        buffer_add(out, *text == '\'' ? "'\\'" : strchr("[]:\\", *text) ? "\\" : "");
        buffer_char(out, *text);
    }
}

void write_zsh_name(Buffer *out, const Command *command) {
    buffer_format(out, "    '%s:", command->name);
    add_zsh_text(out, command->summary);
    buffer_add(out, "'\n");
}

void write_zsh_case(Buffer *out, const Command *command) {
    FlagList flags = command_flags(out->arena, command);
    buffer_format(out, "  %s) specs=(\n", command->name);
    EACH (item, flags) {
        const Flag *flag = *item;
        buffer_add(out, "    '*'");
        if (flag->letter) {
            buffer_format(out, "{-%c%s,", flag->letter, flag->value ? "+" : "");
        }
        buffer_format(out, "--%s%s%s'[", flag->name, flag->value ? "=" : "", flag->letter ? "}" : "");
        add_zsh_text(out, flag == &FLAG_FORMAT ? list_words(out->arena, command->formats) : flag->help);
        buffer_char(out, ']');
        if (flag->value) {
            buffer_format(out, ":%s: _houserule_offer %s", flag->value,
                          offer_for_flag(out->arena, command, flag));
        }
        buffer_add(out, "'\n");
    }
    buffer_format(out, "    '*:%s: _houserule_offer %s'\n  ) ;;\n", command->operands,
                  offer_for_operands(command));
}
