// The apostrophe that keeps a spreadsheet from running a cell as a formula or turning it into a date.
#ifndef IMPORT_CELLS_GUARD_H
#define IMPORT_CELLS_GUARD_H

#include "base/arena.h"

// Each gives `text` itself if there is nothing to do.
const char *guard_add(Arena *arena, const char *text);
const char *guard_remove(Arena *arena, const char *text);

#endif
