// Keeping and writing fractions.
#include "odds/fraction.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { SHORT_FRACTION = 15 };

void whole_keep(Arena *arena, mpz_ptr kept, mpz_srcptr value) {
    size_t size = mpz_size(value);
    mp_limb_t *limbs = NEW_ARRAY(arena, mp_limb_t, size ? size : 1);
    memcpy(limbs, mpz_limbs_read(value), size * sizeof *limbs);
    mpz_roinit_n(kept, limbs, (mp_size_t)size * mpz_sgn(value));
}

void whole_set(mpz_ptr whole, int64_t value) {
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    if (size <= ULONG_MAX) {
        mpz_set_ui(whole, (unsigned long)size);
    } else {
        mpz_import(whole, 1, 1, sizeof size, 0, 0, &size);
    }
    if (value < 0) {
        mpz_neg(whole, whole);
    }
}

Fraction fraction_keep(Arena *arena, mpq_srcptr value) {
    mpq_ptr kept = arena_alloc(arena, 1, sizeof(mpq_t));
    whole_keep(arena, mpq_numref(kept), mpq_numref(value));
    whole_keep(arena, mpq_denref(kept), mpq_denref(value));
    return kept;
}

static Fraction keep_and_clear(Arena *arena, mpq_ptr value) {
    Fraction kept = fraction_keep(arena, value);
    mpq_clear(value);
    return kept;
}

Fraction fraction_of(Arena *arena, int64_t numerator, int64_t denominator) {
    mpq_t value;
    mpq_init(value);
    whole_set(mpq_numref(value), numerator);
    whole_set(mpq_denref(value), denominator);
    mpq_canonicalize(value);
    return keep_and_clear(arena, value);
}

Fraction fraction_sum(Arena *arena, Fraction a, Fraction b) {
    mpq_t sum;
    mpq_init(sum);
    mpq_add(sum, a, b);
    return keep_and_clear(arena, sum);
}

Fraction fraction_difference(Arena *arena, Fraction a, Fraction b) {
    mpq_t difference;
    mpq_init(difference);
    mpq_sub(difference, a, b);
    return keep_and_clear(arena, difference);
}

// Perhaps one too many in each part.
static size_t digit_count(Fraction value) {
    return mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10);
}

void buffer_fraction(Buffer *buffer, Fraction value) {
    size_t start = buffer->length;
    buffer_repeat(buffer, '\0', digit_count(value) + 3);
    buffer->length = start + strlen(mpq_get_str(buffer->bytes + start, 10, value));
}

const char *fraction_text(Arena *arena, Fraction value) {
    return mpq_get_str(arena_alloc(arena, digit_count(value) + 3, 1), 10, value);
}

const char *fraction_if_short(Arena *arena, Fraction value) {
    const char *text = digit_count(value) <= SHORT_FRACTION + 1 ? fraction_text(arena, value) : "";
    return strlen(text) <= SHORT_FRACTION ? text : "";
}

const char *percent_text(Arena *arena, Fraction chance) {
    if (mpq_sgn(chance) == 0 || mpq_cmp_ui(chance, 1, 1) == 0) {
        return mpq_sgn(chance) == 0 ? "0%" : "100%";
    }
    // Exactly, with halves going up, so that 1/32 is 3.13% on every machine.
    mpz_t halves;
    mpz_init(halves);
    mpz_mul_ui(halves, mpq_numref(chance), 20000);
    mpz_fdiv_q(halves, halves, mpq_denref(chance));
    unsigned long hundredths = (mpz_get_ui(halves) + 1) / 2;
    mpz_clear(halves);
    if (hundredths == 0 || hundredths == 10000) {
        return hundredths == 0 ? "<0.01%" : ">99.99%";
    }
    return arena_format(arena, "%lu.%02lu%%", hundredths / 100, hundredths % 100);
}

const char *decimal_text(Arena *arena, double value) {
    if (fabs(value) < 100 || fabs(value) >= 1e15) {
        return arena_format(arena, "%.4g", value);
    }
    char *text = arena_format(arena, "%.2f", value);
    char *end = text + strlen(text);
    while (end[-1] == '0') {
        end--;
    }
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return text;
}
