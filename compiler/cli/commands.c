// The table of commands, and the flags that they share.
#include "cli/commands.h"

extern const Command new_command, import_command, check_command, explain_command, fmt_command, test_command,
    eval_command, odds_command, diff_command, sheet_command, play_command, replay_command, build_command;

// In the order that an author comes to need them.
const Command *const COMMANDS[] = {&new_command,   &import_command,
                                   &check_command, &explain_command,
                                   &fmt_command,   &test_command,
                                   &eval_command,  &odds_command,
                                   &diff_command,  &sheet_command,
                                   &play_command,  &replay_command,
                                   &build_command, NULL};

const Flag FLAG_INCLUDE = {"include", 'I', "DIR", "look for used packs in this folder too"};
const Flag FLAG_WITH = {"with", 0, "FILE", "stack one more variant on the pack"};
const Flag FLAG_SET = {"set", 0, "NAME=VALUE", "give an option or state its starting value"};
const Flag FLAG_SEED = {"seed", 0, "N", "roll the same dice every time"};
const Flag FLAG_DICE = {"dice", 0, "3,5", "the faces of the first dice"};
const Flag FLAG_TRACE = {"trace", 0, NULL, "show each roll, modifier, row, column and case number"};
const Flag FLAG_FORMAT = {"format", 0, "FORMAT", NULL};
const Flag FLAG_COLOR = {"color", 0, "WHEN", "always, never or auto (on a terminal, unless NO_COLOR is set)"};
const Flag FLAG_HELP = {"help", 'h', NULL, "show this help"};
const Flag FLAG_VERSION = {"version", 0, NULL, "show the program's version"};

FlagList command_flags(Arena *arena, const Command *command) {
    FlagList flags = {0};
    for (const Flag *const *flag = command->flags; flag && *flag; flag++) {
        PUSH(arena, flags, *flag);
    }
    if (command->formats) {
        PUSH(arena, flags, &FLAG_FORMAT);
    }
    PUSH(arena, flags, &FLAG_COLOR);
    PUSH(arena, flags, &FLAG_HELP);
    PUSH(arena, flags, &FLAG_VERSION);
    return flags;
}

const char *list_words(Arena *arena, const char *const *words) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&out, i, count, "or");
        buffer_add(&out, words[i]);
    }
    return buffer_text(&out);
}
