// The arena: small pieces are cut from zeroed blocks, and large ones are allocations of their own.
#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS and madvise
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier): likewise

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 8, SMALL_BLOCK = 256 * 1024, HUGE_PAGE = 2 * 1024 * 1024, LARGE_BLOCK = 2 * HUGE_PAGE };

// Sanitizers see an overrun only when each piece is an allocation of its own.
#ifdef ARENA_SEPARATE
static const size_t OWN_CHUNK_FROM = 1;
#else
static const size_t OWN_CHUNK_FROM = SMALL_BLOCK / 4;
#endif

typedef struct Chunk {
    struct Chunk *previous, *next;
    size_t mapped; // its size if it came from mmap
    _Alignas(ALIGNMENT) unsigned char bytes[];
} Chunk;

struct Arena {
    Chunk *last;
    unsigned char *next;
    size_t room;
    size_t small_blocks;
};

_Noreturn void out_of_memory(void) {
    (void)fputs("houserule: error: out of memory [limit]\n", stderr);
    _Exit(2);
}

static void *checked(void *memory) {
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

Arena *arena_new(void) {
    return checked(calloc(1, sizeof(Arena)));
}

void arena_free(Arena *arena) {
    while (arena && arena->last) {
        Chunk *chunk = arena->last;
        arena->last = chunk->previous;
        if (chunk->mapped) {
            munmap(chunk, chunk->mapped);
        } else {
            free(chunk);
        }
    }
    free(arena);
}

static unsigned char *link_chunk(Arena *arena, Chunk *chunk) {
    chunk->previous = arena->last;
    if (arena->last) {
        arena->last->next = chunk;
    }
    arena->last = chunk;
    return chunk->bytes;
}

// With small pages, the first touch of each is a third of the time that a large pack takes.
static Chunk *map_large_block(void) {
    unsigned char *area =
        mmap(NULL, LARGE_BLOCK + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    area = checked(area == MAP_FAILED ? NULL : area); // NOLINT(performance-no-int-to-ptr)
    size_t before = (HUGE_PAGE - (uintptr_t)area % HUGE_PAGE) % HUGE_PAGE;
    if (before) {
        munmap(area, before);
    }
    munmap(area + before + LARGE_BLOCK, HUGE_PAGE - before);
    Chunk *chunk = (void *)(area + before);
#ifdef MADV_HUGEPAGE
    madvise(chunk, LARGE_BLOCK, MADV_HUGEPAGE);
#endif
    chunk->mapped = LARGE_BLOCK;
    return chunk;
}

static void add_block(Arena *arena) {
    bool is_small = arena->small_blocks < HUGE_PAGE / SMALL_BLOCK;
    arena->small_blocks += is_small;
    arena->next = link_chunk(arena, is_small ? checked(calloc(1, SMALL_BLOCK)) : map_large_block());
    arena->room = (is_small ? SMALL_BLOCK : LARGE_BLOCK) - sizeof(Chunk);
}

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static size_t total_size(size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 4) {
        out_of_memory();
    }
    return total ? total : 1;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t total = total_size(count, size);
    if (total >= OWN_CHUNK_FROM) {
        return link_chunk(arena, checked(calloc(1, sizeof(Chunk) + total)));
    }
    total = aligned(total);
    if (total > arena->room) {
        add_block(arena);
    }
    void *piece = arena->next;
    arena->next += total;
    arena->room -= total;
    return piece;
}

char *arena_resize(Arena *arena, char *piece, size_t size, size_t larger) {
    if (!piece || size < OWN_CHUNK_FROM) {
        char *moved = arena_alloc(arena, larger, 1);
        return piece ? memcpy(moved, piece, size) : moved;
    }
    Chunk *chunk = checked(realloc(piece - offsetof(Chunk, bytes), sizeof(Chunk) + total_size(larger, 1)));
    if (chunk->previous) {
        chunk->previous->next = chunk;
    }
    *(chunk->next ? &chunk->next->previous : &arena->last) = chunk;
    return (char *)chunk->bytes;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (length) {
        memcpy(copy, text, length);
    }
    return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char start[256];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(start, sizeof start, format, arguments);
    size_t length = written > 0 ? (size_t)written : 0;
    char *text = length < sizeof start ? arena_text(arena, start, length) : arena_alloc(arena, length + 1, 1);
    if (length >= sizeof start) {
        (void)vsnprintf(text, length + 1, format, again);
    }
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
