// Which dice stand behind a value, for the chances beside an arm, a test or a column.
#include "diff/comparison.h"

// How many sums, locals and defs the search for dice goes through.
enum { MOST_STEPS = 64 };

typedef struct {
    const Version *version;
    int steps;
    int64_t offset;
    bool unmodified;
    const Local *kept; // the `let` that holds the dice
} Search;

static const Expr *find_dice(Search *search, const Expr *expr);

// In `dice + other`, a constant moves the roll and anything else is a modifier, taken as 0.
static const Expr *find_in_sum(Search *search, const Expr *sum) {
    for (size_t at = 0; at < (sum->kind == EXPR_ADD ? 2U : 1U); at++) {
        const Expr *other = sum->operands.items[1 - at];
        const Expr *dice = other->effects & EFFECT_ROLLS ? NULL : find_dice(search, sum->operands.items[at]);
        if (dice) {
            bool is_constant = other->kind == EXPR_CONSTANT;
            search->offset += !is_constant            ? 0
                              : sum->kind == EXPR_ADD ? other->value
                                                      : -(int64_t)other->value;
            search->unmodified |= !is_constant;
            return dice;
        }
    }
    return sum->effects & EFFECT_ROLLS ? sum : NULL;
}

static const Expr *find_dice(Search *search, const Expr *expr) {
    if (!expr || search->steps++ > MOST_STEPS) {
        return NULL;
    }
    switch (expr->kind) {
    case EXPR_LOCAL: {
        const Expr *dice = find_dice(search, map_get_at(&search->version->lets, expr->local));
        search->kept = dice && !search->kept ? expr->local : search->kept;
        return dice;
    }
    case EXPR_CALL: return expr->rule->kind == RULE_DEF ? find_dice(search, expr->rule->value) : NULL;
    case EXPR_ADD:
    case EXPR_SUBTRACT: return find_in_sum(search, expr);
    default: return expr->effects & EFFECT_ROLLS ? expr : NULL;
    }
}

KnownRoll *known_roll(Comparison *comparison, int side, const Expr *expr) {
    Arena *arena = comparison->arena;
    Search search = {.version = &comparison->version[side]};
    const Expr *dice = expr->type.kind == TYPE_NUMBER ? find_dice(&search, expr) : NULL;
    const RollOdds *odds = dice ? roll_of_expr(arena, dice) : NULL;
    if (!odds) {
        return NULL;
    }
    KnownRoll *roll = NEW(arena, KnownRoll);
    EACH (each, *odds) {
        int64_t value = each->value + search.offset;
        if (value < INT32_MIN || value > INT32_MAX) {
            return NULL;
        }
        PUSH(arena, roll->odds, (RollValue){(int32_t)value, each->chance});
    }
    roll->text = quote_expr(arena, dice);
    if (search.offset) {
        roll->text =
            arena_format(arena, "%s %c %s", roll->text, search.offset > 0 ? '+' : '-',
                         value_text(arena, &expr->type, search.offset > 0 ? search.offset : -search.offset));
    }
    roll->unmodified = search.unmodified;
    return roll;
}

static const Local *kept_roll(const Version *version, const Expr *expr) {
    Search search = {.version = version};
    find_dice(&search, expr);
    return search.kept;
}

typedef struct {
    Comparison *comparison;
    Version *version;
    Expr *test;
} Testing;

static void note_tested(void *data, Expr *expr) {
    const Testing *testing = data;
    const Local *kept = expr->kind == EXPR_LOCAL ? kept_roll(testing->version, expr) : NULL;
    if (kept && !map_get_at(&testing->version->first_tests, kept)) {
        *map_slot_at(testing->comparison->arena, &testing->version->first_tests, kept) = testing->test;
    }
}

void note_test(Comparison *comparison, int side, Expr *test) {
    Testing testing = {comparison, &comparison->version[side], test};
    visit_expr(&(Visitor){.expr = note_tested, .data = &testing}, test);
}

KnownRoll *untested_roll(Comparison *comparison, int side, const Expr *expr) {
    const Version *version = &comparison->version[side];
    const Local *kept = kept_roll(version, expr);
    const Expr *first = kept ? map_get_at(&version->first_tests, kept) : NULL;
    return first && first->span.end <= expr->span.begin ? NULL : known_roll(comparison, side, expr);
}

static ValueSet passing_values(Arena *arena, const Expr *test) {
    if (test->kind == EXPR_IN) {
        return test->set;
    }
    int64_t target = test->operands.items[1]->value;
    switch (test->kind) {
    case EXPR_LESS: return values_range(arena, INT32_MIN, target - 1);
    case EXPR_AT_MOST: return values_range(arena, INT32_MIN, target);
    case EXPR_GREATER: return values_range(arena, target + 1, INT32_MAX);
    case EXPR_AT_LEAST: return values_range(arena, target, INT32_MAX);
    case EXPR_EQUAL: return values_range(arena, target, target);
    default:
        return values_without(arena, values_range(arena, INT32_MIN, INT32_MAX),
                              values_range(arena, target, target));
    }
}

Rational passing_chance(Comparison *comparison, int side, const Expr *test, bool *unmodified) {
    if (!test || test->kind < EXPR_EQUAL || test->kind > EXPR_IN ||
        (test->kind != EXPR_IN && test->operands.items[1]->kind != EXPR_CONSTANT)) {
        return NULL;
    }
    const KnownRoll *roll = untested_roll(comparison, side, test->operands.items[0]);
    if (!roll) {
        return NULL;
    }
    *unmodified |= roll->unmodified;
    return roll_chance(comparison->arena, &roll->odds, passing_values(comparison->arena, test));
}
