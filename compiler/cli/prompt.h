// Reading the lines of a sitting: with editing, history and completion on a terminal, and plainly otherwise.
#ifndef CLI_PROMPT_H
#define CLI_PROMPT_H

#include "play/sitting.h"

typedef struct Prompt Prompt;

// Whether standard input and output are both a terminal.
bool at_terminal(void);

Prompt *prompt_open(Arena *arena, Sitting *sitting, bool edits);

// The next line, which lasts until the one after it. False at the end of the input.
bool prompt_read(Prompt *prompt, const char **line, size_t *length);

void prompt_close(Prompt *prompt);

#endif
