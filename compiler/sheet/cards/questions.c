// A question's odds as charts: the panels that `houserule odds` prints, in the words of the aid.
#include <math.h>
#include <string.h>

#include "base/arithmetic.h"
#include "odds/format/panels.h"
#include "sheet/author.h"

enum { MOST_ANSWERS = 2500, MOST_BARS = 24, LONGEST_CORNER = 24, PICTURE_BREADTH = 560 };

static const char *report_title(Author *author, const Rule *question, const Report *report) {
    Arena *arena = author->arena;
    if (question->index >= author->rule_count) {
        return question->parameters.count ? "the result" : "Result";
    }
    bool is_named = !strpbrk(report->name, " ([.<>=+-*/");
    bool is_test = report->value->type.kind == TYPE_TRUTH && report->value->kind != EXPR_FIELD;
    Prose words = is_named ? phrase(author, "%s", spoken_name(arena, report->name))
                           : phrase(author, is_test ? "%t" : "%e", report->value);
    // The chart gives the chances.
    Prose title = {0};
    EACH (item, words) {
        prose_add(arena, &title, STYLE_PLAIN, item->style == STYLE_CHANCE ? "" : item->text);
    }
    return question->parameters.count ? prose_text(arena, title)
                                      : capitalized(arena, prose_text(arena, title));
}

static void reword_report(Arena *arena, ReportOdds *report, const Type *type) {
    const Outcome *outcomes = report->outcomes.items;
    report->outcomes.items = NEW_ARRAY(arena, Outcome, report->outcomes.count);
    for (size_t i = 0; i < report->outcomes.count; i++) {
        const char *text = spoken_value(arena, type, outcomes[i].value);
        report->outcomes.items[i] = (Outcome){outcomes[i].value, text, NULL, outcomes[i].chance};
    }
}

// A copy with labels for names, and words for code.
static const Odds *reworded(Author *author, const Rule *question, const Odds *odds) {
    Arena *arena = author->arena;
    Odds *copy = NEW(arena, Odds);
    *copy = *odds;
    copy->parameters = (TextList){0};
    EACH (parameter, odds->parameters) {
        PUSH(arena, copy->parameters, spoken_name(arena, *parameter));
    }
    TextList titles = {0};
    EACH (report, question->reports) {
        const char *title = report_title(author, question, report);
        PUSH(arena, titles, title);
    }
    copy->answers.items = NEW_ARRAY(arena, OddsAnswer, odds->answers.count);
    for (size_t i = 0; i < odds->answers.count; i++) {
        const OddsAnswer *source = &odds->answers.items[i];
        OddsAnswer *answer = &copy->answers.items[i];
        *answer = *source;
        answer->arguments = (TextList){0};
        EACH (argument, source->arguments) {
            PUSH(arena, answer->arguments, spoken_name(arena, *argument));
        }
        answer->reports.items = NEW_ARRAY(arena, ReportOdds, titles.count);
        for (size_t j = 0; j < titles.count; j++) {
            answer->reports.items[j] = source->reports.items[j];
            answer->reports.items[j].name = titles.items[j];
            reword_report(arena, &answer->reports.items[j], &question->reports.items[j].value->type);
        }
    }
    return copy;
}

// Bars show chances on the same scale throughout the aid, unless all of a chart's would be stubs.
static double full_size(const Panel *panel) {
    const double stub = 0.25;
    bool of_chances = panel->kind == PANEL_BARS && strcmp(panel->columns.items[0], "chance") == 0;
    return of_chances && panel->full >= stub ? 1 : panel->full;
}

static Chart *panel_chart(Author *author, const Panel *panel) {
    Arena *arena = author->arena;
    Chart *chart = chart_new(arena, 1, 1, panel->rows.count, panel->columns.count);
    bool has_bars = panel->kind == PANEL_BARS;
    chart->plain = false;
    chart->across = panel->across;
    chart_at(chart, 0, 0)->text = capitalized(arena, panel->corner);
    for (size_t column = 0; column < panel->columns.count; column++) {
        const char *heading = panel->columns.items[column];
        chart_at(chart, 0, column + 1)->text = has_bars ? capitalized(arena, heading) : heading;
    }
    for (size_t row = 0; row < panel->rows.count; row++) {
        const PanelRow *source = &panel->rows.items[row];
        chart_at(chart, row + 1, 0)->text = source->label;
        for (size_t column = 0; column < source->figures.count; column++) {
            const Figure *figure = &source->figures.items[column];
            ChartCell *cell = chart_value(chart, row, column);
            cell->text = figure->text;
            if (!isnan(figure->size) && (column == 0 || !has_bars)) {
                cell->paint = has_bars ? PAINT_BAR : PAINT_SHADE;
                cell->amount =
                    (uint8_t)lround((has_bars ? 100 : 75) * fmin(fabs(figure->size) / full_size(panel), 1));
            }
        }
    }
    return chart;
}

