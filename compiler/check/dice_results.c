// Exactly which results a handful of dice can give.
#include "base/arithmetic.h"
#include "check/interval.h"

// Past this much work on odd faces, the results are taken as an unbroken range.
enum { MOST_RUN_SUMS = 20000 };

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
static ValueSet counted_dice(Arena *arena, const Dice *dice, ValueSet rolled) {
    ValueSet counts = values_common(arena, rolled, values_range(arena, 0, LIMIT_DICE));
    if (dice->keep != KEEP_ALL && values_high(counts) > dice->kept) {
        ValueSet fewer = values_common(arena, counts, values_range(arena, 0, dice->kept));
        counts = values_union(arena, fewer, values_range(arena, dice->kept, dice->kept));
    }
    return counts.count ? counts : values_range(arena, 0, 0);
}

ValueSet dice_results(Arena *arena, const Dice *dice, ValueSet counts) {
    counts = counted_dice(arena, dice, counts);
    return dice->counts ? values_range(arena, 0, values_high(counts))
                        : possible_sums(arena, one_die(arena, dice), counts);
}
