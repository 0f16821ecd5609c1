// The chart that was found among a file's cells, and the stages that work out what it means.
#ifndef IMPORT_CHART_CHART_H
#define IMPORT_CHART_CHART_H

#include "import/cells/facts.h"

// An enum in the making.
typedef struct {
    const char *name;
    LIST(const Word *) labels;
    Map members; // a name for each label, once they are all known
} Labels;

// An axis, or a result.
typedef struct {
    const char *name, *type;
} NamedType;
typedef LIST(NamedType) NamedTypes;

// Cells that run down a column or along a row.
typedef struct {
    SpreadEntry **items;
    size_t count;
} Strip;

typedef struct {
    Spread *spread;
    Arena *arena;

    // ---- What chart_find leaves
    SpreadEntry **rows; // every cell is there, if only as an empty one
    size_t height, width;
    const char *title;                        // may be NULL
    const char *row_caption, *column_caption; // that stood outside the headings; may be NULL
    TextList above, below;                    // other text, which is kept as comments
    TextList footnotes;                       // each starts with its mark

    // ---- What chart_arrange leaves. Headings and keys are then filled in where they repeat.
    size_t heading_rows, key_columns;
    bool has_row_axis;

    // ---- What chart_read_axes and chart_read_results leave
    NamedTypes row_axes, column_axes, results;
    bool has_named_results;
    const char *pattern; // for `cells`; may be NULL
    StandsForList meanings;
    LIST(Labels *) enums;
    Map names, type_names; // that are taken
} Chart;

// The stages, in order. Each may set `spread->failed`.
void chart_find(Chart *chart);
void chart_arrange(Chart *chart);
void chart_read_axes(Chart *chart);
void chart_read_results(Chart *chart);
void chart_write(Chart *chart, const char *name, Buffer *out);

// In place of all of them, for a file that export_table_csv wrote with the table's declaration. Returns
// whether the pack stands alone, without a `use`.
bool write_declared(Spread *spread, Buffer *out);

// ---- Parts of chart_arrange

void chart_align_short_headings(Chart *chart);
void chart_drop_repeats(Chart *chart);
void chart_drop_unheaded_columns(Chart *chart);
void chart_fill_merges(Chart *chart);
void chart_fill_headings(Chart *chart);

// ---- The grid

Strip chart_row(const Chart *chart, size_t row, size_t from_column);
Strip chart_column(const Chart *chart, size_t column, size_t from_row);

// Each takes a flag for every row or column.
void chart_drop_rows(Chart *chart, const bool *dropped);
void chart_drop_columns(Chart *chart, const bool *dropped);
void chart_drop_row(Chart *chart, size_t row);
void chart_drop_column(Chart *chart, size_t column);

size_t count_filled(Strip strip);

// Whether at least two in three of the filled cells look like keys of numbers or odds.
bool mostly_keys(const Chart *chart, Strip strip);

// The filled cells as one line of text.
const char *strip_text(Arena *arena, Strip strip, const char *between);

bool has_footnote(const Chart *chart, const char *mark);

// In any case. `words` has each between spaces.
bool is_one_of(const Chart *chart, const char *text, const char *words);

// Whether a caption speaks of dice, or of odds.
bool names_dice(const Chart *chart, const char *caption);
bool names_odds(const Chart *chart, const char *caption);

// ---- Keys

// Puts back the ranges or odds that a spreadsheet turned into dates, with a warning for each.
void mend_dates(Chart *chart, Strip keys, ReadAs as);

// How the keys lie, read as numbers.
typedef struct {
    size_t count; // of different keys that are numbers
    double low, high;
    int64_t denominator;
    size_t gaps, overlaps;
    bool all_points;
} Cover;

Cover cover_of(const Chart *chart, Strip keys);

// "1..6", "0..", "int" or "0..3 by 1/2". NULL if the numbers are too large or too fine for the language.
const char *range_type(Arena *arena, double low, double high, int64_t denominator);

// Whether the columns under the headings are results of different kinds.
bool columns_are_results(const Chart *chart);

// ---- Names

// A name for an axis or a result from the first words of its caption, unlike any other.
const char *chart_name(Chart *chart, const char *caption, const char *otherwise);

// An enum with a member for each different cell of the strip, or an earlier one that has the same labels.
// Cells that could not stand in a table are replaced by their member's name.
const char *chart_enum(Chart *chart, Strip cells, const char *name);

// Gives a footnote to a mark that has none, as the language wants.
void chart_need_footnote(Chart *chart, const SpreadEntry *entry);

// ---- Writing

// A cell of a table's line, with the bar after it.
void write_cell(Spread *spread, Buffer *out, const SpreadEntry *entry);
void write_rule_line(Buffer *out, size_t width);

// Each member is its name, and perhaps its label in quotes.
void write_enum(Buffer *out, const char *name, TextList members);

#endif
