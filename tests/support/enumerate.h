// Every way in which an action can go, found by giving the runtime one die at a time. It shares nothing with
// compiler/odds, which is held against it.
#ifndef SUPPORT_ENUMERATE_H
#define SUPPORT_ENUMERATE_H

#include <gmp.h>

#include "lower/program.h"

typedef struct {
    const Program *program;
    void (*ending)(void *data, hr_game *game, hr_status status, mpq_srcptr chance);
    int32_t (*answer)(void *data, hr_game *game, const hr_event *choice); // may be NULL if nothing asks
    void *data;
} Enumerator;

// Plays on copies of a game that has started.
void enumerate_action(const Enumerator *enumerator, const hr_game *game, int32_t action,
                      const int32_t *arguments);

#endif
