// Working out what the values of a chart are: numbers, truths, pairs of numbers, or the members of an enum.
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "import/chart/census.h"

static void add_meaning(Chart *chart, const char *text, const char *value) {
    if (!find_meaning(chart->meanings, text)) {
        PUSH(chart->arena, chart->meanings, (StandsFor){text, value});
    }
}

// Says what a word among numbers or truths is taken to mean.
static void assume(Chart *chart, const SpreadEntry *entry, const char *text, const char *value) {
    bool is_truth = strcmp(value, "yes") == 0 || strcmp(value, "no") == 0;
    const char *other = is_truth ? (*value == 'y' ? "no" : "yes") : strcmp(value, "0") == 0 ? "never" : "0";
    add_meaning(chart, text, value);
    spread_note(chart->spread,
                "read '%s' as %s, from cell %s on; if it means something else, say so, as in --where '%s=%s'",
                text, value, spread_cell_name(chart->spread, entry), text, other);
}

// One empty cell is a hole, which `check` must report; many are the printer's way to say "nothing".
static bool empties_mean_nothing(Chart *chart, const Census *census, const char *nothing) {
    Spread *spread = chart->spread;
    if (census->empty == 0) {
        return false;
    }
    const char *cell = spread_cell_name(spread, census->first_empty);
    if (census->empty < 3 || 9 * census->empty < census->filled) {
        spread_warn(spread, census->first_empty, "empty",
                    "fill it in, or say what an empty cell means, as in --empty 0", "cell %s is empty%s",
                    cell,
                    census->empty > 1 ? arena_format(chart->arena, ", and %zu more", census->empty - 1) : "");
        return false;
    }
    spread_warn(spread, census->first_empty, "empty",
                "if they mean something else, say so, as in --empty never",
                "%zu cells are empty, from %s on; they are read as %s", census->empty, cell, nothing);
    return true;
}

// `where` holds for the whole table, so a result with a column of its own has the value written in.
static void fill_empties(Chart *chart, Strip cells, const char *nothing) {
    if (!chart->has_named_results) {
        add_meaning(chart, "", nothing);
        return;
    }
    Word *word = spread_word(chart->spread, nothing);
    EACH (entry, cells) {
        (*entry)->word = is_filled(*entry) ? (*entry)->word : word;
    }
}

static bool is_label_elsewhere(Chart *chart, const char *text) {
    const Word *word = spread_word(chart->spread, text);
    EACH (labels, chart->enums) {
        if (chart->has_named_results && map_get_at(&(*labels)->members, word)) {
            return true;
        }
    }
    return false;
}

static void explain_words(Chart *chart, Strip cells, const Census *census, const char *nothing) {
    EACH (entry, cells) {
        const ValueFacts *facts = value_facts(chart->spread, (*entry)->word);
        if (!find_meaning(chart->meanings, (*entry)->word->text)) {
            chart_need_footnote(chart, *entry);
        }
        if (facts->stands_for && !told_meaning(chart, *entry)) {
            const char *value = facts->kind == VALUE_NOTHING ? nothing : facts->stands_for;
            const StandsFor *known = find_meaning(chart->meanings, facts->bare);
            if (!known && !is_label_elsewhere(chart, facts->bare)) {
                assume(chart, *entry, facts->bare, value);
            } else if (!known || strcmp(known->value, value) != 0) {
                spread_mend(chart->spread, *entry, arena_format(chart->arena, "%s%s", value, facts->mark),
                            MEND_SPELLING);
            }
        }
    }
    if (empties_mean_nothing(chart, census, nothing)) {
        fill_empties(chart, cells, nothing);
    }
}

static const char *read_numbers(Chart *chart, Strip cells, const Census *census) {
    double low = census->kinds[VALUE_NOTHING] || census->empty ? 0 : INFINITY;
    double high = -low;
    int64_t denominator = 1;
    EACH (entry, cells) {
        const ValueFacts *facts = meant_value(chart, *entry);
        if (facts->kind == VALUE_NUMBER) {
            low = fmin(low, facts->low);
            high = fmax(high, facts->high);
            denominator = joint_denominator(denominator, facts->denominator);
        }
    }
    const char *type = low > high ? "int" : range_type(chart->arena, floor(low), ceil(high), denominator);
    if (!type) {
        spread_warn(
            chart->spread, cells.items[0], "type", "round them, or write them as fractions such as 1/3",
            "the values are too large or too finely divided for exact numbers, so they are kept as names");
        return NULL;
    }
    explain_words(chart, cells, census, "0");
    EACH (entry, cells) {
        const ValueFacts *facts = value_facts(chart->spread, (*entry)->word);
        if (facts->kind == VALUE_NUMBER && !told_meaning(chart, *entry)) {
            spread_mend(chart->spread, *entry, facts->spelling, facts->mend);
        }
    }
    return type;
}

