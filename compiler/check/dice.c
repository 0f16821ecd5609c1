// Dice: their faces, and exactly which results they can give.
#include "base/arithmetic.h"
#include "check/checker.h"

// Past this much work on odd faces, the results are taken as an unbroken range.
enum { MOST_RUN_SUMS = 20000 };

static bool whole_face(Checker *checker, const Node *node, int32_t *face) {
    Fraction number = {0, 1};
    if (!literal_number(node, &number) || number.denominator != 1 || number.numerator > INT32_MAX) {
        NOTE(checker, FAIL(checker, "type", node->span, "a die's faces are whole numbers"),
             "for other results, look the roll up with 'match' or a table");
        return false;
    }
    *face = (int32_t)number.numerator;
    return true;
}

static bool read_faces(Checker *checker, const Node *node, Dice *dice) {
    const DiceSyntax *written = node->dice;
    dice->tens_and_units = written->sides == 66;
    int64_t count = dice->tens_and_units ? 6 : written->sides;
    if (count > 0 && count <= LIMIT_FACES) {
        PUSH(checker->arena, dice->faces, (Run){1, (int32_t)count, PARITY_ANY});
    }
    EACH (key, written->faces) {
        Run run = {.parity = PARITY_ANY};
        if (!whole_face(checker, key->first, &run.low) ||
            !whole_face(checker, key->last ? key->last : key->first, &run.high)) {
            return false;
        }
        if (key->kind > KEY_RANGE || run.low > run.high) {
            NOTE(checker, FAIL(checker, "type", key->span, "these are not a die's faces"),
                 "list them, or give both ends with the lower first, as in 'd{0..9}'");
            return false;
        }
        count += (int64_t)run.high - run.low + 1;
        PUSH(checker->arena, dice->faces, run);
    }
    if (count == 0) {
        NOTE(checker, FAIL(checker, "type", node->span, "a die needs at least one face"),
             "for faces from 0, write 'd{0..9}'");
    } else if (count > LIMIT_FACES) {
        NOTE(checker, FAIL(checker, "limit", node->span, "a die has at most %d faces", LIMIT_FACES),
             "roll several smaller dice");
    }
    dice->face_count = (int32_t)smaller(count, LIMIT_FACES);
    return count > 0 && count <= LIMIT_FACES;
}

static ValueSet one_die(Arena *arena, const Dice *dice) {
    RunList tens = {0};
    for (int32_t ten = 10; dice->tens_and_units && ten <= 60; ten += 10) {
        PUSH(arena, tens, (Run){ten + 1, ten + 6, PARITY_ANY});
    }
    RunList runs = dice->tens_and_units ? tens : dice->faces;
    return runs.count == 1 ? (ValueSet){runs.items, 1} : values_from_runs(arena, runs.items, runs.count);
}

static void add_range(Arena *arena, RunList *runs, int64_t low, int64_t high) {
    PUSH(arena, *runs,
         (Run){(int32_t)clamped(low, INT32_MIN, INT32_MAX), (int32_t)clamped(high, INT32_MIN, INT32_MAX),
               PARITY_ANY});
}

static ValueSet add_die(Arena *arena, ValueSet sums, ValueSet die) {
    RunList runs = {0};
    EACH (a, sums) {
        EACH (b, die) {
            add_range(arena, &runs, (int64_t)a->low + b->low, (int64_t)a->high + b->high);
        }
    }
    return values_from_runs(arena, runs.items, runs.count);
}

