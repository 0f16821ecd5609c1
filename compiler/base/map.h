// A hash map from bytes to a pointer, in an arena. A zeroed map is empty.
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

typedef struct {
    struct MapEntry *entries;
} Map;

// NULL if the key is absent.
void *map_get(const Map *map, const void *key, size_t length);

// Where the key's value is kept: NULL at first. The key is copied, and the slot never moves.
void **map_slot(Arena *arena, Map *map, const void *key, size_t length);

// The same, keyed by an address.
void *map_get_at(const Map *map, const void *address);
void **map_slot_at(Arena *arena, Map *map, const void *address);

#endif