static void read_pairs(Chart *chart, Strip cells, const Census *census) {
    char sign = pair_sign(census);
    int32_t most[2] = {0, 0};
    EACH (entry, cells) {
        const ValueFacts *facts = value_facts(chart->spread, (*entry)->word);
        if (facts->pair_sign && !told_meaning(chart, *entry)) {
            most[0] = facts->pair[0] > most[0] ? facts->pair[0] : most[0];
            most[1] = facts->pair[1] > most[1] ? facts->pair[1] : most[1];
            if (facts->pair_has_dash || strspn(facts->bare, "0123456789/-") < strlen(facts->bare)) {
                const char *plain =
                    arena_format(chart->arena, "%d%c%d%s", facts->pair[0], sign, facts->pair[1], facts->mark);
                spread_mend(chart->spread, *entry, plain, MEND_SPELLING);
            }
        }
    }
    explain_words(chart, cells, census, "(0, 0)");
    const char *first = chart_name(chart, "", "attacker");
    const char *second = chart_name(chart, "", "defender");
    PUSH(chart->arena, chart->results, (NamedType){first, range_type(chart->arena, 0, most[0], 1)});
    PUSH(chart->arena, chart->results, (NamedType){second, range_type(chart->arena, 0, most[1], 1)});
    chart->has_named_results = true;
    chart->pattern = arena_format(chart->arena, "{%s}%c{%s}", first, sign, second);
    spread_note(chart->spread,
                "read each value as two numbers, '%s' and then '%s'; if it is one, say --result %s", first,
                second, sign == '/' ? "numbers or --result names" : "names");
}

static const char *read_labels(Chart *chart, Strip cells, const Census *census, const char *name) {
    Spread *spread = chart->spread;
    bool fills_empties = empties_mean_nothing(chart, census, "the result 'blank'");
    Strip labelled = {NEW_ARRAY(chart->arena, SpreadEntry *, cells.count), 0};
    EACH (entry, cells) {
        const StandsFor *told = told_meaning(chart, *entry);
        const char *stand_in = told ? told->value : !is_filled(*entry) && fills_empties ? "blank" : NULL;
        SpreadEntry *shown = *entry;
        if (stand_in) {
            shown = NEW(chart->arena, SpreadEntry);
            *shown = **entry;
            shown->word = spread_word(spread, stand_in);
        }
        if (is_filled(shown) && strcmp(shown->word->text, "never") != 0) {
            labelled.items[labelled.count++] = shown;
        }
    }
    if (fills_empties) {
        fill_empties(chart, cells, "blank");
    }
    const SpreadEntry *odd = census->first_label;
    if (odd && spread->request->result == READ_AUTO &&
        census->kinds[VALUE_NUMBER] >=
            (census->kinds[VALUE_LABEL] == 1 ? 2 : 4) * census->kinds[VALUE_LABEL]) {
        const char *text = spread_shown(spread, odd->word->text);
        spread_warn(
            spread, odd, "type",
            arena_format(chart->arena,
                         "if it is a slip, mend it; if it stands for a number, say so, as in --where '%s=0'",
                         text),
            "'%s' in cell %s is no number, so all the values are read as names", text,
            spread_cell_name(spread, odd));
    }
    return chart_enum(chart, labelled, name);
}

// A value has no neighbours to tell 1/2 from 2-1, so its date can't be mended.
static void refuse_dates(Chart *chart, Strip cells, const Census *census) {
    Spread *spread = chart->spread;
    char sign = census->pairs[1] ? '-' : '/';
    size_t found = 0;
    for (size_t i = 0; i < cells.count && spread->request->result != READ_NAMES && found <= LIMIT_MESSAGES;
         i++) {
        const SpreadEntry *entry = cells.items[i];
        DateParts date;
        if (!entry->literal && date_read(entry->word->text, &date) && !told_meaning(chart, entry)) {
            const char *likely = date.is_time
                                     ? arena_format(chart->arena, "'%d:%d'", date.first, date.second)
                                     : arena_format(chart->arena, "'%d%c%d' or '%d-%d'", date.first, sign,
                                                    date.second, sign == '/' ? date.first : date.second,
                                                    sign == '/' ? date.second : date.first);
            spread_fail(spread, entry, "date",
                        found++ ? NULL
                                : "type it again with ' in front, which keeps it as text; if dates are "
                                  "meant, say --result names",
                        "the spreadsheet has turned cell %s into the %s '%s'; the likely original is %s",
                        spread_cell_name(spread, entry), date.is_time ? "time" : "date", entry->word->text,
                        likely);
        }
    }
}

