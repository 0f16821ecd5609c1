// Dixon's method (1982). The matrix is factored once, modulo a prime, so no long number takes part in the
// elimination. Each round then gives one more digit of the solution in that base, until there are enough to
// tell which fractions they belong to. Those are checked in the equations themselves.
#include "odds/equations.h"

#include "odds/modular.h"

typedef struct {
    uint32_t from, to;
    mpz_srcptr weight;
} Coupling;

struct Equations {
    Meter *meter;
    Arena *arena;
    uint32_t count;
    mpz_srcptr *totals;
    LIST(Coupling) edges;
    uint32_t prime;
    ModularMatrix *matrix;
    uint32_t *digits;
    mpz_t *residues, *lifted, *shares; // by state
};

enum { BYTES_A_STATE = sizeof(mpz_srcptr) + sizeof(uint32_t) + 3 * sizeof(mpz_t) };

Equations *equations_new(Meter *meter, uint32_t count) {
    Arena *arena = arena_new();
    Equations *equations = NEW(arena, Equations);
    // Past the budget it has no states, and only waits to be freed.
    count = meter_fits(meter, count, BYTES_A_STATE) ? count : 0;
    meter_charge(meter, (size_t)count * BYTES_A_STATE);
    *equations = (Equations){.meter = meter,
                             .arena = arena,
                             .count = count,
                             .totals = NEW_ARRAY(arena, mpz_srcptr, count),
                             .prime = 1U << 31,
                             .digits = NEW_ARRAY(arena, uint32_t, count),
                             .residues = NEW_ARRAY(arena, mpz_t, count),
                             .lifted = NEW_ARRAY(arena, mpz_t, count),
                             .shares = NEW_ARRAY(arena, mpz_t, count)};
    for (uint32_t i = 0; i < count; i++) {
        mpz_inits(equations->residues[i], equations->lifted[i], equations->shares[i], NULL);
    }
    return equations;
}

void equations_free(Equations *equations) {
    for (uint32_t i = 0; i < equations->count; i++) {
        mpz_clears(equations->residues[i], equations->lifted[i], equations->shares[i], NULL);
    }
    modular_free(equations->matrix);
    RELEASE(equations->meter, equations->edges);
    equations->meter->bytes -= (size_t)equations->count * BYTES_A_STATE;
    arena_free(equations->arena);
}

void equations_set_total(Equations *equations, uint32_t state, mpz_srcptr total) {
    equations->totals[state] = total;
}

void equations_add_edge(Equations *equations, uint32_t from, uint32_t to, mpz_srcptr weight) {
    APPEND(equations->meter, equations->edges, (Coupling){from, to, weight});
}

// No pivot of such equations is 0, but one may be a multiple of the prime: then the next prime is tried.
static bool factor(Equations *equations) {
    while (!equations->matrix && equations->meter->state == METER_RUNNING) {
        uint32_t prime = equations->prime = prime_before(equations->prime);
        ModularMatrix *matrix = modular_new(equations->meter, equations->count, prime);
        for (uint32_t i = 0; i < equations->count && meter_work(equations->meter, 10); i++) {
            modular_add(matrix, i, i, (uint32_t)mpz_fdiv_ui(equations->totals[i], prime));
        }
        for (size_t i = 0; i < equations->edges.count && meter_work(equations->meter, 10); i++) {
            const Coupling *edge = &equations->edges.items[i];
            modular_add(matrix, edge->to, edge->from, (uint32_t)mpz_cdiv_ui(edge->weight, prime));
        }
        if (modular_factor(matrix)) {
            equations->matrix = matrix;
        } else {
            modular_free(matrix);
        }
    }
    return equations->meter->state == METER_RUNNING;
}

// Finds the digit of each share that is worth `modulus`, and leaves in the residues what is still
// unexplained.
static bool lift(Equations *equations, mpz_ptr modulus) {
    uint32_t *digits = equations->digits;
    mpz_t *residues = equations->residues;
    size_t limbs = 0;
    for (uint32_t i = 0; i < equations->count; i++) {
        digits[i] = (uint32_t)mpz_fdiv_ui(residues[i], equations->prime);
        limbs += mpz_size(residues[i]) + mpz_size(modulus);
    }
    modular_solve(equations->matrix, digits);
    EACH (edge, equations->edges) {
        mpz_addmul_ui(residues[edge->to], edge->weight, digits[edge->from]);
    }
    for (uint32_t i = 0; i < equations->count; i++) {
        mpz_submul_ui(residues[i], equations->totals[i], digits[i]);
        mpz_divexact_ui(residues[i], residues[i], equations->prime);
        mpz_addmul_ui(equations->lifted[i], modulus, digits[i]);
    }
    mpz_mul_ui(modulus, modulus, equations->prime);
    return meter_work(equations->meter, limbs + 4 * equations->edges.count) &&
           meter_fits(equations->meter, 2, limbs * sizeof(mp_limb_t) + equations->count * whole_bytes(3));
}

