// A sparse square matrix modulo a prime below 2^31, to be factored once and solved many times.
#ifndef ODDS_MODULAR_H
#define ODDS_MODULAR_H

#include "odds/meter.h"

typedef struct ModularMatrix ModularMatrix;

uint32_t prime_before(uint32_t number);

// All zeros. If the meter stops, it may only be factored, which fails, and freed.
ModularMatrix *modular_new(Meter *meter, uint32_t size, uint32_t prime);
void modular_add(ModularMatrix *matrix, uint32_t row, uint32_t column, uint32_t value);

// Pivots on the diagonal. False if one is 0, or the meter stopped.
bool modular_factor(ModularMatrix *matrix);

// Replaces a right-hand side with the solution.
void modular_solve(const ModularMatrix *matrix, uint32_t *values);

// It may be NULL.
void modular_free(ModularMatrix *matrix);

#endif
