// Finding the chart among the rows of a file, with the title above it and the footnotes below.
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "import/chart/chart.h"

enum { MOST_PLACES = 3 * LIMIT_CELLS, LONGEST_TITLE = 120, LONGEST_CAPTION = 40, LINES_OF_A_HEAD = 4 };

// Rows [first, end) of the spread.
typedef struct {
    size_t first, end;
    size_t wide_rows, cells, widest;
    uint32_t left, right;
} Stretch;

static const SpreadEntry *last_entry(const SpreadRow *row) {
    return &row->entries[row->count - 1];
}

static bool same_words(const SpreadRow *a, const SpreadRow *b) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++) {
        if (a->entries[i].word != b->entries[i].word) {
            return false;
        }
    }
    return a->count == b->count;
}

static bool starts_with_key(Spread *spread, const SpreadRow *row) {
    return looks_like_key(spread, row->entries->word);
}

static bool is_footnote(const SpreadRow *row) {
    return *opening_mark(row->entries->word->text) != '\0';
}

// Whether a row that follows an empty one, or a line of text, goes on with the chart above.
static bool continues(Spread *spread, const Stretch *stretch, size_t at) {
    const SpreadRow *rows = spread->rows.items;
    const SpreadRow *row = &rows[at];
    const SpreadRow *head = &rows[stretch->first];
    if (row->entries->word == head->entries->word && stretch->wide_rows > 1) {
        // Headings printed again after a page break are followed by new keys.
        return same_words(row, head) && at + 1 < spread->rows.count &&
               row[1].entries->word != head[1].entries->word;
    }
    bool after_key = starts_with_key(spread, &rows[stretch->end - 1]) && stretch->wide_rows > 1;
    if (after_key) {
        return starts_with_key(spread, row) && row->entries->column <= rows[stretch->end - 1].entries->column;
    }
    uint32_t right = last_entry(row)->column;
    return !is_footnote(row) && right <= stretch->right + (stretch->widest > 2) &&
           (2 * row->count > stretch->widest || (right == stretch->right && starts_with_key(spread, row))) &&
           (stretch->widest > 2 || row->count == 2);
}

static void extend(Stretch *stretch, const SpreadRow *row, size_t at) {
    stretch->end = at + 1;
    stretch->wide_rows++;
    stretch->cells += row->count;
    stretch->widest = row->count > stretch->widest ? row->count : stretch->widest;
    stretch->left = row->entries->column < stretch->left ? row->entries->column : stretch->left;
    stretch->right = last_entry(row)->column > stretch->right ? last_entry(row)->column : stretch->right;
}

static const char *stretch_area(const Spread *spread, const Stretch *stretch) {
    SpreadEntry first = {.row = spread->rows.items[stretch->first].entries->row, .column = stretch->left};
    SpreadEntry last = {.row = spread->rows.items[stretch->end - 1].entries->row, .column = stretch->right};
    return arena_format(spread->arena, "%s:%s", spread_cell_name(spread, &first),
                        spread_cell_name(spread, &last));
}

static Stretch largest_stretch(Spread *spread) {
    LIST(Stretch) all = {0};
    bool parted = false;
    for (size_t at = 0; at < spread->rows.count; at++) {
        const SpreadRow *row = &spread->rows.items[at];
        parted |= row->after_gap || row->count == 1;
        if (row->count > 1) {
            if (all.count == 0 || (parted && !continues(spread, &LAST(all), at))) {
                PUSH(spread->arena, all, (Stretch){.first = at, .left = UINT32_MAX});
            }
            extend(&LAST(all), row, at);
            parted = false;
        }
    }
    Stretch best = {0};
    Stretch second = {0};
    EACH (stretch, all) {
        if (stretch->wide_rows > 1 && stretch->cells > second.cells) {
            second = stretch->cells > best.cells ? best : *stretch;
            best = stretch->cells > best.cells ? *stretch : best;
        }
    }
    if (second.wide_rows > 2 || second.cells > 5) {
        const char *area = stretch_area(spread, &second);
        spread_warn(spread, spread->rows.items[second.first].entries, "layout",
                    arena_format(spread->arena, "--range %s imports it instead", area),
                    "%s looks like another chart, and is kept only as comments; the table is %s", area,
                    stretch_area(spread, &best));
    }
    return best;
}

