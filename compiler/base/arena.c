// The arena: a chain of zeroed blocks.
#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 256 * 1024, ALIGNMENT = 8 };

typedef struct Chunk {
    struct Chunk *previous;
    _Alignas(ALIGNMENT) unsigned char bytes[];
} Chunk;

struct Arena {
    Chunk *last;
    unsigned char *next;
    size_t room;
};

_Noreturn void out_of_memory(void) {
    (void)fputs("houserule: error: out of memory [limit]\n", stderr);
    _Exit(2);
}

Arena *arena_new(void) {
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena) {
        out_of_memory();
    }
    return arena;
}

void arena_free(Arena *arena) {
    if (!arena) {
        return;
    }
    while (arena->last) {
        Chunk *previous = arena->last->previous;
        free(arena->last);
        arena->last = previous;
    }
    free(arena);
}

static unsigned char *add_chunk(Arena *arena, size_t size) {
    Chunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) {
        out_of_memory();
    }
    chunk->previous = arena->last;
    arena->last = chunk;
    return chunk->bytes;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2) {
        out_of_memory();
    }
    total = total ? (total + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
#ifdef ARENA_SEPARATE
    // Sanitizers see an overrun only when each piece is an allocation of its own.
    return add_chunk(arena, count * size);
#endif
    if (total > BLOCK_SIZE / 4) {
        return add_chunk(arena, total);
    }
    if (total > arena->room) {
        arena->next = add_chunk(arena, BLOCK_SIZE);
        arena->room = BLOCK_SIZE;
    }
    void *piece = arena->next;
    arena->next += total;
    arena->room -= total;
    return piece;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (length) {
        memcpy(copy, text, length);
    }
    return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = arena_alloc(arena, size, 1);
    (void)vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
