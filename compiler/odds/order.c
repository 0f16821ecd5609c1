// Strongly connected components, by Tarjan's search with a stack of its own.
#include <string.h>

#include "odds/graph.h"

#define PLACED UINT32_MAX

typedef struct {
    uint32_t state, way;
    uint32_t lowest;  // the earliest visit that it is known to reach
    uint32_t waiting; // how many states were waiting when it was entered
} Visit;

void order_free(Meter *meter, Order *order) {
    RELEASE(meter, order->states);
    RELEASE(meter, order->places);
    RELEASE(meter, order->sizes);
}

Order graph_order(Meter *meter, const Graph *graph) {
    Order order = {0};
    size_t count = graph->states.count;
    if (!meter_fits(meter, count, 3 * sizeof(uint32_t))) {
        return order;
    }
    RESERVE(meter, order.states, count);
    RESERVE(meter, order.places, count);
    // Until the end, a state's place is when it was visited, from 1.
    uint32_t *visited = memset(order.places.items, 0, count * sizeof *visited);
    uint32_t clock = visited[STATE_START] = 1;
    LIST(Visit) path = {0};
    LIST(uint32_t) waiting = {0};
    APPEND(meter, path, (Visit){.state = STATE_START, .lowest = clock});
    while (path.count > 0 && meter_work(meter, 4)) {
        Visit *visit = &LAST(path);
        const State *state = &graph->states.items[visit->state];
        uint32_t target = 0;
        bool is_new = false;
        for (size_t edges = edge_count(state); !is_new && visit->way < edges;) {
            target = edge_target(graph, state, visit->way++);
            is_new = visited[target] == 0;
            if (!is_new && visited[target] < visit->lowest) {
                visit->lowest = visited[target];
            }
        }
        if (is_new) {
            visited[target] = ++clock;
            APPEND(meter, path, (Visit){target, 0, clock, (uint32_t)waiting.count});
            continue;
        }
        path.count--;
        APPEND(meter, waiting, visit->state);
        if (visit->lowest < visited[visit->state]) {
            LAST(path).lowest = visit->lowest < LAST(path).lowest ? visit->lowest : LAST(path).lowest;
            continue;
        }
        for (size_t i = visit->waiting; i < waiting.count; i++) {
            visited[waiting.items[i]] = PLACED;
            order.states.items[order.states.count++] = waiting.items[i];
        }
        APPEND(meter, order.sizes, (uint32_t)waiting.count - visit->waiting);
        waiting.count = visit->waiting;
    }
    RELEASE(meter, path);
    RELEASE(meter, waiting);

    // The search finishes with the last state first.
    uint32_t *states = order.states.items;
    for (uint32_t low = 0, high = (uint32_t)order.states.count; low < high--; low++) {
        uint32_t swapped = states[low];
        states[low] = states[high];
        states[high] = swapped;
        order.places.items[states[low]] = low;
        order.places.items[states[high]] = high;
    }
    return order;
}
