/* Dijkstra's search, turned inside out: it hands each link to the machine to be priced. */
#include "machine.h"

#define UNREACHED UINT64_MAX
#define ONE_LINK 0x10000u

static hr_frontier *frontier_of(hr_game *game, const hr_search *search) {
    return (hr_frontier *)(void *)(game->cells + search->scratch);
}

static uint32_t zone_of(uint64_t label) {
    return (uint32_t)label & 0xFFFF;
}

/* The heap counts from 1. A zone whose label improves is added again, and its old label passed over later. */
static void heap_add(uint64_t *heap, int32_t size, uint64_t label) {
    uint32_t hole = (uint32_t)size;
    for (; hole > 1 && heap[hole / 2] > label; hole /= 2) {
        heap[hole] = heap[hole / 2];
    }
    heap[hole] = label;
}

/* `size` is the size afterwards. The hole sinks to the bottom first, which needs no branch to be guessed. */
static uint64_t heap_take(uint64_t *heap, int32_t size) {
    const uint64_t least = heap[1];
    uint32_t hole = 1;
    for (uint32_t child = 2; child <= (uint32_t)size; child = 2 * hole) {
        child += heap[child + 1] < heap[child];
        heap[hole] = heap[child];
        hole = child;
    }
    heap_add(heap, (int32_t)hole, heap[size + 1]);
    return least;
}

/* Of two ways with as many links, whether the first leaves the second by an exit listed earlier. */
static bool parts_earlier(const uint64_t *trails, uint64_t first, uint64_t second) {
    while (first >> 32 != second >> 32) {
        first = trails[first >> 32];
        second = trails[second >> 32];
    }
    return first < second;
}

HR_SHARED void hr_search_start(hr_game *game, const hr_search *search, int32_t from, int32_t goal) {
    hr_frontier *const frontier = frontier_of(game, search);
    const ptrdiff_t zones = search->zone_count;
    for (ptrdiff_t zone = 0; zone < zones; zone++) {
        frontier->labels[zone] = UNREACHED;
    }
    frontier->labels[from] = frontier->labels[2 * zones + 1] = (uint64_t)from;
    frontier->heap_size = 1;
    frontier->exit = frontier->last_exit = 0;
    frontier->goal = goal;
}

HR_SHARED int32_t hr_search_next(hr_game *game, const hr_search *search, int32_t price, int32_t *registers) {
    hr_frontier *const frontier = frontier_of(game, search);
    uint64_t *const labels = frontier->labels;
    uint64_t *const trails = labels + search->zone_count;
    uint64_t *const heap = trails + search->zone_count;

    if (price >= 0) {
        const uint32_t from = (uint32_t)registers[1];
        const uint32_t to = (uint32_t)registers[2];
        const uint64_t label = frontier->settled - from + ((uint64_t)price << 32) + ONE_LINK + to;
        const uint64_t trail = (uint64_t)from << 32 | (uint32_t)frontier->exit;
        if (label < labels[to]) {
            labels[to] = label;
            trails[to] = trail;
            heap_add(heap, ++frontier->heap_size, label);
        } else if (label == labels[to] && (game->at.flags & HR_WANTS_WAY) &&
                   parts_earlier(trails, trail, trails[to])) {
            trails[to] = trail;
        }
        frontier->exit++;
    } else if (frontier->exit != frontier->last_exit) {
        frontier->exit++;
    }

    while (frontier->exit == frontier->last_exit) {
        if (frontier->heap_size == 0) {
            registers[0] = HR_NEVER;
            return 0;
        }
        const uint64_t label = heap_take(heap, --frontier->heap_size);
        const uint32_t zone = zone_of(label);
        if (label != labels[zone]) {
            continue;
        }
        /* A total is kept in 32 bits without a sign, so one that is too large shows here before it can wrap.
         */
        if (label >> 63) {
            return -1;
        }
        if (zone == (uint32_t)frontier->goal) {
            registers[0] = (int32_t)(label >> 32);
            return 0;
        }
        const int32_t *const first_exit = game->pack->arrays[search->first_exit] + zone;
        frontier->settled = label;
        frontier->exit = first_exit[0];
        frontier->last_exit = first_exit[1];
        registers[1] = (int32_t)zone;
    }
    const int32_t *const exit = game->pack->arrays[search->exits] + 3 * (ptrdiff_t)frontier->exit;
    registers[0] = exit[0];
    registers[2] = exit[1];
    registers[3] = exit[2];
    return 1;
}

HR_SHARED hr_status hr_search_way(hr_game *game, const hr_search *search, hr_way *way) {
    const hr_frontier *const frontier = frontier_of(game, search);
    int32_t zone = frontier->goal;
    way->total = (int32_t)(frontier->labels[zone] >> 32);
    way->count = (uint32_t)frontier->labels[zone] / ONE_LINK;
    if (way->count > way->capacity) {
        return way->capacity == 0 ? HR_OK : HR_NO_ROOM;
    }
    for (size_t leg = way->count; leg-- > 0;) {
        const uint64_t trail = frontier->labels[search->zone_count + zone];
        way->legs[leg].link = game->pack->arrays[search->exits][3 * (size_t)(uint32_t)trail];
        way->legs[leg].zone = zone;
        way->legs[leg].total = (int32_t)(frontier->labels[zone] >> 32);
        zone = (int32_t)(trail >> 32);
    }
    return HR_OK;
}
