// An axis while it is being worked out.
#ifndef IMPORT_CHART_AXIS_H
#define IMPORT_CHART_AXIS_H

#include "import/chart/chart.h"

typedef struct {
    Chart *chart;
    Strip keys;
    const char *caption; // may be ""
    const char *flag;    // "--rows" or "--columns"
    AxisReading reading; // that was asked for
    const char *usual;   // a name for it, should the caption give none
    const char *words;   // what it was read as
    const char *doubt;   // another reading, and the flag for it
} AxisDraft;

static inline const KeyFacts *facts_of(const AxisDraft *draft, const SpreadEntry *entry) {
    return key_facts(draft->chart->spread, entry->word);
}

static inline const char *other_reading(const AxisDraft *draft, const char *why, const char *reading) {
    return arena_format(draft->chart->arena, "; if %s, say %s %s", why, draft->flag, reading);
}

// Reads the keys as bands, steps or a roll, and gives the axis's type. NULL if the numbers are more than the
// language can hold.
const char *read_bands(AxisDraft *draft);

#endif
