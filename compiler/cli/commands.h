// The table of commands, and the help that is made from it.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

// Ends with NULL.
extern const Command *const COMMANDS[];

extern const Flag FLAG_FORMAT, FLAG_COLOR, FLAG_HELP, FLAG_VERSION;

// A command's own flags and those that all take.
typedef LIST(const Flag *) FlagList;
FlagList command_flags(Arena *arena, const Command *command);

// "text, json or csv"
const char *list_words(Arena *arena, const char *const *words);

void print_overview(const Call *call);
void print_command_help(const Call *call);

// Fills in the call's operands, flags, format and colours from the words after the command.
Status read_arguments(Call *call, int count, char **words);

#endif
