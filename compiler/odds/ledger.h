// Fractions over one running denominator, so that adding two needs no common divisor. The denominator rises
// only when a division does not come out even, and an amount catches up when it is next touched.
#ifndef ODDS_LEDGER_H
#define ODDS_LEDGER_H

#include "odds/meter.h"

typedef struct {
    mpz_t numerator;
    uint32_t epoch; // how many times the denominator had risen when the numerator was last right
} Amount;

// From one epoch to a later one.
typedef struct {
    mpz_t factor;
    uint32_t until;
} Rise;

typedef struct {
    Meter *meter;
    mpz_t denominator;
    LIST(Rise) rises;
    size_t rise_bytes;
    mpz_t quotient, remainder;
} Ledger;

void ledger_start(Ledger *ledger, Meter *meter);
void ledger_free(Ledger *ledger);

static inline uint32_t ledger_epoch(const Ledger *ledger) {
    return (uint32_t)ledger->rises.count;
}

void ledger_catch_up(Ledger *ledger, Amount *amount);

// The amount over the present denominator, to read or change until that next rises.
static inline mpz_ptr ledger_numerator(Ledger *ledger, Amount *amount) {
    if (amount->epoch != ledger_epoch(ledger)) {
        ledger_catch_up(ledger, amount);
    }
    return amount->numerator;
}

// Multiplies the denominator, leaving every amount its value.
void ledger_raise(Ledger *ledger, mpz_srcptr factor);

// By a divisor above 0.
void ledger_divide(Ledger *ledger, Amount *amount, mpz_srcptr divisor);

#endif