static const char *read_type(Chart *chart, Strip cells, const Census *census, const char *name) {
    ReadAs as = chart->spread->request->result;
    refuse_dates(chart, cells, census);
    if (as == READ_AUTO && all_truths(census)) {
        explain_words(chart, cells, census, "no");
        return "bool";
    }
    bool has_no_values = census->kinds[VALUE_NEVER] == census->filled;
    const char *type = as == READ_NUMBERS || has_no_values || (as == READ_AUTO && seem_numbers(census))
                           ? read_numbers(chart, cells, census)
                           : NULL;
    return type ? type : read_labels(chart, cells, census, name);
}

static void read_result_columns(Chart *chart) {
    Buffer list = {.arena = chart->arena};
    size_t count = chart->width - chart->key_columns;
    if (count > LIMIT_PARAMETERS) {
        spread_fail(chart->spread, NULL, "limit", "leave out --columns results",
                    "a table has at most %d results", LIMIT_PARAMETERS);
    }
    for (size_t i = 0; i < count && !chart->spread->failed; i++) {
        const char *name = chart_name(chart, chart->rows[0][chart->key_columns + i].word->text, "result");
        PUSH(chart->arena, chart->results, (NamedType){name, NULL});
    }
    // Columns of names go first, so that the others know which words are labels.
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < chart->results.count && !chart->spread->failed; i++) {
            NamedType *result = &chart->results.items[i];
            Strip cells = chart_column(chart, chart->key_columns + i, chart->heading_rows);
            Census census = take_census(chart, cells);
            if (!result->type && (round || !(seem_numbers(&census) || all_truths(&census)))) {
                result->type = read_type(chart, cells, &census, result->name);
            }
        }
    }
    for (size_t i = 0; i < count && !chart->spread->failed; i++) {
        buffer_separate(&list, i, count, "and");
        buffer_format(&list, "'%s' (%s)", chart->results.items[i].name, chart->results.items[i].type);
    }
    spread_note(chart->spread, "read the columns as the results %s%s", buffer_text(&list),
                chart->spread->request->columns.count ? ""
                                                      : "; if they are all of one kind, say --columns names");
}

void chart_read_results(Chart *chart) {
    Spread *spread = chart->spread;
    ReadAs as = spread->request->result;
    EACH (told, spread->request->meanings) {
        bool is_label =
            value_facts(spread, spread_word(spread, told->value))->kind == VALUE_LABEL && *told->value != '(';
        add_meaning(chart, told->text,
                    is_label ? import_name(chart->arena, told->value, "result") : told->value);
    }
    if (chart->has_named_results) {
        read_result_columns(chart);
        return;
    }
    Strip cells = {NEW_ARRAY(chart->arena, SpreadEntry *, chart->height * chart->width), 0};
    for (size_t row = chart->heading_rows; row < chart->height; row++) {
        for (size_t column = chart->key_columns; column < chart->width; column++) {
            cells.items[cells.count++] = &chart->rows[row][column];
        }
    }
    Census census = take_census(chart, cells);
    if (pair_sign(&census) && (as == READ_PAIRS || (as == READ_AUTO && !seem_numbers(&census) &&
                                                    (census.pairs[0] || census.ranges < census.pairs[1])))) {
        read_pairs(chart, cells, &census);
        return;
    }
    if (as == READ_PAIRS) {
        spread_fail(spread, NULL, "setting", NULL,
                    "--result pairs wants two numbers in each value, as in 1/2 or 0-3");
        return;
    }
    const char *caption = chart->column_axes.count == 0 ? chart->rows[0][chart->key_columns].word->text
                          : !chart->has_row_axis        ? chart->rows[chart->heading_rows][0].word->text
                                                        : "";
    const char *type = read_type(chart, cells, &census, chart_name(chart, caption, "result"));
    PUSH(chart->arena, chart->results, (NamedType){NULL, type});
    bool is_enum = !strstr(type, "..") && strcmp(type, "bool") != 0 && strcmp(type, "int") != 0;
    const char *doubt = as != READ_AUTO ? ""
                        : is_enum && all_numbers(&census)
                            ? "; if they are numbers or dice, say --result numbers"
                        : pair_sign(&census) ? "; if each is two results, say --result pairs"
                                             : "";
    spread_note(spread, "read the values as %s%s%s",
                is_enum                     ? "the names of the enum "
                : strcmp(type, "bool") == 0 ? ""
                                            : "the numbers ",
                strcmp(type, "bool") == 0 ? "yes or no" : type, doubt);
}
