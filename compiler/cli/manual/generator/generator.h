// The parts of the man page and of the completions that come from the table of commands.
#ifndef CLI_MANUAL_GENERATOR_H
#define CLI_MANUAL_GENERATOR_H

#include "cli/commands.h"

// Each of these writes one command's share of a blank in a template.
void write_man_synopsis(Buffer *out, const Command *command);
void write_man_section(Buffer *out, const Command *command);
void write_bash_name(Buffer *out, const Command *command);
void write_bash_case(Buffer *out, const Command *command);
void write_zsh_name(Buffer *out, const Command *command);
void write_zsh_case(Buffer *out, const Command *command);

// These are written once.
void write_man_title(Buffer *out);
void write_man_common_flags(Buffer *out);

#endif