// A footnote or a legend may touch the rows, and details of the export may touch the headings.
static void trim(Spread *spread, Stretch *stretch) {
    const SpreadRow *rows = spread->rows.items;
    size_t last_key = stretch->first;
    size_t keys = 0;
    for (size_t at = stretch->first; at < stretch->end; at++) {
        if (starts_with_key(spread, &rows[at]) && rows[at].count > 1) {
            last_key = at;
            keys++;
        }
    }
    bool keyed = keys >= 2 && 2 * keys > last_key - stretch->first;
    for (size_t at = stretch->first + 2; at < stretch->end; at++) {
        bool is_legend = keyed && at > last_key && rows[at].count < stretch->widest && rows[at].count <= 2;
        if (is_legend || (is_footnote(&rows[at]) && (!keyed || at > last_key) &&
                          (keyed || rows[at].count < stretch->widest))) {
            stretch->end = at;
        }
    }
    // A row may have a key and no values.
    while (keyed && stretch->end < spread->rows.count && rows[stretch->end].count == 1 &&
           !rows[stretch->end].after_gap && starts_with_key(spread, &rows[stretch->end])) {
        stretch->end++;
    }
    for (; stretch->end - stretch->first > 2; stretch->first++) {
        const SpreadRow *row = &rows[stretch->first];
        const SpreadRow *next = row + 1;
        bool next_has_corner =
            next->entries->column == row->entries->column && !starts_with_key(spread, next);
        bool is_detail = row->count == 2 && last_entry(row)->column == row->entries->column + 1 &&
                         stretch->widest > 2 && next_has_corner;
        if (row->count > 1 && !is_detail) {
            break;
        }
    }
}

// The one heading of a list stands alone in its row if the corner is empty.
static void take_lone_heading(Spread *spread, Stretch *stretch) {
    const SpreadRow *top = &spread->rows.items[stretch->first];
    if (stretch->first > 0 && stretch->widest == 2 && !top->after_gap && top[-1].count == 1 &&
        top[-1].entries->column == last_entry(top)->column &&
        (starts_with_key(spread, top) || looks_like_key(spread, last_entry(top)->word))) {
        stretch->first--;
    }
}

static const char *row_text(const Chart *chart, const SpreadRow *row) {
    const Spread *spread = chart->spread;
    Buffer out = {.arena = chart->arena};
    for (size_t i = 0; i < row->count; i++) {
        // Prose in a text file is cut at its commas.
        bool follows_mark =
            i == 1 && strcmp(opening_mark(row->entries->word->text), row->entries->word->text) == 0;
        buffer_add(&out, i == 0 ? "" : follows_mark ? " " : spread->separator == ';' ? "; " : ", ");
        buffer_add(&out, row->entries[i].word->text);
    }
    return buffer_text(&out);
}

static void read_above(Chart *chart, const Stretch *stretch) {
    Spread *spread = chart->spread;
    const SpreadRow *rows = spread->rows.items;
    size_t count = stretch->first;
    if (count > 0 && rows[count - 1].count == 1 && !rows[count].after_gap &&
        rows[count - 1].entries->column > stretch->left) {
        const char *text = rows[count - 1].entries->word->text;
        const char *plain = plain_signs(chart->arena, text);
        if (strlen(text) <= LONGEST_CAPTION && !strstr(plain, "table") && !strstr(plain, "chart")) {
            chart->column_caption = text;
        }
    }
    size_t title = count <= LINES_OF_A_HEAD ? 0 : count - 1;
    for (size_t at = 0; at < count; at++) {
        const char *text = row_text(chart, &rows[at]);
        if (at == title && strlen(text) <= LONGEST_TITLE && (at + 1 < count || !chart->column_caption)) {
            chart->title = text;
            spread_note(spread, "took '%s' in row %u for the title", spread_shown(spread, text),
                        rows[at].entries->row + 1);
        } else {
            PUSH(chart->arena, chart->above, text);
        }
    }
}

static void read_below(Chart *chart, const Stretch *stretch) {
    for (size_t at = stretch->end; at < chart->spread->rows.count; at++) {
        const char *text = row_text(chart, &chart->spread->rows.items[at]);
        const char *mark = opening_mark(text);
        if (*mark && text[strlen(mark)] && !has_footnote(chart, mark)) {
            PUSH(chart->arena, chart->footnotes, text);
        } else {
            PUSH(chart->arena, chart->below, text);
        }
    }
}

// A line of text among the rows, such as "Hexsides", heads a part of the chart. Where other rows have empty
// cells too, it is a row with nothing but a key.
static bool is_subtitle(Spread *spread, const Stretch *stretch, size_t at) {
    const SpreadRow *row = &spread->rows.items[at];
    return row->count == 1 && at > stretch->first && !starts_with_key(spread, row) &&
           row->entries->column == stretch->left &&
           (stretch->widest > 2 || row->width == 1 || starts_with_key(spread, row - 1)) &&
           stretch->cells + stretch->widest >= stretch->wide_rows * stretch->widest;
}

