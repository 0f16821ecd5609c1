// In text that is lined up with spaces, only its place on the line tells which column a cell of a short row
// is in.
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "import/cells/spread.h"

// On screen, from the start of the line.
typedef struct {
    size_t left, right;
} Extent;

// NULL for a line with a tab, whose look depends on the editor.
static Extent *extents_of(const Spread *spread, const SpreadRow *row) {
    Span line = source_line(spread->source, row->entries->row + 1);
    if (memchr(span_start(line), '\t', span_length(line))) {
        return NULL;
    }
    Extent *extents = NEW_ARRAY(spread->arena, Extent, row->count);
    uint32_t at = line.begin;
    for (size_t i = 0; i < row->count; i++) {
        const SpreadEntry *entry = &row->entries[i];
        const char *text = spread->source->text;
        extents[i].left = (i ? extents[i - 1].right : 0) + text_width(text + at, entry->begin - at);
        extents[i].right = extents[i].left + text_width(text + entry->begin, entry->length);
        at = entry->begin + entry->length;
    }
    return extents;
}

// What the full rows' cells cover in each column. NULL if they are not lined up.
static Extent *column_extents(const Spread *spread, const SpreadRow *rows, size_t count, size_t width) {
    Extent *columns = NULL;
    for (const SpreadRow *row = rows; row < rows + count; row++) {
        Extent *own = row->count == width ? extents_of(spread, row) : NULL;
        columns = columns ? columns : own;
        for (size_t i = 0; own && i < width; i++) {
            columns[i].left = own[i].left < columns[i].left ? own[i].left : columns[i].left;
            columns[i].right = own[i].right > columns[i].right ? own[i].right : columns[i].right;
        }
    }
    for (size_t i = 1; columns && i < width; i++) {
        columns = columns[i].left < columns[i - 1].right ? NULL : columns;
    }
    return columns;
}

// Gives each cell the first column that it stands under. False, changing nothing, unless all have one.
static bool place_cells(Spread *spread, SpreadRow *row, const Extent *columns, size_t width) {
    const Extent *own = columns ? extents_of(spread, row) : NULL;
    uint32_t *places = NEW_ARRAY(spread->arena, uint32_t, row->count);
    uint32_t column = 0;
    for (size_t i = 0; i < row->count; i++) {
        while (own && column < width && columns[column].right <= own[i].left) {
            column++;
        }
        if (!own || column == width || columns[column].left >= own[i].right) {
            return false;
        }
        places[i] = column++;
    }
    for (size_t i = 0; i < row->count; i++) {
        SpreadEntry *entry = &row->entries[i];
        if (entry->column != places[i]) {
            entry->column = places[i];
            row->width = (uint32_t)width;
            spread_count_mend(spread, entry, NULL, entry->word->text, MEND_PLACED);
        }
    }
    return true;
}

static void align_block(Spread *spread, SpreadRow *rows, size_t count) {
    size_t width = 0;
    for (const SpreadRow *row = rows; row < rows + count; row++) {
        width = row->count > width ? row->count : width;
    }
    const Extent *columns = column_extents(spread, rows, count, width);
    bool under_full_row = false;
    for (SpreadRow *row = rows; row < rows + count; row++) {
        // A line of one cell is a title or a footnote.
        if (row->count > 1 && row->count < width && !place_cells(spread, row, columns, width) &&
            under_full_row && spread->context->warning_count < LIMIT_MESSAGES) {
            spread_warn(spread, row->entries, "layout",
                        "line its cells up under their headings, or fill the blanks",
                        "line %u has too few cells and is not lined up, so they are read from the left",
                        (unsigned)row->entries->row + 1);
        }
        under_full_row |= row->count == width;
    }
}

void spread_align_rows(Spread *spread) {
    SpreadRow *rows = spread->rows.items;
    for (size_t first = 0, next = 1; next <= spread->rows.count; next++) {
        // An empty line ends a chart, unless one follows every row.
        if (next == spread->rows.count ||
            (next > first + 1 && rows[next].after_gap && !rows[next - 1].after_gap)) {
            align_block(spread, rows + first, next - first);
            first = next;
        }
    }
}
