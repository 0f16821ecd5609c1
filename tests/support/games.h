// Playing a pack in process, by name, as a host would.
#ifndef SUPPORT_GAMES_H
#define SUPPORT_GAMES_H

#include "base/buffer.h"
#include "lower/program.h"

typedef struct {
    Context *context;
    const Program *program;
    hr_game *game; // not yet started
    Buffer heard;  // "kind>audience text; " for each event
} Host;

// From a file, or from the text of a pack. Free it with host_free.
Host *host_open(const char *path);
Host *host_compile(const char *text);
void host_free(Host *host);

// The number of the option, state, action or value.
int32_t host_rule(const Host *host, const char *name);

// Listens, and gives what has been heard since the last call.
const char *host_heard(Host *host);

// As the referee sees it; `index` counts only if it has one.
int32_t host_get(const Host *host, const char *name, int32_t index);

#define ARGUMENTS(...) ((const int32_t[]){__VA_ARGS__})

#endif