static int compare_columns(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

typedef LIST(uint32_t) ColumnList;

static ColumnList filled_columns(const Chart *chart, const Stretch *stretch) {
    const SpreadRow *rows = chart->spread->rows.items;
    ColumnList columns = {0};
    for (size_t at = stretch->first; at < stretch->end; at++) {
        columns.capacity += rows[at].count;
    }
    columns.items = NEW_ARRAY(chart->arena, uint32_t, columns.capacity);
    for (size_t at = stretch->first, done = 0; at < stretch->end; at++) {
        for (size_t i = 0; i < rows[at].count; i++) {
            columns.items[done++] = rows[at].entries[i].column;
        }
    }
    qsort(columns.items, columns.capacity, sizeof *columns.items, compare_columns);
    for (size_t i = 0; i < columns.capacity; i++) {
        if (i == 0 || columns.items[i] != LAST(columns)) {
            columns.items[columns.count++] = columns.items[i];
        }
    }
    return columns;
}

static SpreadEntry *spell_out(const Chart *chart, const SpreadRow *row, ColumnList columns) {
    if (row->count == columns.count) {
        return row->entries;
    }
    SpreadEntry *cells = NEW_ARRAY(chart->arena, SpreadEntry, columns.count);
    SpreadEntry before = {.begin = row->entries->begin};
    for (size_t i = 0, taken = 0; i < columns.count; i++) {
        if (taken < row->count && row->entries[taken].column == columns.items[i]) {
            before = cells[i] = row->entries[taken++];
        } else {
            cells[i] = (SpreadEntry){.word = chart->spread->empty,
                                     .row = row->entries->row,
                                     .column = columns.items[i],
                                     .begin = before.begin + before.length,
                                     .absent = columns.items[i] >= row->width};
        }
    }
    return cells;
}

static void take_rows(Chart *chart, const Stretch *stretch) {
    Spread *spread = chart->spread;
    ColumnList columns = filled_columns(chart, stretch);
    if (columns.count * (stretch->end - stretch->first) > MOST_PLACES) {
        spread_too_large(spread);
        return;
    }
    chart->width = columns.count;
    chart->rows = NEW_ARRAY(chart->arena, SpreadEntry *, stretch->end - stretch->first);
    for (size_t at = stretch->first; at < stretch->end; at++) {
        const SpreadRow *row = &spread->rows.items[at];
        if (is_subtitle(spread, stretch, at)) {
            PUSH(chart->arena, chart->above,
                 arena_format(chart->arena, "Row %u: %s", row->entries->row + 1, row->entries->word->text));
            spread_warn(spread, row->entries, "layout", "if it is a row of the chart, fill in its cells",
                        "'%s' stands alone in row %u, so it is kept only as a comment",
                        spread_shown(spread, row->entries->word->text), row->entries->row + 1);
        } else {
            chart->rows[chart->height++] = spell_out(chart, row, columns);
        }
    }
}

static void fail_for_no_chart(Spread *spread) {
    spread_fail(spread, NULL, "layout",
                spread->source
                    ? "a chart has a row of headings and at least one row under it, with tabs, commas, "
                      "semicolons or '|' between the cells; --separator says which"
                    : "a chart has a row of headings and at least one row under it; --sheet chooses "
                      "another sheet",
                "there is no chart here: %s",
                spread->rows.count == 0 ? "it is empty" : "it has no two rows with several cells each");
}

void chart_find(Chart *chart) {
    Spread *spread = chart->spread;
    Stretch stretch = {.left = UINT32_MAX};
    if (spread->request->area) {
        for (size_t at = 0; at < spread->rows.count; at++) {
            stretch.first += at == stretch.first && spread->rows.items[at].count == 1;
            if (spread->rows.items[at].count > 1 && !is_footnote(&spread->rows.items[at])) {
                extend(&stretch, &spread->rows.items[at], at);
            }
        }
    } else {
        stretch = largest_stretch(spread);
    }
    if (stretch.wide_rows < 2) {
        fail_for_no_chart(spread);
        return;
    }
    if (!spread->request->heading_rows) {
        trim(spread, &stretch);
    }
    take_lone_heading(spread, &stretch);
    read_above(chart, &stretch);
    read_below(chart, &stretch);
    size_t comments = chart->above.count + chart->below.count;
    if (comments) {
        spread_note(spread, "the chart is %s; the %s outside it %s", stretch_area(spread, &stretch),
                    comments == 1 ? "line" : arena_format(chart->arena, "%zu lines", comments),
                    comments == 1 ? "is kept as a comment" : "are kept as comments");
    }
    take_rows(chart, &stretch);
    if (!spread->failed && (chart->height < 2 || chart->width < 2)) {
        fail_for_no_chart(spread);
    }
}
