// An answered question laid out for people, as small tables. Text, Markdown and charts all draw these.
#ifndef ODDS_FORMAT_PANELS_H
#define ODDS_FORMAT_PANELS_H

#include <string.h>

#include "odds/format.h"

typedef struct {
    const char *text; // may be ""
    double size;      // for a bar or a shade; NAN if it has none
} Figure;

typedef struct {
    const char *label;
    LIST(Figure) figures; // by column
    Interval interval;    // of an estimate in the first column; otherwise empty
} PanelRow;

typedef enum {
    PANEL_BARS,  // the first column has a bar
    PANEL_SHADES // every figure has a shade
} PanelKind;

// It may have no rows, only notes.
typedef struct {
    PanelKind kind;
    const char *title;  // may be NULL
    const char *corner; // over the labels
    const char *across; // what the columns are values of; may be NULL
    TextList columns;
    LIST(PanelRow) rows;
    double full; // the size of a whole bar, or of the deepest shade
    TextList notes;
} Panel;
typedef LIST(Panel *) PanelList;

PanelList odds_panels(Arena *arena, const Odds *odds, bool every_outcome);

// "[9.1] sinking: How often does she sink?"; NULL for code, which has no name.
const char *odds_heading(Arena *arena, const Odds *odds);

// ---- Shared by answer_panels.c and grid_panels.c

enum { LONGEST_LABEL = 72 };

// The ways in which a case can miss the reports.
enum { LOSS_REFUSED, LOSS_FAULT, LOSS_ENDLESS, LOSS_COUNT };
extern const char *const LOSS_NAMES[LOSS_COUNT];

static inline Rational loss_chance(const OddsAnswer *answer, size_t loss) {
    return loss == LOSS_REFUSED ? answer->refused : loss == LOSS_FAULT ? answer->fault : answer->endless;
}

Panel *add_panel(Arena *arena, PanelList *panels, PanelKind kind, const char *title, const char *corner);
PanelRow *panel_row(Arena *arena, Panel *panel, const char *label);
void row_words(Arena *arena, PanelRow *row, const char *text);
void row_percent(Arena *arena, PanelRow *row, Rational chance);
void row_mean(Arena *arena, PanelRow *row, const ReportOdds *report);

// The chance as a percentage, then exactly or with its interval: two columns, and their headings.
void row_chance(Arena *arena, PanelRow *row, const OddsAnswer *answer, Rational chance);
void panel_chance_columns(Arena *arena, Panel *panel, const char *first, const OddsAnswer *answer);

static inline bool is_called_mean(const ReportOdds *report) {
    return report->mean_only && strchr(report->name, '(');
}

// Its fraction or its interval; "" if that would add nothing.
const char *mean_in_detail(Arena *arena, const OddsAnswer *answer, const ReportOdds *report);
const char *spread_text(Arena *arena, const ReportOdds *report);
const char *outcome_label(Arena *arena, const Outcome *outcome);

// One report of one answer in full. `title` may be NULL.
void add_report_panel(Arena *arena, PanelList *panels, const OddsAnswer *answer, const ReportOdds *report,
                      const char *title, bool every_outcome);

// All reports of a question with several answers.
void add_grid_panels(Arena *arena, PanelList *panels, const Odds *odds);

#endif
