// Merged cells: putting each heading and key over every column and row that it is meant for.
#include <string.h>

#include "base/arithmetic.h"
#include "base/text.h"
#include "import/chart/chart.h"

enum { SHORT_ROWS_LOOKED_AT = 3 };

// Text copied from a web page leaves out an empty corner, and the place of a cell that spans two rows.
void chart_align_short_headings(Chart *chart) {
    Spread *spread = chart->spread;
    size_t last = chart->width - 1;
    const SpreadEntry *foot = chart->rows[chart->height - 1];
    if (chart->width < 3 || !is_filled(&foot[last]) || foot[last].word == foot[0].word) {
        return;
    }
    size_t full = count_filled(chart_column(chart, last, 0));
    for (size_t row = 0;
         row < SHORT_ROWS_LOOKED_AT && row + 1 < chart->height && chart->rows[row][last].absent; row++) {
        SpreadEntry *cells = chart->rows[row];
        bool is_corner =
            !looks_like_key(spread, cells->word) &&
            (mostly_keys(chart, chart_row(chart, row, 1)) || names_dice(chart, cells->word->text));
        if (count_filled(chart_row(chart, row, 0)) < last) {
            continue;
        }
        if (!is_corner && full + row + 1 == chart->height) {
            memmove(cells + 1, cells, last * sizeof *cells);
            cells[0].word = spread->empty;
            spread_note(spread, "row %u is one cell short, so its headings are moved right, past the corner",
                        cells->row + 1);
        }
        return;
    }
}

