// Solving a graph: how much of the chance that leaves its start ends in each state.
#ifndef ODDS_FLOW_H
#define ODDS_FLOW_H

#include "odds/graph.h"
#include "odds/ledger.h"

// Lane 0 carries the chance. Each further lane carries a counter, times the chance.
typedef struct {
    Ledger ledger;
    size_t lanes;
    LIST(Amount) amounts; // by state, then by lane
} Flow;

// Unless the meter stops, flow_at then holds for every state in which a case ends. Free the flow either way.
void flow_solve(Flow *flow, Meter *meter, const Graph *graph);
void flow_free(Flow *flow);

// Over the ledger's denominator.
static inline mpz_ptr flow_at(Flow *flow, uint32_t state, size_t lane) {
    return ledger_numerator(&flow->ledger, &flow->amounts.items[state * flow->lanes + lane]);
}

#endif
