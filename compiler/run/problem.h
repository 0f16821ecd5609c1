// Events as text, and refusals and faults as diagnostics.
#ifndef RUN_PROBLEM_H
#define RUN_PROBLEM_H

#include "lower/program.h"

// The whole of what hr_describe writes.
const char *event_text(Arena *arena, const hr_game *game, const hr_event *event);

// Why the game's last run was refused or faulted.
const char *problem_text(Arena *arena, const hr_game *game);

// The same as an error with the code "refused" or "fault", at its place and with its rule's case number.
Diagnostic *report_problem(Context *context, const Program *program, const hr_game *game);

#endif
