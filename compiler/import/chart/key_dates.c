// Keys that a spreadsheet turned into dates: working out from their neighbours what was typed.
#include <stdlib.h>

#include "import/chart/chart.h"

// `4 March` was typed as 3-4 where the month comes first, and as 4-3 elsewhere. A range rises either way.
typedef enum { TYPED_RISING, TYPED_MONTH_FIRST, TYPED_DAY_FIRST, TYPED_COUNT } Typed;

// Days from 1900 to the years 2000 and 2060: a date that lost its format shows as such a number.
enum { FIRST_SERIAL = 36526, LAST_SERIAL = 58440 };

static bool is_date(const SpreadEntry *entry, DateParts *date) {
    return !entry->literal && date_read(entry->word->text, date);
}

static Strip as_typed(Chart *chart, Strip keys, Typed typed) {
    Strip copy = {NEW_ARRAY(chart->arena, SpreadEntry *, keys.count), keys.count};
    for (size_t i = 0; i < keys.count; i++) {
        DateParts date;
        copy.items[i] = keys.items[i];
        if (is_date(keys.items[i], &date)) {
            bool turned = !date.is_time &&
                          (typed == TYPED_DAY_FIRST || (typed == TYPED_RISING && date.first > date.second));
            copy.items[i] = NEW(chart->arena, SpreadEntry);
            copy.items[i]->word = spread_word(
                chart->spread, arena_format(chart->arena, "%d%c%d", turned ? date.second : date.first,
                                            date.is_time ? ':' : '-', turned ? date.first : date.second));
        }
    }
    return copy;
}

// 2 if all are odds that rise, 1 if they fall, and 0 otherwise. Real dates rise too, so 1:1 or 2:1 must be
// there.
static int order_of_odds(Chart *chart, Strip keys) {
    bool rises = true;
    bool falls = true;
    bool usual = false;
    double before = 0;
    for (size_t i = 0; i < keys.count; i++) {
        const KeyFacts *facts = key_facts(chart->spread, keys.items[i]->word);
        if (!facts->as_ratio) {
            return 0;
        }
        double odds = facts->attack / facts->defence;
        rises &= odds >= before;
        falls &= i == 0 || odds <= before;
        usual |= odds == 1 || odds == 2;
        before = odds;
    }
    return !usual ? 0 : rises ? 2 : falls;
}

// TYPED_COUNT if they seem to be real dates.
static Typed likely_typing(Chart *chart, Strip keys, const Strip *readings, ReadAs as) {
    size_t ranges = 0;
    size_t odds = 0;
    EACH (entry, keys) {
        DateParts date;
        const KeyFacts *facts = key_facts(chart->spread, (*entry)->word);
        bool was_date = is_date(*entry, &date);
        ranges += !was_date && facts->as_numbers && !(facts->as_ratio && facts->attack >= facts->defence);
        odds += was_date ? date.is_time
                         : facts->as_ratio && (!facts->as_numbers || facts->attack >= facts->defence);
    }
    Cover cover = cover_of(chart, readings[TYPED_RISING]);
    int month_first = order_of_odds(chart, readings[TYPED_MONTH_FIRST]);
    int day_first = order_of_odds(chart, readings[TYPED_DAY_FIRST]);
    if (as != READ_RATIO &&
        (as != READ_AUTO || (!odds && cover.count > 1 && !cover.gaps && !cover.overlaps))) {
        return TYPED_RISING;
    }
    if (as == READ_RATIO || odds > ranges || month_first || day_first) {
        return day_first > month_first ? TYPED_DAY_FIRST : TYPED_MONTH_FIRST;
    }
    return ranges ? TYPED_RISING : TYPED_COUNT;
}

static void warn_of_serials(Chart *chart, Strip keys) {
    size_t small = 0;
    const SpreadEntry *serial = NULL;
    EACH (entry, keys) {
        char *end = NULL;
        long number = strtol((*entry)->word->text, &end, 10);
        small += labs(number) < 100;
        serial = !serial && !*end && number >= FIRST_SERIAL && number <= LAST_SERIAL ? *entry : serial;
        if (labs(number) >= 100 && (number < FIRST_SERIAL || number > LAST_SERIAL)) {
            return;
        }
    }
    if (serial && small) {
        spread_warn(chart->spread, serial, "date", "type the range again in a cell that is formatted as text",
                    "'%s' in cell %s may be a range that the spreadsheet turned into a date, and then into "
                    "its count of days",
                    serial->word->text, spread_cell_name(chart->spread, serial));
    }
}

void mend_dates(Chart *chart, Strip keys, ReadAs as) {
    Spread *spread = chart->spread;
    DateParts date;
    size_t first = 0;
    while (first < keys.count && !is_date(keys.items[first], &date)) {
        first++;
    }
    warn_of_serials(chart, keys);
    if (first == keys.count) {
        return;
    }
    Strip readings[TYPED_COUNT];
    for (size_t typed = 0; typed < TYPED_COUNT; typed++) {
        readings[typed] = as_typed(chart, keys, (Typed)typed);
    }
    Typed typed = likely_typing(chart, keys, readings, as);
    if (typed == TYPED_COUNT) {
        spread_warn(
            spread, keys.items[first], "date",
            "if they were typed as ranges or odds, say so with --rows or --columns, as in --rows range",
            "'%s' in cell %s is a date, perhaps made of '%s' by the spreadsheet; such keys are kept as names",
            keys.items[first]->word->text, spread_cell_name(spread, keys.items[first]),
            readings[TYPED_RISING].items[first]->word->text);
        return;
    }
    for (size_t i = first; i < keys.count; i++) {
        if (is_date(keys.items[i], &date)) {
            Word *original = readings[typed].items[i]->word;
            spread_warn(spread, keys.items[i], "date",
                        i == first ? "check it against the printed chart; a spreadsheet leaves a cell alone "
                                     "that starts with ', as '3-4 does"
                                   : NULL,
                        "the spreadsheet has turned cell %s into the %s '%s'; it is read as '%s', the likely "
                        "original",
                        spread_cell_name(spread, keys.items[i]), date.is_time ? "time" : "date",
                        keys.items[i]->word->text, original->text);
            keys.items[i]->word = original;
        }
    }
}
