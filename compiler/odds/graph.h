// The states of a question, and the chances that lead from each to the next.
#ifndef ODDS_GRAPH_H
#define ODDS_GRAPH_H

#include "odds/distribution.h"

// The ways in which one roll, pick or call can fall.
typedef struct {
    Distribution ways;
    mpz_t total;
} Fork;

typedef struct {
    const Fork *fork;  // NULL where a case ends
    size_t first_edge; // there is one for each way of the fork
} State;

// Every case begins in the first state, and nothing leads back to it. The second stands for never ending.
enum { STATE_START, STATE_ENDLESS };

typedef struct {
    LIST(State) states;
    LIST(uint32_t) targets; // by edge
    size_t counter_count;
    LIST(int64_t) gains; // by edge, then by counter
} Graph;

static inline size_t edge_count(const State *state) {
    return state->fork ? state->fork->ways.count : 0;
}

static inline uint32_t edge_target(const Graph *graph, const State *state, size_t way) {
    return graph->targets.items[state->first_edge + way];
}

static inline mpz_srcptr edge_weight(const State *state, size_t way) {
    return state->fork->ways.items[way].weight;
}

// The states that can be reached, in groups within which each can reach every other. Edges between groups
// lead only to later ones. Within a group, only an edge that closes a loop leads to an earlier state.
typedef struct {
    LIST(uint32_t) states;
    LIST(uint32_t) places; // by state, its place in `states`
    LIST(uint32_t) sizes;  // of the groups, the last first
} Order;

Order graph_order(Meter *meter, const Graph *graph);
void order_free(Meter *meter, Order *order);

#endif
