// An axis whose keys are numbers: bands, steps, or the totals of dice.
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "import/chart/axis.h"

// `1,2` and `3,4` are lists that cover a die; `0,5`, `1` and `1,5` as lists overlap, so they are fractions.
static void read_decimal_commas(AxisDraft *draft) {
    Spread *spread = draft->chart->spread;
    if (spread->request->decimal || !cover_of(draft->chart, draft->keys).overlaps) {
        return;
    }
    Strip trial = {NEW_ARRAY(spread->arena, SpreadEntry *, draft->keys.count), draft->keys.count};
    for (size_t i = 0; i < trial.count; i++) {
        Mend mend = MEND_COUNT;
        const char *text = plain_digits(spread, draft->keys.items[i]->word->text, &mend);
        trial.items[i] = draft->keys.items[i];
        if (mend == MEND_DECIMAL) {
            trial.items[i] = NEW(spread->arena, SpreadEntry);
            trial.items[i]->word = spread_word(spread, text);
            if (!facts_of(draft, trial.items[i])->as_numbers) {
                return;
            }
        }
    }
    bool fits = !cover_of(draft->chart, trial).overlaps;
    for (size_t i = 0; fits && i < trial.count; i++) {
        spread_mend(spread, draft->keys.items[i], trial.items[i]->word->text, MEND_DECIMAL);
    }
}

// On percentile dice `00` is 100, unless the chart starts there.
static bool ends_in_double_zero(const AxisDraft *draft) {
    bool found = false;
    bool has_zero = false;
    EACH (entry, draft->keys) {
        const KeyFacts *facts = facts_of(draft, *entry);
        if (facts->as_numbers && facts->intervals.items->low == 0) {
            const char *text = facts->as_numbers;
            bool is_hundred = strcmp(text, "00") == 0 ? entry != draft->keys.items
                                                      : facts->backward && path_has_ending(text, "00");
            found |= is_hundred;
            has_zero |= !is_hundred;
        }
    }
    return found && !has_zero;
}

// A d10 shows 0 for ten: so it is read where the keys start at 1 and end with `0` or with one like `8-0`.
static void read_zero_as_ten(AxisDraft *draft) {
    SpreadEntry *last = draft->keys.items[draft->keys.count - 1];
    const KeyFacts *facts = facts_of(draft, last);
    const KeyFacts *first = facts_of(draft, draft->keys.items[0]);
    if (!facts->as_numbers || !first->as_numbers || first->intervals.items->low != 1 ||
        facts->intervals.count != 1 || facts->intervals.items->low != 0 ||
        !path_has_ending(facts->as_numbers, "0") || cover_of(draft->chart, draft->keys).high > 9 ||
        !names_dice(draft->chart, draft->caption)) {
        return;
    }
    Cover others = cover_of(draft->chart, (Strip){draft->keys.items, draft->keys.count - 1});
    double from = facts->backward ? facts->intervals.items->high : 10;
    if (others.high == from - 1) {
        const char *text = facts->backward ? arena_format(draft->chart->arena, "%.0f-10", from) : "10";
        spread_mend(draft->chart->spread, last, text, MEND_SPELLING);
    }
}

static void respell_numbers(AxisDraft *draft, bool has_hundred) {
    Spread *spread = draft->chart->spread;
    EACH (entry, draft->keys) {
        const KeyFacts *facts = facts_of(draft, *entry);
        if (!facts->as_numbers) {
            continue;
        }
        const char *text = facts->as_numbers;
        const Interval *band = facts->intervals.items;
        if (facts->backward && facts->intervals.count == 1 && !(has_hundred && band->low == 0) &&
            isfinite(band->high)) {
            text = arena_format(spread->arena, "%.10g%s%.10g%s", band->low, band->low < 0 ? " to " : "-",
                                band->high, closing_mark(text));
        }
        chart_need_footnote(draft->chart, *entry);
        spread_mend(spread, *entry, text, facts->mend);
    }
}

