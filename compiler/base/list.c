// How a list grows.
#include "base/list.h"

#include <string.h>

void *list_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity) {
        return items;
    }
    *capacity = count ? 2 * count : size > 2 * sizeof(void *) ? 1 : 2;
    void *larger = arena_alloc(arena, *capacity, size);
    if (items) {
        memcpy(larger, items, count * size);
    }
    return larger;
}
