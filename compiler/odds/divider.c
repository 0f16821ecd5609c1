// Reducing by small primes first.
#include "odds/divider.h"

static const unsigned char PRIMES[DIVIDER_PRIMES] = {2, 3, 5, 7, 11, 13, 17, 19};

// How often the prime goes into a number above 0. `rest` is scratch unless that is at least once.
static mp_bitcnt_t power_in(mpz_ptr rest, mpz_srcptr number, mp_limb_t prime) {
    mpz_t factor;
    return mpz_divisible_ui_p(number, prime) ? mpz_remove(rest, number, mpz_roinit_n(factor, &prime, 1)) : 0;
}

void divider_for(Divider *divider, mpz_srcptr total) {
    mpz_init_set(divider->total, total);
    mpz_init_set(divider->rest, total);
    mpz_inits(divider->common, divider->part, NULL);
    mpq_init(divider->share);
    for (size_t i = 0; i < DIVIDER_PRIMES; i++) {
        divider->powers[i] = power_in(divider->rest, divider->rest, PRIMES[i]);
    }
}

void divider_start(Divider *divider, const Distribution *weights) {
    mpz_t total;
    mpz_init(total);
    distribution_total(total, weights);
    divider_for(divider, total);
    mpz_clear(total);
}

Rational divider_share(Divider *divider, Arena *arena, mpz_srcptr weight) {
    if (mpz_sgn(weight) == 0) {
        return fraction_of(arena, 0, 1);
    }
    mpz_gcd(divider->common, weight, divider->rest);
    for (size_t i = 0; i < DIVIDER_PRIMES; i++) {
        mp_bitcnt_t most = divider->powers[i];
        mp_bitcnt_t power = most ? power_in(divider->part, weight, PRIMES[i]) : 0;
        if (power) {
            mpz_ui_pow_ui(divider->part, PRIMES[i], power < most ? power : most);
            mpz_mul(divider->common, divider->common, divider->part);
        }
    }
    mpz_divexact(mpq_numref(divider->share), weight, divider->common);
    mpz_divexact(mpq_denref(divider->share), divider->total, divider->common);
    return fraction_keep(arena, divider->share);
}

void divider_free(Divider *divider) {
    mpz_clears(divider->total, divider->rest, divider->common, divider->part, NULL);
    mpq_clear(divider->share);
}
