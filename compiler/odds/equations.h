// The linear equations of a tangle of loops, solved exactly. For each state,
//
//     its total * its share = what flows in from outside + the sum, over edges to it, of weight * share
//
// where every state can reach an edge that leads out. The numbers passed in must outlast the equations.
#ifndef ODDS_EQUATIONS_H
#define ODDS_EQUATIONS_H

#include "odds/meter.h"

typedef struct Equations Equations;

Equations *equations_new(Meter *meter, uint32_t count);
void equations_set_total(Equations *equations, uint32_t state, mpz_srcptr total);
void equations_add_edge(Equations *equations, uint32_t from, uint32_t to, mpz_srcptr weight);

// Replaces what flows into each state with its share, over `denominator`. False if the meter stopped.
bool equations_solve(Equations *equations, const mpz_ptr *values, mpz_ptr denominator);

void equations_free(Equations *equations);

#endif
