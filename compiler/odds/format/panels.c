// The parts that all panels are made of, and the notes under a question.
#include "odds/format/panels.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

enum { MOST_REASONS = 8 };

const char *const LOSS_NAMES[LOSS_COUNT] = {"refused", "fault", "endless"};

const char *odds_heading(Arena *arena, const Odds *odds) {
    if (!*odds->name) {
        return NULL;
    }
    const char *number = odds->case_number ? arena_format(arena, "[%s] ", odds->case_number) : "";
    return arena_format(arena, "%s%s%s%s", number, odds->name, odds->title ? ": " : "",
                        odds->title ? odds->title : "");
}

Panel *add_panel(Arena *arena, PanelList *panels, PanelKind kind, const char *title, const char *corner) {
    Panel *panel = NEW(arena, Panel);
    *panel = (Panel){.kind = kind, .title = title, .corner = text_clip(arena, corner, LONGEST_LABEL)};
    PUSH(arena, *panels, panel);
    return panel;
}

PanelRow *panel_row(Arena *arena, Panel *panel, const char *label) {
    size_t columns = panel->columns.count;
    PanelRow row = {.label = text_clip(arena, label, LONGEST_LABEL),
                    .figures = {NEW_ARRAY(arena, Figure, columns), 0, columns}};
    PUSH(arena, panel->rows, row);
    return &LAST(panel->rows);
}

void row_words(Arena *arena, PanelRow *row, const char *text) {
    PUSH(arena, row->figures, (Figure){text, NAN});
}

void row_percent(Arena *arena, PanelRow *row, Rational chance) {
    Figure figure = {percent_text(arena, chance), mpq_get_d(chance)};
    PUSH(arena, row->figures, figure);
}

void row_mean(Arena *arena, PanelRow *row, const ReportOdds *report) {
    double mean = report->mean ? mpq_get_d(report->mean) : NAN;
    Figure figure = {report->mean ? decimal_text(arena, mean) : "none", mean};
    PUSH(arena, row->figures, figure);
}

void panel_chance_columns(Arena *arena, Panel *panel, const char *first, const OddsAnswer *answer) {
    PUSH(arena, panel->columns, first);
    PUSH(arena, panel->columns, answer->cases ? "95% interval" : "exactly");
}

void row_chance(Arena *arena, PanelRow *row, const OddsAnswer *answer, Rational chance) {
    row_percent(arena, row, chance);
    if (answer->cases) {
        row->interval = chance_interval(answer, chance);
        // Rounded outward, so that a narrow interval near an end does not read as a certainty.
        row_words(arena, row,
                  arena_format(arena, "%.2f to %.2f%%", floor(10000 * row->interval.low) / 100,
                               ceil(10000 * row->interval.high) / 100));
    } else {
        row_words(arena, row, fraction_if_short(arena, chance));
    }
}

const char *mean_in_detail(Arena *arena, const OddsAnswer *answer, const ReportOdds *report) {
    Interval interval;
    if (answer->cases && mean_interval(answer, report, &interval)) {
        return arena_format(arena, "%s to %s", decimal_text(arena, interval.low),
                            decimal_text(arena, interval.high));
    }
    bool is_whole = !report->mean || mpz_cmp_ui(mpq_denref(report->mean), 1) == 0;
    return answer->cases || is_whole ? "" : fraction_if_short(arena, report->mean);
}

const char *spread_text(Arena *arena, const ReportOdds *report) {
    return report->variance && !report->mean_only ? decimal_text(arena, sqrt(mpq_get_d(report->variance)))
                                                  : "";
}

const char *outcome_label(Arena *arena, const Outcome *outcome) {
    if (!outcome->label || !*outcome->label ||
        strcmp(text_loosen(arena, outcome->label), text_loosen(arena, outcome->text)) == 0) {
        return outcome->text;
    }
    return arena_format(arena, "%s (%s)", outcome->text, outcome->label);
}

