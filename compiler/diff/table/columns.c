// The chance of each result in the changed columns of a table that is rolled on.
#include "diff/table/overlay.h"

enum { MOST_COLUMNS = 200, MOST_STEPS = 200000 };

// The dice that lookups give an axis, or else those that it is declared with.
static const KnownRoll *roll_on(const Overlay *overlay, int side, const Axis *axis) {
    Comparison *comparison = overlay->comparison;
    const Rule *rule = overlay->rule[side];
    if (!axis || axis->kind == AXIS_RATIO || axis->argument->type.kind != TYPE_NUMBER) {
        return NULL;
    }
    size_t position = (size_t)(axis - rule->table->axes);
    EACH (lookup, pairing_of(comparison, side, rule)->lookups) {
        Argument argument = (*lookup)->arguments[position];
        KnownRoll *roll = known_roll(comparison, side, (*lookup)->operands.items[argument.operand]);
        if (roll) {
            roll->unmodified |= argument.shift_count > 0;
            return roll;
        }
    }
    const RollOdds *odds = axis->dice ? roll_of_dice(comparison->arena, axis->dice, axis->dice_count) : NULL;
    if (!odds) {
        return NULL;
    }
    KnownRoll *roll = NEW(comparison->arena, KnownRoll);
    roll->odds = *odds;
    roll->text = quote_span(comparison->arena, rule->declaration->table->axes.items[position].type->span);
    return roll;
}

static ColumnChances roll_column(const Overlay *overlay, const SharedAxis *rolled,
                                 const KnownRoll *const roll[2], size_t spot) {
    Arena *arena = overlay->comparison->arena;
    ColumnChances column = {.keys = spot_keys(overlay, spot, rolled),
                            .where = box_text(overlay, spot, spot, rolled)};
    Rational zero = fraction_of(arena, 0, 1);
    LIST(ResultChance *) results = {0};
    Map known = {0};
    for (int side = BEFORE; side <= AFTER; side++) {
        EACH (shown, roll[side]->odds) {
            int32_t cell = cell_at(overlay, side, spot, rolled, slot_of(rolled->axis[side], shown->value));
            Sense sense = cell_sense(overlay, side, cell);
            void **slot = map_slot(arena, &known, &sense, sizeof sense);
            if (!*slot) {
                ResultChance *result = *slot = NEW(arena, ResultChance);
                *result = (ResultChance){cell_naming(overlay, side, cell), {zero, zero}};
                PUSH(arena, results, result);
            }
            Rational *chance = &((ResultChance *)*slot)->chance[side];
            *chance = fraction_sum(arena, *chance, shown->chance);
        }
    }
    EACH (result, results) {
        PUSH(arena, column.results, **result);
    }
    return column;
}

void add_column_chances(const Overlay *overlay, TableChange *change, IndexList spots) {
    Arena *arena = overlay->comparison->arena;
    const SharedAxis *rolled = NULL;
    const KnownRoll *roll[2] = {NULL, NULL};
    for (size_t i = 0; i < overlay->axes.count && !roll[AFTER]; i++) {
        rolled = &overlay->axes.items[i];
        roll[BEFORE] = roll_on(overlay, BEFORE, rolled->axis[BEFORE]);
        roll[AFTER] = roll[BEFORE] ? roll_on(overlay, AFTER, rolled->axis[AFTER]) : NULL;
    }
    if (!roll[BEFORE] || !roll[AFTER]) {
        return;
    }
    change->dice[BEFORE] = roll[BEFORE]->text;
    change->dice[AFTER] = roll[AFTER]->text;
    change->unmodified = roll[BEFORE]->unmodified || roll[AFTER]->unmodified;
    bool *has_changed = NEW_ARRAY(arena, bool, overlay->spot_count);
    EACH (spot, spots) {
        has_changed[*spot - piece_at(rolled, *spot) * rolled->stride] = true;
    }
    size_t steps = 0;
    for (size_t spot = 0; spot < overlay->spot_count; spot++) {
        if (has_changed[spot] && change->chances.count < MOST_COLUMNS && steps < MOST_STEPS) {
            PUSH(arena, change->chances, roll_column(overlay, rolled, roll, spot));
            steps += roll[BEFORE]->odds.count + roll[AFTER]->odds.count;
        } else {
            change->chances_left_out += has_changed[spot];
        }
    }
}