// The first row or column of the chart that is at or past a place in the file.
static size_t find_place(const Chart *chart, bool among_rows, uint32_t place) {
    size_t low = 0;
    size_t high = among_rows ? chart->height : chart->width;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((among_rows ? chart->rows[middle]->row : chart->rows[0][middle].column) < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void chart_fill_merges(Chart *chart) {
    size_t work = 0; // merged cells never overlap in a sound file
    EACH (merge, chart->spread->merges) {
        size_t top = find_place(chart, true, merge->top);
        size_t left = find_place(chart, false, merge->left);
        size_t bottom = find_place(chart, true, merge->bottom + 1);
        size_t right = find_place(chart, false, merge->right + 1);
        if (top < chart->heading_rows || left < chart->key_columns || top >= bottom || left >= right) {
            continue;
        }
        work += (bottom - top) * (right - left);
        const Word *word = chart->rows[top][left].word;
        for (size_t row = top; row < bottom && work <= chart->height * chart->width; row++) {
            for (size_t column = left; column < right; column++) {
                if (!is_filled(&chart->rows[row][column]) && spread_count_text(chart->spread, word->length)) {
                    spread_mend(chart->spread, &chart->rows[row][column], word->text, MEND_MERGED);
                }
            }
        }
    }
}

// Where the tier below repeats itself as often as this one has headings, each heading is over one repeat,
// wherever it stands: in the middle of its columns, or pushed together with the others by a paste.
static void share_out(Chart *chart, size_t tier) {
    Strip upper = chart_row(chart, tier, chart->key_columns);
    Strip lower = chart_row(chart, tier + 1, chart->key_columns);
    size_t groups = count_filled(upper);
    size_t size = groups && upper.count % groups == 0 ? upper.count / groups : 0;
    bool in_place = true;
    for (size_t i = 0; i < upper.count && size > 1; i++) {
        if (lower.items[i]->word != lower.items[i % size]->word || !is_filled(lower.items[i])) {
            return;
        }
        in_place &= is_filled(upper.items[i]) == (i % size == 0);
    }
    if (in_place) {
        return;
    }
    SpreadEntry *headings = NEW_ARRAY(chart->arena, SpreadEntry, groups);
    for (size_t i = 0, taken = 0; i < upper.count; i++) {
        if (is_filled(upper.items[i])) {
            headings[taken++] = *upper.items[i];
        }
    }
    for (size_t i = 0; i < upper.count && spread_count_text(chart->spread, headings[i / size].word->length);
         i++) {
        *upper.items[i] = headings[i / size];
    }
    spread_note(chart->spread, "each heading of row %u is read as standing over %zu columns",
                headings->row + 1, size);
}

// The headings or the keys, seen the same way: `tiers` strips, each with a cell for every column or row.
typedef struct {
    Strip *tiers;
    size_t count;
} Margin;

// An empty cell repeats the one before, unless a tier above starts a new group there. Returns whether any
// cell is left empty.
static bool fill_repeats(Spread *spread, Margin margin) {
    bool has_empty = false;
    for (size_t at = 0; at < margin.tiers->count; at++) {
        bool in_group = at > 0;
        for (size_t tier = 0; tier < margin.count; tier++) {
            SpreadEntry **entry = &margin.tiers[tier].items[at];
            if (in_group && !is_filled(*entry) && spread_count_text(spread, entry[-1]->word->length)) {
                (*entry)->word = entry[-1]->word;
            }
            in_group = in_group && (*entry)->word == entry[-1]->word;
            has_empty |= !is_filled(*entry);
        }
    }
    return has_empty;
}

// Tiers of names are axes only if each has several, and every name meets every name of the other tiers.
static bool lacks_combinations(const Chart *chart, Margin margin) {
    size_t combinations = 1;
    for (size_t tier = 0; tier < margin.count; tier++) {
        if (mostly_keys(chart, margin.tiers[tier])) {
            return false;
        }
        Map seen = {0};
        size_t names = 0;
        EACH (entry, margin.tiers[tier]) {
            void **slot = map_slot_at(chart->arena, &seen, (*entry)->word);
            names += !*slot;
            *slot = *entry;
        }
        if (names == 1) {
            return true;
        }
        combinations = (size_t)smaller((int64_t)(combinations * names), INT32_MAX);
    }
    return combinations > margin.tiers->count;
}

// Leaves the joined text in the last tier.
static void join_tiers(Chart *chart, Margin margin) {
    for (size_t at = 0; at < margin.tiers->count; at++) {
        Buffer text = {.arena = chart->arena};
        for (size_t tier = 0; tier < margin.count; tier++) {
            const Word *word = margin.tiers[tier].items[at]->word;
            if (word->length && (tier == 0 || word != margin.tiers[tier - 1].items[at]->word)) {
                buffer_add(&text, text.length ? " " : "");
                buffer_bytes(&text, word->text, word->length);
            }
        }
        margin.tiers[margin.count - 1].items[at]->word = spread_word(chart->spread, buffer_text(&text));
    }
}

static bool fill_margin(Chart *chart, Margin margin, AxisReadings readings, const char *what,
                        const char *flag) {
    bool must_join =
        fill_repeats(chart->spread, margin) || (readings.count && readings.items->as == READ_RESULTS);
    if (chart->spread->failed || margin.count == 1 || readings.count > 1 ||
        !(must_join || lacks_combinations(chart, margin))) {
        return false;
    }
    join_tiers(chart, margin);
    spread_note(chart->spread,
                "joined the %s into one, as in '%s'; %s "
                "names,names keeps them apart",
                what, spread_shown(chart->spread, margin.tiers[margin.count - 1].items[0]->word->text), flag);
    return true;
}

static void join_captions(Chart *chart, SpreadEntry *kept, const SpreadEntry *dropped) {
    Strip both = {(SpreadEntry *[]){kept, &(SpreadEntry){.word = dropped->word}}, 2};
    kept->word = spread_word(chart->spread, strip_text(chart->arena, both, ", "));
}

void chart_fill_headings(Chart *chart) {
    const ImportRequest *request = chart->spread->request;
    Margin top = {NEW_ARRAY(chart->arena, Strip, chart->heading_rows), chart->heading_rows};
    for (size_t tier = top.count; tier-- > 0;) {
        if (tier + 2 == top.count) {
            share_out(chart, tier);
        }
        top.tiers[tier] = chart_row(chart, tier, chart->key_columns);
    }
    if (fill_margin(chart, top, request->columns, "rows of headings", "--columns")) {
        for (; chart->heading_rows > 1; chart->heading_rows--) {
            for (size_t column = 0; column < chart->key_columns; column++) {
                join_captions(chart, &chart->rows[1][column], &chart->rows[0][column]);
            }
            chart_drop_row(chart, 0);
        }
    }
    Margin side = {NEW_ARRAY(chart->arena, Strip, chart->key_columns), chart->key_columns};
    for (size_t column = 0; column < side.count; column++) {
        side.tiers[column] = chart_column(chart, column, chart->heading_rows);
    }
    if (!chart->spread->failed && fill_margin(chart, side, request->rows, "columns of keys", "--rows")) {
        for (; chart->key_columns > 1; chart->key_columns--) {
            for (size_t tier = 0; tier < chart->heading_rows; tier++) {
                join_captions(chart, &chart->rows[tier][1], &chart->rows[tier][0]);
            }
            chart_drop_column(chart, 0);
        }
    }
}
