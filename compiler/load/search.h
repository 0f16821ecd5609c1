// Where a pack that is asked for by name may be.
#ifndef LOAD_SEARCH_H
#define LOAD_SEARCH_H

#include "load/load.h"

typedef struct {
    FileContents file;
    const char *identity;
    int error; // ENOENT if it is nowhere
} Found;

// Reads exactly this path.
Found find_file(Arena *arena, const LoadRequest *request, const char *path);

// Looks for `name` or `name.rules` in the folder `beside`, then in the request's folders.
Found find_pack(Arena *arena, const LoadRequest *request, const char *beside, const char *name);

// Adds the nearest name of a pack that is there, or says where it was looked for.
void suggest_pack(Context *context, Diagnostic *diagnostic, const LoadRequest *request, const char *beside,
                  const char *name);

#endif
