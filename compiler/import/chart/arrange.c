// Telling a chart's headings and keys from its values.
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "import/chart/chart.h"

enum { MOST_TIERS = 4, MOST_KEY_COLUMNS = 4 };

// "Die roll", merged down the side of the keys, fills only one cell of its column.
static void take_side_caption(Chart *chart) {
    Strip side = chart_column(chart, 0, 0);
    if (chart->width > 2 && chart->height > 2 && count_filled(side) == 1 &&
        !chart->spread->request->key_columns) {
        chart->row_caption = strip_text(chart->arena, side, "");
        spread_note(chart->spread, "took '%s', alone in its column, for the caption of the rows",
                    spread_shown(chart->spread, chart->row_caption));
        PUSH(chart->arena, chart->above, chart->row_caption);
        chart_drop_column(chart, 0);
    }
}

static bool covers_once(const Chart *chart, Cover cover) {
    return cover.count + 1 == chart->height && !cover.gaps && !cover.overlaps;
}

// The last column holds the keys if it is an unbroken run of bands, or of a die's faces, and the first is
// not.
static void bring_keys_to_front(Chart *chart) {
    size_t last = chart->width - 1;
    const char *caption = chart->rows[0][last].word->text;
    if (chart->spread->request->key_columns || !is_filled(chart->rows[0]) ||
        names_dice(chart, chart->rows[0]->word->text) ||
        looks_like_key(chart->spread, chart->rows[0][last].word)) {
        return;
    }
    Cover cover = cover_of(chart, chart_column(chart, last, 1));
    bool has_key_heading = looks_like_key(chart->spread, chart->rows[0]->word);
    bool is_roll = names_dice(chart, caption) && (last == 1 || has_key_heading);
    if (!covers_once(chart, cover) || (cover.all_points && !is_roll) || (!is_roll && chart->height < 4) ||
        (!has_key_heading && covers_once(chart, cover_of(chart, chart_column(chart, 0, 1))))) {
        return;
    }
    spread_note(chart->spread, "moved the column '%s' to the front, as the keys; --key-columns 1 leaves it",
                spread_shown(chart->spread, caption));
    for (size_t row = 0; row < chart->height; row++) {
        SpreadEntry key = chart->rows[row][last];
        memmove(chart->rows[row] + 1, chart->rows[row], last * sizeof key);
        chart->rows[row][0] = key;
    }
}

// How many headings of a tier are empty or repeat their neighbour, where the next row has a cell.
static size_t count_merged(const Chart *chart, size_t tier) {
    const SpreadEntry *upper = chart->rows[tier];
    size_t merged = 0;
    size_t filled = 0;
    size_t leading = 0;
    for (size_t column = 1; column < chart->width; column++) {
        bool repeats =
            !is_filled(&upper[column]) || (column > 1 && upper[column].word == upper[column - 1].word);
        *(filled || is_filled(&upper[column]) ? &merged : &leading) +=
            repeats && is_filled(&chart->rows[tier + 1][column]);
        filled += is_filled(&upper[column]);
    }
    return filled == 1 || is_filled(&upper[0]) ? merged + leading : merged;
}

static bool is_heading_row(Chart *chart, size_t row) {
    Spread *spread = chart->spread;
    SpreadEntry *corner = chart->rows[row];
    if (looks_like_key(spread, corner->word) || key_facts(spread, corner->word)->is_wild) {
        return false;
    }
    bool keys_follow = mostly_keys(chart, chart_column(chart, 0, row + 1));
    size_t merged = count_merged(chart, row - 1);
    if (!is_filled(corner) || keys_follow) {
        return merged > 0 || !is_filled(corner) || !is_filled(chart->rows[row - 1]) ||
               names_dice(chart, corner->word->text);
    }
    return merged >= 2 || (merged == 1 && !mostly_keys(chart, chart_row(chart, row, 1)) &&
                           mostly_keys(chart, chart_row(chart, row + 1, 1)));
}

// `1 | Miss`, `2-5 | Hit`: a list has no headings to tell from its rows.
static bool lacks_headings(Chart *chart) {
    Spread *spread = chart->spread;
    const KeyFacts *corner = key_facts(spread, chart->rows[0][0].word);
    if (chart->width == 2 && is_filled(chart->rows[0]) &&
        (corner->as_ratio ||
         (!corner->as_numbers && value_facts(spread, chart->rows[0][1].word)->kind == VALUE_NUMBER &&
          !names_dice(chart, chart->rows[0][0].word->text) &&
          !mostly_keys(chart, chart_column(chart, 0, 1)) &&
          !names_dice(chart, chart->rows[0][1].word->text)))) {
        return true;
    }
    Cover cover = cover_of(chart, chart_column(chart, 0, 0));
    return corner->as_numbers && cover.count == chart->height && !cover.overlaps &&
           (chart->height > 2 || chart->width == 2);
}

static void add_headings(Chart *chart) {
    SpreadEntry **rows = NEW_ARRAY(chart->arena, SpreadEntry *, chart->height + 1);
    memcpy(rows + 1, chart->rows, chart->height * sizeof *rows);
    rows[0] = NEW_ARRAY(chart->arena, SpreadEntry, chart->width);
    for (size_t column = 0; column < chart->width; column++) {
        const char *text = column == 0         ? ""
                           : chart->width == 2 ? "Result"
                                               : arena_format(chart->arena, "%zu", column);
        rows[0][column] = rows[1][column];
        rows[0][column].word = spread_word(chart->spread, text);
    }
    chart->rows = rows;
    chart->height++;
    spread_warn(chart->spread, rows[1], "layout", "if its first row is the headings, say --heading-rows 1",
                "the chart seems to have no headings, so %s",
                chart->width == 2 ? "its values are headed 'Result'" : "its columns are numbered from 1");
}

