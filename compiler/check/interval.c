// Interval arithmetic, for the checker's fixed rules and for the warnings' sharper ones.
#include "check/interval.h"

#include "base/arithmetic.h"

typedef struct {
    int64_t low, high;
} Interval;

static Interval interval_of(ValueSet values) {
    return (Interval){values_low(values), values_high(values)};
}

static Interval around(int64_t a, int64_t b, int64_t c, int64_t d) {
    return (Interval){smaller(smaller(a, b), smaller(c, d)), larger(larger(a, b), larger(c, d))};
}

int64_t round_quotient(int64_t a, int64_t b, Rounding rounding) {
    return rounding == ROUND_DOWN ? divide_down(a, b)
           : rounding == ROUND_UP ? divide_up(a, b)
                                  : divide_down(2 * a + b, 2 * b);
}

// A quotient is most extreme at the ends of the divisor's range, or next to zero.
static Interval quotient_range(Interval a, Interval b, Rounding rounding) {
    int64_t divisors[] = {b.low, b.high, clamped(-1, b.low, b.high), clamped(1, b.low, b.high)};
    Interval range = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < COUNT_OF(divisors); i++) {
        if (divisors[i] != 0) {
            int64_t first = round_quotient(a.low, divisors[i], rounding);
            int64_t last = round_quotient(a.high, divisors[i], rounding);
            range =
                (Interval){smaller(range.low, smaller(first, last)), larger(range.high, larger(first, last))};
        }
    }
    return range.low <= range.high ? range : (Interval){0, 0};
}

static Interval remainder_range(Interval a, Interval b) {
    if (a.low == a.high && b.low == b.high && b.low != 0) {
        int64_t rest = a.low - b.low * divide_down(a.low, b.low);
        return (Interval){rest, rest};
    }
    int64_t high = larger(b.high - 1, 0);
    return (Interval){smaller(b.low + 1, 0), a.low >= 0 ? smaller(high, a.high) : high};
}

static Interval extreme_range(const Expr *expr, const ValueSet *operands) {
    Interval range = interval_of(operands[0]);
    for (size_t i = 1; i < expr->operands.count; i++) {
        int64_t (*choose)(int64_t, int64_t) =
            expr->kind == EXPR_MAX || (expr->kind == EXPR_CLAMP && i == 1) ? larger : smaller;
        range = (Interval){choose(range.low, values_low(operands[i])),
                           choose(range.high, values_high(operands[i]))};
    }
    return range;
}

static Interval product(Interval a, Interval b) {
    return around(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
}

static Interval range_of(const Expr *expr, const ValueSet *operands) {
    Interval a = interval_of(operands[0]);
    Interval b = interval_of(operands[expr->operands.count > 1]);
    Interval rounds = {clamped(b.low - a.high + 1, 0, INT32_MAX), clamped(b.high - a.low + 1, 0, INT32_MAX)};
    switch (expr->kind) {
    case EXPR_SCALE:
    case EXPR_DIVIDE: return product(a, (Interval){expr->value, expr->value});
    case EXPR_NEGATE: return (Interval){-a.high, -a.low};
    case EXPR_ABS: return (Interval){larger(0, larger(a.low, -a.high)), larger(-a.low, a.high)};
    case EXPR_ADD: return (Interval){a.low + b.low, a.high + b.high};
    case EXPR_SUBTRACT: return (Interval){a.low - b.high, a.high - b.low};
    case EXPR_MULTIPLY: return product(a, b);
    case EXPR_ROUND: return quotient_range(a, b, expr->rounding);
    case EXPR_MOD: return remainder_range(a, b);
    case EXPR_COUNT: return (Interval){0, rounds.high};
    case EXPR_SUM: return product(rounds, interval_of(operands[2]));
    case EXPR_STEP: {
        int64_t last = (int64_t)expr->type.enumeration->members.count - 1;
        b = product(b, (Interval){expr->value, expr->value});
        return (Interval){clamped(a.low + b.low, 0, last), clamped(a.high + b.high, 0, last)};
    }
    default: return extreme_range(expr, operands);
    }
}

ValueSet arithmetic_range(Arena *arena, const Expr *expr, const ValueSet *operands) {
    Interval range = range_of(expr, operands);
    return values_range(arena, range.low, range.high);
}

ValueSet values_comparing(Arena *arena, Operator comparison, Fraction number) {
    int64_t below = divide_up(number.numerator, number.denominator) - 1;
    int64_t above = divide_down(number.numerator, number.denominator) + 1;
    ValueSet less = values_range(arena, INT32_MIN, below);
    ValueSet greater = values_range(arena, above, INT32_MAX);
    switch (comparison) {
    case OPERATOR_LESS: return less;
    case OPERATOR_GREATER: return greater;
    case OPERATOR_AT_MOST: return values_range(arena, INT32_MIN, above - 1);
    case OPERATOR_AT_LEAST: return values_range(arena, below + 1, INT32_MAX);
    case OPERATOR_UNEQUAL: return values_union(arena, less, greater);
    default: return values_range(arena, below + 1, above - 1);
    }
}