// Too many bars for a table are drawn as columns.
static void add_picture(Author *author, Card *card, const Odds *odds) {
    Buffer html = {.arena = author->arena};
    Buffer markdown = {.arena = author->arena};
    Odds untitled = *odds;
    untitled.name = "";
    odds_chart(&html, odds);
    odds_markdown(&markdown, &untitled, (OddsStyle){0});
    PUSH(author->arena, card->parts,
         (Part){.kind = PART_PICTURE,
                .html = buffer_text(&html),
                .markdown = buffer_text(&markdown),
                .breadth = PICTURE_BREADTH});
}

// A certain outcome is a sentence, and a name too long for a chart's corner stands over the chart.
static void shorten(Arena *arena, Panel *panel, const OddsAnswer *answer, const ReportOdds *report) {
    if (panel->rows.count == 1 && report->outcomes.count == 1 && !answer->cases) {
        panel->notes = (TextList){0};
        PUSH(arena, panel->notes,
             arena_format(arena, "%s: always %s", report->name, panel->rows.items[0].label));
        panel->rows.count = 0;
    } else if (panel->rows.count && strlen(report->name) > LONGEST_CORNER) {
        panel->title = report->name;
        panel->corner = "Result";
    }
}

// Tests that follow each other share one chart, with a bar each for "yes".
static PanelList gather_tests(Arena *arena, PanelList panels, const OddsAnswer *answer) {
    PanelList gathered = {0};
    Panel *tests = NULL;
    for (size_t i = 0; i < panels.count; i++) {
        const Panel *panel = panels.items[i];
        if (i < answer->reports.count && answer->reports.items[i].kind != TYPE_TRUTH) {
            shorten(arena, panels.items[i], answer, &answer->reports.items[i]);
        }
        if (i >= answer->reports.count || answer->reports.items[i].kind != TYPE_TRUTH ||
            panel->rows.count != 2) {
            tests = NULL;
            PUSH(arena, gathered, panels.items[i]);
            continue;
        }
        if (!tests || tests->columns.count != panel->columns.count) {
            tests = add_panel(arena, &gathered, PANEL_BARS, NULL, "Outcome");
            tests->columns = panel->columns;
            tests->full = 1;
        }
        PanelRow yes = panel->rows.items[0];
        yes.label = strcmp(panel->corner, "Result") == 0 ? yes.label : answer->reports.items[i].name;
        PUSH(arena, tests->rows, yes);
    }
    return gathered;
}

void add_odds(Author *author, Card *card, const Rule *question, const Odds *odds) {
    odds = reworded(author, question, odds);
    PanelList panels = odds_panels(author->arena, odds, false);
    EACH (panel, panels) {
        if ((*panel)->kind == PANEL_BARS && (*panel)->rows.count > MOST_BARS && odds->answers.count == 1) {
            add_picture(author, card, odds);
            return;
        }
    }
    panels = odds->answers.count == 1 ? gather_tests(author->arena, panels, odds->answers.items) : panels;
    EACH (item, panels) {
        const Panel *panel = *item;
        if (panel->title) {
            add_words(author, card, PART_CAPTION, phrase(author, "%s", panel->title));
        }
        if (panel->rows.count) {
            add_chart(author, card, panel_chart(author, panel));
        }
        EACH (note, panel->notes) {
            add_words(author, card, panel->rows.count || !*panel->corner ? PART_NOTE : PART_TEXT,
                      sentence(author, phrase(author, "%s", *note)));
        }
    }
}

void add_question_card(Author *author, const Rule *question) {
    Card *card = begin_rule_card(author, SECTION_ODDS, question);
    int64_t answers = 1;
    EACH (parameter, question->parameters) {
        answers = smaller(answers * values_size((*parameter)->type.values), MOST_ANSWERS + 1);
    }
    const Odds *odds = answers <= MOST_ANSWERS ? answer_question(author, question, false) : NULL;
    if (odds && odds->status == ODDS_ANSWERED) {
        add_odds(author, card, question, odds);
    } else {
        const char *reason = answers > MOST_ANSWERS                    ? "there are too many to print"
                             : !odds || odds->status == ODDS_TOO_LARGE ? "they take too long to work out"
                                                                       : odds->failure;
        add_omission(author, card, question, "odds", reason);
    }
    add_rulings(author, card, &question->preamble);
    author->at = NULL;
}
