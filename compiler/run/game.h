// Games in the compiler's own memory.
#ifndef RUN_GAME_H
#define RUN_GAME_H

#include "lower/program.h"

// Not yet started. It can remember `replies` more replies than a host's game does: see hr_save.
hr_game *game_new(Arena *arena, const Program *program, size_t replies);

// The bytes that game_new takes with no more replies; copying them copies the game.
static inline size_t game_size(const Program *program) {
    return HR_GAME_SIZE(program->pack.replies_at);
}

static inline const Origin *event_origin(const Program *program, const hr_event *event) {
    return &program->origins.items[event->place];
}

// What a waiting choice or pick, or its answer, is a value of. NULL for a die.
const Type *reply_type(const Program *program, const hr_event *event);

// "points[blue]", for value `offset` of an option or state.
const char *state_value_name(Arena *arena, const Rule *state, size_t offset);

// As `eval` prints it: "11/2", "retreat", or for several results "(cost: 2, cover: never)".
const char *result_text(Arena *arena, const Type *type, const int32_t *values, bool by_label);

#endif
