// Lowering dice and picks.
#include "base/arithmetic.h"
#include "lower/lowering.h"
#include "machine.h"

// The weights of a pick are kept in the game's memory, so a range with no known end needs one.
enum { MOST_CANDIDATES = LIMIT_STATE_VALUES, MOST_UNFORESEEN_CANDIDATES = LIMIT_MEMBERS };

static int32_t list_faces(Lowering *lowering, const Dice *dice) {
    int32_t *faces = NEW_ARRAY(lowering->arena, int32_t, (size_t)dice->face_count);
    size_t count = 0;
    EACH (run, dice->faces) {
        for (int64_t face = run->low; face <= run->high; face++) {
            if (run_has(*run, face)) {
                faces[count++] = (int32_t)face;
            }
        }
    }
    return add_array(lowering, (Array){.name = "die", .role = "faces", .values = faces, .count = count});
}

static int32_t list_passes(Lowering *lowering, ValueSet passing) {
    int32_t *tests = NEW_ARRAY(lowering->arena, int32_t, 1 + 3 * passing.count);
    size_t count = 0;
    tests[count++] = (int32_t)passing.count;
    EACH (run, passing) {
        tests[count++] = run->low;
        tests[count++] = run->high;
        tests[count++] = run->parity != PARITY_ANY;
    }
    return add_array(lowering, (Array){.name = "die", .role = "passes", .values = tests, .count = count});
}

static int32_t passing_sides(Operator comparison) {
    switch (comparison) {
    case OPERATOR_EQUAL: return HR_AT_TARGET;
    case OPERATOR_UNEQUAL: return HR_BELOW_TARGET | HR_ABOVE_TARGET;
    case OPERATOR_LESS: return HR_BELOW_TARGET;
    case OPERATOR_AT_MOST: return HR_BELOW_TARGET | HR_AT_TARGET;
    case OPERATOR_GREATER: return HR_ABOVE_TARGET;
    default: return HR_AT_TARGET | HR_ABOVE_TARGET;
    }
}

static int32_t dice_number(Lowering *lowering, const Dice *dice, bool has_target, int32_t most_dice) {
    static const hr_keeping KEEPINGS[] = {
        [KEEP_ALL] = HR_KEEP_ALL, [KEEP_HIGHEST] = HR_KEEP_HIGHEST, [KEEP_LOWEST] = HR_KEEP_LOWEST};
    bool runs_on = dice->faces.count == 1 && dice->faces.items[0].parity == PARITY_ANY;
    hr_dice made = {.sides = dice->face_count,
                    .first = dice->faces.items[0].low,
                    .faces = runs_on ? -1 : list_faces(lowering, dice),
                    .paired = dice->tens_and_units,
                    .keeping = (int32_t)KEEPINGS[dice->keep],
                    .keep = dice->keep == KEEP_ALL ? 0 : (int32_t)clamped(dice->kept, 0, most_dice),
                    .passes = dice->counts && !has_target ? list_passes(lowering, dice->passing) : -1,
                    .compares = has_target ? passing_sides(dice->comparison) : 0};
    void **slot = map_slot(lowering->arena, &lowering->known_dice, &made, sizeof made);
    if (!*slot) {
        int32_t *number = NEW(lowering->arena, int32_t);
        *number = (int32_t)lowering->dice.count;
        *slot = number;
        PUSH(lowering->arena, lowering->dice, made);
    }
    return *(int32_t *)*slot;
}

void lower_dice(Lowering *lowering, const Expr *expr) {
    const Dice *dice = expr->dice;
    const Expr *count = expr->operands.items[0];
    int32_t most_dice = (int32_t)clamped(values_high(count->type.values), 0, LIMIT_DICE);
    int32_t number = dice_number(lowering, dice, expr->operands.count > 1, most_dice);
    hr_dice made = lowering->dice.items[number];
    int32_t constant = 0;
    bool one_plain_die = constant_of(count, &constant) && constant == 1 && made.faces < 0 &&
                         made.first == 1 && !made.paired && made.keeping == HR_KEEP_ALL && !dice->counts;

    int32_t at = reserve(lowering, HR_ROLL_COUNT);
    if (!one_plain_die) {
        Type allowed = number_type(lowering->arena, 0, LIMIT_DICE, 1);
        check_range(lowering, push_value(lowering, count), count->type.values, &allowed,
                    "the number of dice");
    }
    if (made.compares) {
        push_value(lowering, expr->operands.items[1]);
    }
    lowering->top = at;
    reserve(lowering, HR_ROLL_KEPT + made.keep);

    int64_t lowest = INT32_MAX;
    int64_t highest = INT32_MIN;
    EACH (run, dice->faces) {
        lowest = smaller(lowest, run->low);
        highest = larger(highest, run->high);
    }
    Type faces = number_type(lowering->arena, lowest, highest, 1);
    mark(lowering, pattern_source(lowering, lowering->origin.span), &faces);
    put(lowering, one_plain_die ? HR_OP_DIE : HR_OP_ROLL, at, one_plain_die ? made.sides : 0, number);
}

void lower_pick(Lowering *lowering, const Expr *expr) {
    const Expr *low = expr->operands.items[0];
    const Expr *high = expr->operands.items[1];
    const Expr *weight = expr->operands.items[2];
    int64_t most = larger(0, (int64_t)values_high(high->type.values) - values_low(low->type.values) + 1);
    int32_t room = (int32_t)(most <= MOST_CANDIDATES ? most : MOST_UNFORESEEN_CANDIDATES);

    int32_t list = push_value(lowering, low);
    push_number(lowering, 0);
    reserve(lowering, room);
    int32_t range = push_copy(lowering, list);
    push_value(lowering, high);
    Loop loop = begin_loop(lowering, expr->local, range);
    if (most > room) {
        mark(lowering,
             arena_format(lowering->arena, "this pick has more than %d values to pick from", (int)room),
             NULL);
        put(lowering, HR_OP_CHECK, list + 1, 0, room - 1);
    }
    put_step(lowering);
    int32_t value = operand(lowering, weight);
    Type allowed = number_type(lowering->arena, 0, INT32_MAX, 1);
    check_range(lowering, value, weight->type.values, &allowed, "a weight");
    put(lowering, HR_OP_WEIGH, list, value, 0);
    end_loop(lowering, &loop);

    Label picked = {0};
    const char *written = pattern_source(lowering, lowering->origin.span);
    mark(lowering, written, &expr->local->type);
    put_jump(lowering, HR_OP_PICK, list, 0, &picked);
    mark(lowering, arena_format(lowering->arena, "there is nothing left for %s", written), NULL);
    put(lowering, HR_OP_NEVER, 0, 0, 0);
    put_label(lowering, &picked);
}