// `1 | 2 | 3` over `Miss | Miss | Hit` has no column for keys or captions.
static void add_caption_column(Chart *chart) {
    for (size_t row = 0; row < chart->height; row++) {
        SpreadEntry *cells = NEW_ARRAY(chart->arena, SpreadEntry, chart->width + 1);
        memcpy(cells + 1, chart->rows[row], chart->width * sizeof *cells);
        cells[0] = cells[1];
        cells[0].word = spread_word(chart->spread, row ? "Result" : "");
        chart->rows[row] = cells;
    }
    chart->width++;
    spread_note(chart->spread,
                "the chart has no column of keys, so its first column is read like the others");
}

static size_t count_heading_rows(Chart *chart) {
    if (lacks_headings(chart)) {
        add_headings(chart);
        return 1;
    }
    if (chart->height == 2 && looks_like_key(chart->spread, chart->rows[0][0].word) &&
        mostly_keys(chart, chart_row(chart, 0, 1))) {
        add_caption_column(chart);
    }
    size_t count = 1;
    while (count < MOST_TIERS && count + 1 < chart->height && is_heading_row(chart, count)) {
        count++;
    }
    return count;
}

// A tier with one heading over all the columns, such as "Odds", names the tier under it.
static void take_caption_tier(Chart *chart) {
    Strip tier = chart_row(chart, 0, 1);
    const Word *only = NULL;
    EACH (entry, tier) {
        if (is_filled(*entry) && only && (*entry)->word != only) {
            return;
        }
        only = is_filled(*entry) ? (*entry)->word : only;
    }
    SpreadEntry *corner = chart->rows[0];
    chart->column_caption = only ? only->text : NULL;
    PUSH(chart->arena, chart->above, strip_text(chart->arena, chart_row(chart, 0, 0), ", "));
    spread_note(chart->spread, "took row %u for a caption over the headings", corner->row + 1);
    if (!is_filled(chart->rows[1])) {
        chart->rows[1]->word = corner->word;
    }
    chart_drop_row(chart, 0);
    chart->heading_rows--;
}

// How many rows have the same first `columns` cells as an earlier one. An empty key repeats the one above.
static size_t count_repeated_keys(const Chart *chart, size_t columns) {
    Arena *scratch = arena_new();
    Map seen = {0};
    const Word *keys[MOST_KEY_COLUMNS] = {0};
    size_t repeated = 0;
    for (size_t row = chart->heading_rows; row < chart->height; row++) {
        for (size_t column = 0; column < columns; column++) {
            keys[column] =
                is_filled(&chart->rows[row][column]) ? chart->rows[row][column].word : keys[column];
        }
        void **slot = map_slot(scratch, &seen, keys, columns * sizeof *keys);
        repeated += *slot != NULL;
        *slot = scratch;
    }
    arena_free(scratch);
    return repeated;
}

// A key that stands twice is a slip; many such keys show that the next column tells the rows apart.
static size_t count_key_columns(Chart *chart) {
    size_t rows = chart->height - chart->heading_rows;
    size_t repeated = count_repeated_keys(chart, 1);
    const SpreadEntry *captions = chart->rows[chart->heading_rows - 1];
    bool one_is_enough = repeated == 0 || (mostly_keys(chart, chart_column(chart, 0, chart->heading_rows)) &&
                                           (repeated < 2 || 3 * repeated < rows));
    for (size_t count = 2; !one_is_enough && count <= MOST_KEY_COLUMNS && count < chart->width; count++) {
        if (looks_like_key(chart->spread, captions[count - 1].word)) {
            break;
        }
        if (count_repeated_keys(chart, count) == 0) {
            spread_note(chart->spread, "took the first %zu columns for keys; --key-columns says otherwise",
                        count);
            return count;
        }
    }
    return 1;
}

static bool has_room(Chart *chart, size_t wanted, size_t there, const char *flag, const char *what) {
    if (wanted >= there) {
        spread_fail(chart->spread, NULL, "setting", NULL, "%s %zu leaves no values: the chart has %zu %s%s",
                    flag, wanted, there, what, plural(there));
    }
    return wanted < there;
}

void chart_arrange(Chart *chart) {
    Spread *spread = chart->spread;
    const ImportRequest *request = spread->request;
    if (!has_room(chart, request->heading_rows, chart->height, "--heading-rows", "row")) {
        return;
    }
    chart_align_short_headings(chart);
    take_side_caption(chart);
    bring_keys_to_front(chart);
    chart->heading_rows = request->heading_rows ? request->heading_rows : count_heading_rows(chart);
    if (chart->heading_rows > 1) {
        take_caption_tier(chart);
    }
    if (chart->heading_rows > 1 && !request->heading_rows) {
        spread_note(spread, "took the first %zu rows for headings; --heading-rows says otherwise",
                    chart->heading_rows);
    }
    chart_drop_repeats(chart);
    if (!has_room(chart, request->key_columns, chart->width, "--key-columns", "column")) {
        return;
    }
    chart->key_columns = request->key_columns ? request->key_columns : count_key_columns(chart);
    chart_drop_unheaded_columns(chart);
    size_t rows = chart->height - chart->heading_rows;
    if (rows * (chart->width - chart->key_columns) > LIMIT_CELLS) {
        spread_too_large(spread);
        return;
    }
    chart_fill_merges(chart);
    chart_fill_headings(chart);
    chart->has_row_axis = rows > 1 || chart->key_columns > 1 || request->rows.count ||
                          (request->columns.count && request->columns.items->as == READ_RESULTS) ||
                          chart->width == 2 ||
                          looks_like_key(spread, chart->rows[chart->heading_rows][0].word);
}