// A column that is empty throughout says nothing.
static void drop_empty_columns(Panel *panel) {
    for (size_t column = panel->columns.count; column-- > 1 && panel->kind == PANEL_BARS;) {
        bool is_empty = true;
        EACH (row, panel->rows) {
            is_empty &= !*row->figures.items[column].text;
        }
        if (!is_empty) {
            continue;
        }
        size_t after = --panel->columns.count - column;
        memmove(panel->columns.items + column, panel->columns.items + column + 1, after * sizeof(char *));
        EACH (row, panel->rows) {
            memmove(row->figures.items + column, row->figures.items + column + 1, after * sizeof(Figure));
            row->figures.count--;
        }
    }
}

static void find_full_size(Panel *panel) {
    EACH (row, panel->rows) {
        size_t count = panel->kind == PANEL_BARS ? 1 : row->figures.count;
        panel->full = fmax(panel->full, row->interval.high);
        for (size_t i = 0; i < count; i++) {
            panel->full = fmax(panel->full, fabs(row->figures.items[i].size));
        }
    }
    panel->full = panel->full > 0 ? panel->full : 1;
}

static void add_reasons(Arena *arena, Panel *notes, const Odds *odds) {
    Map seen = {0};
    size_t count = 0;
    EACH (answer, odds->answers) {
        EACH (mishap, answer->mishaps) {
            // Not by source, since each value of an option in a grid has read the file anew.
            uint32_t place[] = {mishap->span.begin, mishap->span.end, mishap->is_fault};
            void **slot = map_slot(arena, &seen, place, sizeof place);
            if (*slot || ++count > MOST_REASONS) {
                *slot = mishap;
                continue;
            }
            *slot = mishap;
            Buffer note = {.arena = arena};
            buffer_format(&note, "%s in %s of cases", mishap->is_fault ? "A fault" : "Refused",
                          percent_text(arena, mishap->chance));
            if (odds->answers.count > 1) {
                buffer_format(&note, " with %s", answer_arguments(arena, odds, answer));
            }
            if (mishap->case_number) {
                buffer_format(&note, " [%s]", mishap->case_number);
            }
            buffer_format(&note, ": %s", text_clip(arena, mishap->text, 400));
            PUSH(arena, notes->notes, buffer_text(&note));
        }
    }
    if (count > MOST_REASONS) {
        PUSH(arena, notes->notes, arena_format(arena, "Other reasons: %zu.", count - MOST_REASONS));
    }
}

static void add_notes(Arena *arena, PanelList *panels, const Odds *odds) {
    Panel *notes = add_panel(arena, panels, PANEL_BARS, NULL, "");
    const OddsAnswer *first = odds->answers.items;
    add_reasons(arena, notes, odds);
    if (odds->answers.count == 1 && mpq_cmp_ui(first->given, 1, 1) != 0) {
        PUSH(
            arena, notes->notes,
            arena_format(arena, "Of the %s of cases that 'given' keeps.", percent_text(arena, first->given)));
    }
    if (odds->samples) {
        PUSH(arena, notes->notes,
             arena_format(arena, "Estimated from %" PRIu64 " sample%s%s, with --seed %" PRIu64 ".",
                          odds->samples, odds->samples == 1 ? "" : "s",
                          odds->answers.count > 1 ? " an answer" : "", odds->seed));
    }
    panels->count -= notes->notes.count == 0;
}

PanelList odds_panels(Arena *arena, const Odds *odds, bool every_outcome) {
    PanelList panels = {0};
    if (odds->answers.count > 1 && !every_outcome) {
        add_grid_panels(arena, &panels, odds);
    } else {
        EACH (answer, odds->answers) {
            const char *title = answer->arguments.count ? answer_arguments(arena, odds, answer) : NULL;
            EACH (report, answer->reports) {
                add_report_panel(arena, &panels, answer, report, title, every_outcome);
                title = NULL;
            }
        }
    }
    EACH (panel, panels) {
        drop_empty_columns(*panel);
        find_full_size(*panel);
    }
    add_notes(arena, &panels, odds);
    return panels;
}