static bool is_tens_and_units(const AxisDraft *draft, Cover cover) {
    bool fits = cover.low == 11 && cover.high == 66 && cover.denominator == 1 && cover.gaps > 0;
    EACH (entry, draft->keys) {
        EACH (band, facts_of(draft, *entry)->intervals) {
            fits = fits && fmod(band->low - 1, 10) < 6 && fmod(band->high - 1, 10) < 6;
        }
    }
    return fits;
}

// Dice that the caption names hold the chart to all their totals, so that a missing first or last row is
// found.
static const char *dice_in_caption(const AxisDraft *draft, Cover cover) {
    static const char PARTING[] = " ()[],:";
    Spread *spread = draft->chart->spread;
    const char *at = may_be_notation(draft->caption) ? plain_signs(spread->arena, draft->caption) : "";
    for (at += strspn(at, PARTING); *at; at += strspn(at, PARTING)) {
        const char *word = arena_text(spread->arena, at, strcspn(at, PARTING));
        Interval totals;
        if (dice_totals(spread, word, &totals) && totals.low <= cover.low && totals.high >= cover.high) {
            return word;
        }
        at += strlen(word);
    }
    return NULL;
}

static const char *likely_dice(const AxisDraft *draft, Cover cover) {
    static const struct {
        int low, high;
        const char *dice;
    } usual[] = {{1, 4, "1d4"},   {1, 6, "1d6"},    {1, 8, "1d8"},  {1, 10, "1d10"}, {1, 12, "1d12"},
                 {1, 20, "1d20"}, {1, 100, "d100"}, {2, 12, "2d6"}, {3, 18, "3d6"},  {2, 20, "2d10"}};
    const char *named = cover.denominator == 1 ? dice_in_caption(draft, cover) : NULL;
    if (named || is_tens_and_units(draft, cover)) {
        return named ? named : "d66";
    }
    bool is_roll = cover.denominator == 1 && names_dice(draft->chart, draft->caption);
    for (size_t i = 0; is_roll && i < COUNT_OF(usual); i++) {
        if (cover.low == usual[i].low && cover.high == usual[i].high) {
            return usual[i].dice;
        }
    }
    return NULL;
}

const char *read_bands(AxisDraft *draft) {
    Chart *chart = draft->chart;
    ReadAs as = draft->reading.as;
    read_decimal_commas(draft);
    read_zero_as_ten(draft);
    Cover cover = cover_of(chart, draft->keys);
    bool has_hundred = ends_in_double_zero(draft);
    if (!range_type(chart->arena, cover.low, cover.high, cover.denominator)) {
        return NULL;
    }
    respell_numbers(draft, has_hundred);
    const char *dice = draft->reading.dice                  ? draft->reading.dice
                       : as != READ_AUTO && as != READ_DICE ? NULL
                       : has_hundred                        ? "d100"
                                                            : likely_dice(draft, cover);
    if (dice) {
        draft->usual = "die";
        draft->words = arena_format(chart->arena, "a roll of %s", dice);
        return dice;
    }
    // One missing number is more likely a missing row, which `check` should find.
    bool leaps = cover.all_points && cover.gaps > 0 && !names_dice(chart, draft->caption);
    if (as == READ_STEPS || (as == READ_AUTO && leaps && (cover.gaps > 1 || cover.count <= 3))) {
        draft->words = "steps, each reaching up to the next";
        draft->doubt = other_reading(draft, "the numbers between them are missing", "range");
        return arena_format(chart->arena, "%s steps",
                            range_type(chart->arena, cover.low, INFINITY, cover.denominator));
    }
    if (leaps) {
        draft->doubt = other_reading(draft, "each key reaches up to the next", "steps");
    }
    const char *type = range_type(chart->arena, cover.low, cover.high, cover.denominator);
    draft->words = arena_format(chart->arena, "bands of the numbers %s",
                                strcmp(type, "int") == 0 ? "with no end" : type);
    return type;
}
