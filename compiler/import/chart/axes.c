// Working out what each column of keys and each row of headings is: bands, steps, odds, dice or names.
#include <string.h>

#include "import/chart/axis.h"

static bool reads_as_odds(AxisDraft *draft) {
    size_t odds = 0;
    size_t both = 0;
    size_t slashed = 0;
    size_t not_rising = 0;
    size_t with_one = 0;
    const SpreadEntry *example = NULL;
    EACH (entry, draft->keys) {
        const KeyFacts *facts = facts_of(draft, *entry);
        if (facts->as_ratio) {
            odds++;
            both += facts->as_numbers != NULL;
            slashed += facts->slashed;
            not_rising += facts->attack >= facts->defence;
            with_one += facts->attack == 1 || facts->defence == 1;
            example = !example && facts->as_numbers ? *entry : example;
        }
    }
    size_t count = draft->keys.count;
    if (3 * odds < 2 * count) {
        return false;
    }
    if (!example || 2 * both < odds) {
        return true;
    }
    Cover cover = cover_of(draft->chart, draft->keys);
    bool tiles = !cover.gaps && !cover.overlaps;
    bool is_odds =
        slashed ? not_rising > 0
                : (odds == count && names_odds(draft->chart, draft->caption)) ||
                      (!tiles && !names_dice(draft->chart, draft->caption) &&
                       (2 * with_one > odds || (not_rising && cover.overlaps && 2 * not_rising > odds)));
    if (is_odds || odds == count) {
        const char *why = arena_format(draft->chart->arena, "'%s' %s", example->word->text,
                                       !is_odds  ? "means odds"
                                       : slashed ? "is a fraction"
                                                 : "is a range");
        draft->doubt = other_reading(draft, why, is_odds ? "range" : "ratio");
    }
    return is_odds;
}

static const char *read_odds(AxisDraft *draft) {
    bool clamps = false;
    EACH (entry, draft->keys) {
        const KeyFacts *facts = facts_of(draft, *entry);
        if (facts->as_ratio) {
            clamps |= facts->or_less;
            chart_need_footnote(draft->chart, *entry);
            spread_mend(draft->chart->spread, *entry, facts->as_ratio, facts->mend);
        }
    }
    draft->usual = "odds";
    draft->words = clamps ? "ratios, of which the lowest takes all below it" : "ratios";
    return clamps ? "ratio clamp" : "ratio";
}

// Without their units, 500m would be more than 2km.
static bool mixes_units(AxisDraft *draft) {
    unsigned units = 0;
    EACH (entry, draft->keys) {
        const KeyFacts *facts = facts_of(draft, *entry);
        units |= facts->as_numbers ? facts->units : 0;
        if (units & (units - 1)) {
            Spread *spread = draft->chart->spread;
            spread_warn(spread, *entry, "type", "to look them up by number, write them all in one unit",
                        "'%s' in cell %s brings in a second unit, so these keys are read as names",
                        spread_shown(spread, (*entry)->word->text), spread_cell_name(spread, *entry));
            return true;
        }
    }
    return false;
}

static const char *read_keys(AxisDraft *draft) {
    ReadAs as = draft->reading.as;
    if (as == READ_NAMES || mixes_units(draft)) {
        return NULL;
    }
    mend_dates(draft->chart, draft->keys, as);
    size_t numbers = 0;
    size_t wild = 0;
    size_t truths = 0;
    const SpreadEntry *other = NULL;
    EACH (entry, draft->keys) {
        const KeyFacts *facts = facts_of(draft, *entry);
        numbers += facts->as_numbers != NULL;
        wild += facts->is_wild;
        truths += facts->is_truth;
        other = other || facts->as_numbers || facts->is_wild ? other : *entry;
    }
    if (as == READ_RATIO || (as == READ_AUTO && reads_as_odds(draft))) {
        return read_odds(draft);
    }
    if (as == READ_AUTO && truths == draft->keys.count && truths > 1) {
        draft->words = "yes or no";
        return "bool";
    }
    if (other && numbers && as == READ_AUTO) {
        const char *why = arena_format(draft->chart->arena, "'%s' is %s",
                                       spread_shown(draft->chart->spread, other->word->text),
                                       3 * (numbers + wild) >= 2 * draft->keys.count ? "meant" : "a slip");
        draft->doubt =
            other_reading(draft, why, 3 * (numbers + wild) >= 2 * draft->keys.count ? "names" : "range");
    }
    bool fits = numbers && (as != READ_AUTO || 3 * (numbers + wild) >= 2 * draft->keys.count);
    if (!fits && as != READ_AUTO) {
        spread_fail(draft->chart->spread, draft->keys.items[0], "setting", NULL,
                    "%s asks for numbers, but the keys are such as '%s'", draft->flag,
                    spread_shown(draft->chart->spread, draft->keys.items[0]->word->text));
    }
    return fits ? read_bands(draft) : NULL;
}

// "Firer", of "Firer fit" and "Firer wounded".
static const char *shared_first_word(const AxisDraft *draft) {
    const char *first = draft->keys.items[0]->word->text;
    size_t length = strcspn(first, " ");
    EACH (entry, draft->keys) {
        if (!first[length] || strncmp((*entry)->word->text, first, length + 1) != 0) {
            return "";
        }
    }
    return arena_text(draft->chart->arena, first, length);
}

