// A diff as an errata sheet: the lines that text, Markdown and HTML all show, in no one format.
#ifndef DIFF_FORMAT_ERRATA_H
#define DIFF_FORMAT_ERRATA_H

#include "chart/chart.h"
#include "diff/format.h"

typedef enum { TONE_PLAIN, TONE_OLD, TONE_NEW, TONE_QUIET, TONE_ALARM } Tone;

// The text is the user's own, not yet escaped.
typedef struct {
    Tone tone;
    bool is_code;
    const char *text;
} Scrap;

typedef enum {
    LINE_TITLE,
    LINE_SUMMARY,
    LINE_SECTION,
    LINE_HEADING, // with `case_number`
    LINE_ITEM,
    LINE_SUBITEM,
    LINE_SOURCE, // one scrap, of several lines
    LINE_CHART,  // `difference` is a table that is new or has changed cells
} LineKind;

typedef struct {
    LineKind kind;
    LIST(Scrap) scraps;
    const char *case_number; // may be NULL
    const Difference *difference;
    bool is_listed; // the chart's changes are told in items as well
} Line;

typedef struct {
    Arena *arena;
    const Diff *diff;
    DiffStyle style;
    LIST(Line) lines;
} Errata;

Errata errata_of(Arena *arena, const Diff *diff, DiffStyle style);

// One version of a table with its changed cells marked. With `tell_old` they read "17 → 13". Of a long table,
// only the rows with marks are kept.
Chart *marked_chart(Arena *arena, const Difference *difference, int side, bool tell_old, bool all_rows);

// ---- For the files that make the lines

Line *start_line(Errata *errata, LineKind kind);
void add_scrap(Errata *errata, Tone tone, bool is_code, const char *text);
void add_phrase(Errata *errata, Tone tone, const char *format, ...) PRINTF_LIKE(3);
void add_old_and_new(Errata *errata, const char *before, const char *after, bool is_code);
void add_chances(Errata *errata, const Rational chance[2], bool with_percent);

// For the head of a chance, where a label such as "-" would be lost.
const char *outcome_text(Naming outcome);

// How many of `count` things to show, and the line that says how many that left out.
size_t shown_of(const Errata *errata, size_t count, size_t most);
void add_left_out(Errata *errata, LineKind kind, size_t count, const char *what);

void add_route_lines(Errata *errata);
void add_odds_lines(Errata *errata);

#endif
