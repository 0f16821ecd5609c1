// Looking along the rows and columns of a chart, and taking some out.
#include "import/chart/chart.h"

#include <string.h>

Strip chart_row(const Chart *chart, size_t row, size_t from_column) {
    Strip strip = {NEW_ARRAY(chart->arena, SpreadEntry *, chart->width), 0};
    for (size_t column = from_column; column < chart->width; column++) {
        strip.items[strip.count++] = &chart->rows[row][column];
    }
    return strip;
}

Strip chart_column(const Chart *chart, size_t column, size_t from_row) {
    Strip strip = {NEW_ARRAY(chart->arena, SpreadEntry *, chart->height), 0};
    for (size_t row = from_row; row < chart->height; row++) {
        strip.items[strip.count++] = &chart->rows[row][column];
    }
    return strip;
}

void chart_drop_rows(Chart *chart, const bool *dropped) {
    size_t kept = 0;
    for (size_t row = 0; row < chart->height; row++) {
        if (!dropped[row]) {
            chart->rows[kept++] = chart->rows[row];
        }
    }
    chart->height = kept;
}

void chart_drop_columns(Chart *chart, const bool *dropped) {
    size_t kept = 0;
    for (size_t row = 0; row < chart->height; row++) {
        kept = 0;
        for (size_t column = 0; column < chart->width; column++) {
            if (!dropped[column]) {
                chart->rows[row][kept++] = chart->rows[row][column];
            }
        }
    }
    chart->width = kept;
}

void chart_drop_row(Chart *chart, size_t row) {
    bool *dropped = NEW_ARRAY(chart->arena, bool, chart->height);
    dropped[row] = true;
    chart_drop_rows(chart, dropped);
}

void chart_drop_column(Chart *chart, size_t column) {
    bool *dropped = NEW_ARRAY(chart->arena, bool, chart->width);
    dropped[column] = true;
    chart_drop_columns(chart, dropped);
}

size_t count_filled(Strip strip) {
    size_t count = 0;
    EACH (entry, strip) {
        count += is_filled(*entry);
    }
    return count;
}

bool mostly_keys(const Chart *chart, Strip strip) {
    size_t keys = 0;
    size_t others = 0;
    EACH (entry, strip) {
        if (looks_like_key(chart->spread, (*entry)->word)) {
            keys++;
        } else {
            others += is_filled(*entry) && !(*entry)->word->key->is_wild;
        }
    }
    return keys > 0 && keys >= 2 * others;
}

const char *strip_text(Arena *arena, Strip strip, const char *between) {
    Buffer out = {.arena = arena};
    EACH (entry, strip) {
        buffer_add(&out, out.length && is_filled(*entry) ? between : "");
        buffer_add(&out, (*entry)->word->text);
    }
    return buffer_text(&out);
}

bool has_footnote(const Chart *chart, const char *mark) {
    EACH (footnote, chart->footnotes) {
        if (strcmp(opening_mark(*footnote), mark) == 0) {
            return true;
        }
    }
    return false;
}

void chart_need_footnote(Chart *chart, const SpreadEntry *entry) {
    const char *mark = closing_mark(entry->word->text);
    if (*mark && !has_footnote(chart, mark)) {
        Spread *spread = chart->spread;
        spread_warn(spread, entry, "footnote",
                    "the table has a stand-in for it: write the footnote there, or take the marks off",
                    "'%s' in cell %s has the mark %s, but the chart has no such footnote",
                    spread_shown(spread, entry->word->text), spread_cell_name(spread, entry), mark);
        PUSH(chart->arena, chart->footnotes,
             arena_format(chart->arena, "%s The chart does not explain this mark.", mark));
    }
}

static bool has_word(const Chart *chart, const char *caption, const char *words, bool or_dice) {
    static const char PARTING[] = " ()[],.:/\\+-";
    const char *at = caption && may_be_notation(caption) ? plain_signs(chart->arena, caption) : "";
    for (at += strspn(at, PARTING); *at; at += strspn(at, PARTING)) {
        const char *word = arena_text(chart->arena, at, strcspn(at, PARTING));
        Interval totals;
        if (is_one_of(chart, word, words) || (or_dice && dice_totals(chart->spread, word, &totals))) {
            return true;
        }
        at += strlen(word);
    }
    return false;
}

bool names_dice(const Chart *chart, const char *caption) {
    return has_word(chart, caption, " die dice roll rolls dieroll dr throw würfel wurf dé dés dado dados ",
                    true);
}

bool is_one_of(const Chart *chart, const char *text, const char *words) {
    return may_be_notation(text) &&
           strstr(words, arena_format(chart->arena, " %s ", plain_signs(chart->arena, text)));
}

bool names_odds(const Chart *chart, const char *caption) {
    return has_word(chart, caption, " odds ratio ratios ", false);
}
