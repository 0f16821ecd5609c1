// Text that is built by appending. Start one with `Buffer out = {.arena = arena};`.
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/arena.h"

typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_bytes(Buffer *buffer, const char *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_char(Buffer *buffer, char character);
void buffer_repeat(Buffer *buffer, char character, size_t times);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

// Adds what stands before item `index` of `count` in "a, b and c", where `last_word` is "and" or "or".
void buffer_separate(Buffer *buffer, size_t index, size_t count, const char *last_word);

// The text so far, with a NUL after it; "" when empty. It lasts until the next append.
const char *buffer_text(Buffer *buffer);

#endif
