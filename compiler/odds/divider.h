// Many shares of one total, each in lowest terms. A total that comes from dice is mostly small primes, and
// looking for those alone is several times faster than a greatest common divisor.
#ifndef ODDS_DIVIDER_H
#define ODDS_DIVIDER_H

#include "odds/distribution.h"

enum { DIVIDER_PRIMES = 8 };

typedef struct {
    mpz_t total;
    mp_bitcnt_t powers[DIVIDER_PRIMES]; // of the small primes in the total,
    mpz_t rest;                         // and what is left of it
    mpz_t common, part;
    mpq_t share;
} Divider;

// For a total above 0.
void divider_for(Divider *divider, mpz_srcptr total);

// For the total of these weights.
void divider_start(Divider *divider, const Distribution *weights);

Rational divider_share(Divider *divider, Arena *arena, mpz_srcptr weight);
void divider_free(Divider *divider);

#endif