// The least multiplier that brings `value` within `bound` of 0, modulo `modulus`, by Euclid's algorithm.
static void find_denominator(Meter *meter, mpz_ptr found, mpz_srcptr value, mpz_srcptr modulus,
                             mpz_srcptr bound) {
    mpz_t larger, smaller, earlier, quotient;
    mpz_init_set(larger, modulus);
    mpz_inits(smaller, earlier, quotient, NULL);
    mpz_abs(smaller, value);
    mpz_set_ui(found, 1);
    while (mpz_cmp(smaller, bound) > 0 && meter_work(meter, 3 * mpz_size(modulus))) {
        mpz_tdiv_qr(quotient, larger, larger, smaller);
        mpz_swap(larger, smaller);
        mpz_addmul(earlier, quotient, found);
        mpz_swap(earlier, found);
    }
    mpz_clears(larger, smaller, earlier, quotient, NULL);
}

// The share times the denominator, as the number nearest to 0 that its digits allow.
static void scale_share(Equations *equations, uint32_t state, mpz_srcptr denominator, mpz_srcptr modulus) {
    mpz_ptr share = equations->shares[state];
    mpz_mul(share, equations->lifted[state], denominator);
    mpz_mod(share, share, modulus);
    if (mpz_sizeinbase(share, 2) + 1 >= mpz_sizeinbase(modulus, 2)) {
        mpz_sub(share, share, modulus);
    }
    mpz_realloc2(share, mpz_sizeinbase(share, 2));
    meter_work(equations->meter, 100 * mpz_size(modulus));
}

// Guesses the shares over one denominator. False if the digits are plainly too few. The numerators are longer
// than the denominator by about `head_start`, the bits of what flows in.
static bool guess(Equations *equations, mpz_srcptr modulus, size_t head_start, mpz_ptr denominator) {
    size_t bits = mpz_sizeinbase(modulus, 2);
    size_t denominator_bits = (bits - head_start) / 2 - 4;
    mpz_t bound, more;
    mpz_inits(bound, more, NULL);
    mpz_setbit(bound, head_start + denominator_bits);
    mpz_set_ui(denominator, 1);
    bool likely = true;
    uint32_t stale = 0; // shares before this one are over an earlier denominator
    for (uint32_t i = 0; i < equations->count && likely; i++) {
        scale_share(equations, i, denominator, modulus);
        if (mpz_cmpabs(equations->shares[i], bound) > 0) {
            find_denominator(equations->meter, more, equations->shares[i], modulus, bound);
            mpz_mul(denominator, denominator, more);
            stale = i + 1;
        }
        likely =
            mpz_sizeinbase(denominator, 2) <= denominator_bits && equations->meter->state == METER_RUNNING;
    }
    for (uint32_t i = 0; i < stale && likely; i++) {
        scale_share(equations, i, denominator, modulus);
        likely = equations->meter->state == METER_RUNNING;
    }
    mpz_clears(bound, more, NULL);
    return likely;
}

static bool shares_hold(Equations *equations, const mpz_ptr *inflows, mpz_srcptr denominator) {
    LIST(mpz_t) balances = {0};
    RESERVE(equations->meter, balances, equations->count);
    for (uint32_t i = 0; i < equations->count; i++) {
        mpz_init(balances.items[i]);
        mpz_mul(balances.items[i], inflows[i], denominator);
        mpz_submul(balances.items[i], equations->totals[i], equations->shares[i]);
    }
    EACH (edge, equations->edges) {
        mpz_addmul(balances.items[edge->to], edge->weight, equations->shares[edge->from]);
    }
    bool hold = true;
    for (uint32_t i = 0; i < equations->count; i++) {
        hold &= mpz_sgn(balances.items[i]) == 0;
        mpz_clear(balances.items[i]);
    }
    RELEASE(equations->meter, balances);
    return hold;
}

bool equations_solve(Equations *equations, const mpz_ptr *values, mpz_ptr denominator) {
    if (!factor(equations)) {
        return false;
    }
    size_t head_start = 0;
    for (uint32_t i = 0; i < equations->count; i++) {
        mpz_set(equations->residues[i], values[i]);
        mpz_set_ui(equations->lifted[i], 0);
        size_t bits = mpz_sizeinbase(values[i], 2);
        head_start = bits > head_start ? bits : head_start;
    }
    mpz_t modulus;
    mpz_init_set_ui(modulus, 1);
    bool solved = false;
    for (size_t spare_bits = 64; !solved && lift(equations, modulus);) {
        if (mpz_sizeinbase(modulus, 2) >= head_start + spare_bits) {
            solved = guess(equations, modulus, head_start, denominator) &&
                     shares_hold(equations, values, denominator);
            spare_bits += spare_bits / 3 + 32;
        }
    }
    mpz_clear(modulus);
    for (uint32_t i = 0; solved && i < equations->count; i++) {
        mpz_swap(values[i], equations->shares[i]);
    }
    return solved;
}