static ValueSet possible_sums(Arena *arena, ValueSet die, ValueSet counts) {
    int64_t low = values_low(die);
    int64_t high = values_high(die);
    int64_t fewest = values_low(counts);
    int64_t most = values_high(counts);
    if (die.count == 1 && fewest == most) {
        return values_range(arena, most * low, most * high);
    }
    RunList runs = {0};
    ValueSet sums = values_range(arena, 0, 0);
    size_t work = 0;
    for (int64_t count = 0; count <= most; count++) {
        bool runs_together = count > 0 && count >= fewest && die.count == 1 && counts.count == 1 &&
                             (count + 1) * low <= count * high + 1 && (count + 1) * high >= count * low - 1;
        work += sums.count * die.count;
        for (size_t i = 0; values_has(counts, count) && i < sums.count; i++) {
            PUSH(arena, runs, sums.items[i]);
        }
        if (count < most && (runs_together || work > MOST_RUN_SUMS)) {
            int64_t next = larger(count + 1, fewest);
            add_range(arena, &runs, smaller(next * low, most * low), larger(next * high, most * high));
            break;
        }
        sums = count < most ? add_die(arena, sums, die) : sums;
    }
    return values_from_runs(arena, runs.items, runs.count);
}

// How many dice may count toward the result.
static ValueSet counted_dice(Arena *arena, const Dice *dice, const Expr *count) {
    ValueSet counts = values_common(arena, count->type.values, values_range(arena, 0, LIMIT_DICE));
    if (dice->keep != KEEP_ALL && values_high(counts) > dice->kept) {
        ValueSet fewer = values_common(arena, counts, values_range(arena, 0, dice->kept));
        counts = values_union(arena, fewer, values_range(arena, dice->kept, dice->kept));
    }
    return counts.count ? counts : values_range(arena, 0, 0);
}

static Expr *roll_expr(Checker *checker, const Node *node, Dice *dice, Expr *target) {
    const DiceSyntax *written = node->dice;
    Expr *count = written->count
                      ? check_as(checker, written->count, &checker->whole, (Role){"a count of dice", NULL})
                      : constant_expr(checker, &checker->whole, 1, node->span);
    if (count->kind == EXPR_CONSTANT && count->value > LIMIT_DICE) {
        NOTE(checker, FAIL(checker, "limit", node->span, "at most %d dice are rolled at once", LIMIT_DICE),
             "add up several rolls");
        return error_expr(checker, node->span);
    }
    if (!read_faces(checker, node, dice) || is_error(count)) {
        return error_expr(checker, node->span);
    }
    dice->keep = written->keep;
    dice->kept = (int32_t)smaller(written->kept, LIMIT_DICE);
    ValueSet counts = counted_dice(checker->arena, dice, count);
    Type type = checker->whole;
    type.values = dice->counts ? values_range(checker->arena, 0, values_high(counts))
                               : possible_sums(checker->arena, one_die(checker->arena, dice), counts);
    Expr *expr = expr_of(checker, EXPR_DICE, type, node->span, count, target);
    expr->dice = dice;
    expr->effects |= EFFECT_ROLLS;
    return expr;
}

Expr *check_dice(Checker *checker, const Node *node) {
    return roll_expr(checker, node, NEW(checker->arena, Dice), NULL);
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

Expr *check_dice_count(Checker *checker, const Node *test, Span span) {
    bool compares = test->kind == NODE_BINARY &&
                    test->operation.operator>= OPERATOR_EQUAL && test->operation.operator<= OPERATOR_AT_LEAST;
    const Node *rolled = compares ? test->operation.left : test->kind == NODE_IN ? test->in.subject : NULL;
    if (!rolled || rolled->kind != NODE_DICE) {
        return NULL;
    }
    Dice *dice = NEW(checker->arena, Dice);
    dice->counts = true;
    Expr *target = compares ? check_number(checker, test->operation.right, (Role){NULL, "count"}) : NULL;
    if (!target) {
        check_keys(checker, test->in.keys, &checker->whole, KEYS_IN_SET, &dice->passing);
        dice->passing = test->in.negated
                            ? values_without(checker->arena, checker->whole.values, dice->passing)
                            : dice->passing;
    } else if (target->kind == EXPR_CONSTANT) {
        dice->passing = values_comparing(
            checker->arena, test->operation.operator,(Fraction){target->value, target->type.denominator});
        target = NULL;
    } else {
        dice->comparison = test->operation.operator;
        target = fit(checker, target, &checker->whole, (Role){"a die's target", NULL});
    }
    Expr *expr = roll_expr(checker, rolled, dice, target);
    expr->span = span;
    return expr;
}
