// What kinds of value a chart holds, column by column or all together.
#include "import/chart/census.h"

#include <string.h>

#include "base/limits.h"

const StandsFor *find_meaning(StandsForList meanings, const char *text) {
    EACH (meaning, meanings) {
        if (strcmp(meaning->text, text) == 0) {
            return meaning;
        }
    }
    return NULL;
}

const StandsFor *told_meaning(const Chart *chart, const SpreadEntry *entry) {
    StandsForList told = chart->spread->request->meanings;
    const StandsFor *exact = find_meaning(told, entry->word->text);
    return exact ? exact : find_meaning(told, value_facts(chart->spread, entry->word)->bare);
}

const ValueFacts *meant_value(const Chart *chart, const SpreadEntry *entry) {
    const StandsFor *told = told_meaning(chart, entry);
    return value_facts(chart->spread, told ? spread_word(chart->spread, told->value) : entry->word);
}

Census take_census(const Chart *chart, Strip cells) {
    Census census = {0};
    EACH (entry, cells) {
        const ValueFacts *facts = meant_value(chart, *entry);
        if (!*facts->bare) {
            census.first_empty = census.empty++ ? census.first_empty : *entry;
            continue;
        }
        census.filled++;
        census.kinds[facts->kind]++;
        census.numbers_by_unit[facts->has_unit] +=
            facts->kind == VALUE_NUMBER && (facts->high != 0 || facts->low != 0);
        census.pairs[0] += facts->pair_sign == '/';
        census.pairs[1] += facts->pair_sign == '-';
        census.no_fractions += facts->pair_sign == '/' && (facts->pair[0] == 0 || facts->pair[1] <= 1 ||
                                                           facts->pair[0] == facts->pair[1]);
        census.ranges += facts->pair_sign == '-' && facts->pair[0] > 0 && facts->pair[0] < facts->pair[1];
        census.step_losses += strcmp(facts->bare, "D1") == 0 || strcmp(facts->bare, "D2") == 0;
        census.first_label = !census.first_label && facts->kind == VALUE_LABEL ? *entry : census.first_label;
    }
    return census;
}

static size_t count_abstaining(const Census *census) {
    return census->kinds[VALUE_NOTHING] + census->kinds[VALUE_BARRED] + census->kinds[VALUE_NEVER];
}

bool all_numbers(const Census *census) {
    return census->kinds[VALUE_NUMBER] > 0 &&
           census->kinds[VALUE_NUMBER] + count_abstaining(census) == census->filled;
}

bool seem_numbers(const Census *census) {
    return all_numbers(census) && !census->no_fractions && !census->step_losses &&
           !(census->numbers_by_unit[0] && census->numbers_by_unit[1]);
}

bool all_truths(const Census *census) {
    return census->kinds[VALUE_TRUTH] > 0 &&
           census->kinds[VALUE_TRUTH] + count_abstaining(census) == census->filled;
}

char pair_sign(const Census *census) {
    size_t wanted = census->filled - count_abstaining(census);
    return (char)(wanted == 0 ? 0 : census->pairs[0] == wanted ? '/' : census->pairs[1] == wanted ? '-' : 0);
}

// Labels that stand in more than one column are results of one kind.
static bool columns_share_a_label(const Chart *chart) {
    Map first_seen = {0};
    for (size_t row = chart->heading_rows; row < chart->height; row++) {
        for (size_t column = chart->key_columns; column < chart->width; column++) {
            SpreadEntry *entry = &chart->rows[row][column];
            if (is_filled(entry) && meant_value(chart, entry)->kind == VALUE_LABEL) {
                void **slot = map_slot_at(chart->arena, &first_seen, entry->word);
                if (*slot && *slot != &chart->rows[0][column]) {
                    return true;
                }
                *slot = &chart->rows[0][column];
            }
        }
    }
    return false;
}

bool columns_are_results(const Chart *chart) {
    size_t count = chart->width - chart->key_columns;
    size_t numbers = 0;
    size_t truths = 0;
    size_t labels = 0;
    for (size_t column = chart->key_columns; column < chart->width && count <= LIMIT_PARAMETERS; column++) {
        Census census = take_census(chart, chart_column(chart, column, chart->heading_rows));
        numbers += all_numbers(&census);
        truths += all_truths(&census);
        labels += census.kinds[VALUE_LABEL] && !census.kinds[VALUE_NUMBER];
    }
    bool is_mixed = (numbers > 0) + (truths > 0) + (labels > 0) > 1;
    return (is_mixed || labels == count) && (truths || !columns_share_a_label(chart));
}
