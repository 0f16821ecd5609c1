// Counting the kinds of value in some cells, to tell what they are as a whole.
#ifndef IMPORT_CHART_CENSUS_H
#define IMPORT_CHART_CENSUS_H

#include "import/chart/chart.h"

// What stands in some cells. Those that --where explains count as what they stand for.
typedef struct {
    size_t kinds[VALUE_KIND_COUNT];
    size_t filled, empty;
    size_t numbers_by_unit[2]; // without one, and with one; a 0 may be either
    size_t pairs[2];           // with a slash, and with a dash
    size_t no_fractions;       // such as `0/1`, `1/1` and `2/1`
    size_t ranges;             // such as `1-4`, which may be the rolls that hit
    size_t step_losses;        // `D1` and `D2`, which are hardly dice
    const SpreadEntry *first_label, *first_empty;
} Census;

Census take_census(const Chart *chart, Strip cells);

// Words for "nothing" and "not allowed" may stand among them. Numbers that could as well be pairs or codes
// don't seem numbers.
bool all_numbers(const Census *census);
bool seem_numbers(const Census *census);
bool all_truths(const Census *census);

// The sign between the two numbers of each cell, or 0.
char pair_sign(const Census *census);

// NULL if there is none. A told meaning is one from --where or --empty.
const StandsFor *find_meaning(StandsForList meanings, const char *text);
const StandsFor *told_meaning(const Chart *chart, const SpreadEntry *entry);

// Of the cell's told meaning, or else of its text.
const ValueFacts *meant_value(const Chart *chart, const SpreadEntry *entry);

#endif