static NamedType read_axis(AxisDraft draft, const char *what) {
    Chart *chart = draft.chart;
    const char *type = read_keys(&draft);
    const char *name =
        chart_name(chart, *draft.caption || type ? draft.caption : shared_first_word(&draft), draft.usual);
    if (!type) {
        type = chart_enum(chart, draft.keys, name);
        draft.words = arena_format(chart->arena, "the names of the enum %s", type);
    }
    bool in_doubt = draft.doubt && draft.reading.as == READ_AUTO;
    spread_note(chart->spread, "read the %s as '%s', %s%s", what, name, draft.words,
                in_doubt ? draft.doubt : "");
    return (NamedType){name, type};
}

static AxisReading reading_at(AxisReadings readings, size_t index) {
    return index < readings.count ? readings.items[index] : (AxisReading){READ_AUTO, NULL};
}

// The corner may caption both axes, as `Die \ Odds` does, or the columns alone where they are the dice.
static void share_corner(Chart *chart, const char **of_rows, const char **of_columns) {
    const char *corner = *of_rows;
    const char *sign = strpbrk(corner, "\\/");
    Strip headings = chart_row(chart, chart->heading_rows - 1, chart->key_columns);
    if (sign && headings.count > 1 && chart->has_row_axis) {
        *of_rows = arena_text(chart->arena, corner, (size_t)(sign - corner));
        *of_columns = sign + 1;
    } else if (!chart->has_row_axis) {
        *of_rows = "";
        *of_columns = **of_columns ? *of_columns : corner;
    }
    // Dice are never names, and never odds.
    Strip keys = chart_column(chart, chart->key_columns - 1, chart->heading_rows);
    AxisDraft rows = {.chart = chart, .keys = keys, .caption = "", .flag = ""};
    AxisDraft columns = {.chart = chart, .keys = headings, .caption = "", .flag = ""};
    if (headings.count > 1 && mostly_keys(chart, headings) &&
        ((names_dice(chart, *of_rows) && (!mostly_keys(chart, keys) || reads_as_odds(&rows))) ||
         (names_odds(chart, *of_rows) && reads_as_odds(&columns) && !reads_as_odds(&rows)))) {
        const char *swapped = *of_rows;
        *of_rows = *of_columns;
        *of_columns = swapped;
    }
}

static const char *corner_caption(const Chart *chart, size_t column) {
    for (size_t tier = chart->heading_rows; tier-- > 0;) {
        if (is_filled(&chart->rows[tier][column])) {
            return chart->rows[tier][column].word->text;
        }
    }
    return column == 0 && chart->row_caption ? chart->row_caption : "";
}

static bool has_column_axis(Chart *chart) {
    ReadAs as = reading_at(chart->spread->request->columns, 0).as;
    if (chart->heading_rows > 1 || !chart->has_row_axis || (as != READ_AUTO && as != READ_RESULTS)) {
        return true;
    }
    if (chart->width - chart->key_columns == 1) {
        return false;
    }
    chart->has_named_results =
        as == READ_RESULTS ||
        (!mostly_keys(chart, chart_row(chart, 0, chart->key_columns)) && columns_are_results(chart));
    return !chart->has_named_results;
}

void chart_read_axes(Chart *chart) {
    const ImportRequest *request = chart->spread->request;
    const char *of_rows = corner_caption(chart, chart->key_columns - 1);
    const char *of_columns = chart->column_caption && chart->heading_rows == 1 ? chart->column_caption : "";
    const char *corner = of_rows;
    if (request->rows.count > chart->key_columns || request->columns.count > chart->heading_rows) {
        bool of_keys = request->rows.count > chart->key_columns;
        spread_fail(chart->spread, NULL, "setting",
                    of_keys ? "say how many columns are keys with --key-columns"
                            : "say how many rows are headings with --heading-rows",
                    "%s names more kinds than the chart seems to have axes",
                    of_keys ? "--rows" : "--columns");
        return;
    }
    share_corner(chart, &of_rows, &of_columns);
    for (size_t column = 0; chart->has_row_axis && column < chart->key_columns; column++) {
        AxisDraft draft = {chart,
                           chart_column(chart, column, chart->heading_rows),
                           column + 1 == chart->key_columns ? of_rows : corner_caption(chart, column),
                           "--rows",
                           reading_at(request->rows, column),
                           .usual = "row"};
        NamedType axis = read_axis(draft, chart->key_columns == 1
                                              ? "rows"
                                              : arena_format(chart->arena, "keys of column %zu", column + 1));
        PUSH(chart->arena, chart->row_axes, axis);
    }
    size_t tiers = has_column_axis(chart) ? chart->heading_rows : 0;
    for (size_t tier = 0; tier < tiers; tier++) {
        const char *beside = chart->rows[tier][chart->key_columns - 1].word->text;
        const char *above = tier == 0 && chart->column_caption ? chart->column_caption : "";
        AxisDraft draft = {chart,
                           chart_row(chart, tier, chart->key_columns),
                           tier + 1 == tiers             ? of_columns
                           : *beside && beside != corner ? beside
                                                         : above,
                           "--columns",
                           reading_at(request->columns, tier),
                           .usual = tier + 1 == tiers ? "column" : "group"};
        if (tiers == 1 && chart->has_row_axis && !mostly_keys(chart, draft.keys)) {
            draft.doubt = other_reading(&draft, "each is a result of its own", "results");
        }
        NamedType axis = read_axis(
            draft, tiers == 1 ? "columns"
                              : arena_format(chart->arena, "headings of row %u", chart->rows[tier]->row + 1));
        PUSH(chart->arena, chart->column_axes, axis);
    }
}
