// The chances on a table that is rolled on: of each row of a list, or of each result in each column.
#include <math.h>
#include <string.h>

#include "base/arithmetic.h"
#include "sheet/author.h"

enum { MOST_RESULTS = 12, MOST_CELLS = 20000 };

// The lines of the edge that the dice choose among, and those of the other edge.
typedef struct {
    Author *author;
    const Rule *rule;
    const Chart *chart;
    bool down; // the dice choose a row
    size_t lines, others;
    Rational *chances; // by line
} Rolled;

// One thing to be told of each of the other edge's lines.
typedef struct {
    const char *title;
    const ChartCell *like; // the chance of cells that are like this one, or else
    size_t field;          // the average of this result, or the chance that it is yes
    int32_t order;
} Measure;
typedef LIST(Measure) MeasureList;

static Expr *fixed_dice(Arena *arena, const Dice *dice, int32_t count) {
    Expr *parts = NEW_ARRAY(arena, Expr, 2);
    parts[1] = (Expr){.kind = EXPR_CONSTANT, .type = number_type(arena, count, count, 1), .value = count};
    parts[0] = (Expr){.kind = EXPR_DICE, .type = parts[1].type, .effects = EFFECT_ROLLS, .dice = dice};
    parts[0].operands.items = NEW(arena, Expr *);
    parts[0].operands.items[parts[0].operands.count++] = &parts[1];
    return parts;
}

// The dice that an axis is declared with, or else is looked up with. `die: 1..6` is taken for one die.
static Throw throw_of_axis(Author *author, const Axis *axis) {
    Arena *arena = author->arena;
    const Type *type = &axis->argument->type;
    const Expr *argument = map_get_at(&author->throws, axis);
    if (axis->dice) {
        return throw_of(author, fixed_dice(arena, axis->dice, axis->dice_count));
    }
    if (argument && axis->kind != AXIS_RATIO) {
        return throw_of(author, argument);
    }
    if (!name_is(axis->argument->name, "die") || type->kind != TYPE_NUMBER || type->denominator != 1 ||
        values_low(type->values) != 1 || values_high(type->values) != 6) {
        return (Throw){0};
    }
    Dice *die = NEW(arena, Dice);
    die->face_count = 6;
    PUSH(arena, die->faces, type->values.items[0]);
    return throw_of(author, fixed_dice(arena, die, 1));
}

// NULL if some roll is off the table.
static Rational *line_chances(Author *author, const Edge *edge, const RollOdds *roll) {
    Arena *arena = author->arena;
    const Axis *axis = edge->axes;
    ValueSet possible = axis->argument->type.values;
    Rational *chances = NEW_ARRAY(arena, Rational, edge->lines.count);
    Rational none = fraction_of(arena, 0, 1);
    for (size_t line = 0; line < edge->lines.count; line++) {
        chances[line] = none;
    }
    EACH (item, *roll) {
        int32_t value = axis->clamp
                            ? (int32_t)clamped(item->value, values_low(possible), values_high(possible))
                            : item->value;
        if (!values_has(possible, value)) {
            return NULL;
        }
        size_t band = axis_band(axis, value);
        int32_t line = edge->index[axis->by_parity ? 2 * band + (value % 2 != 0) : band];
        if (line < 0) {
            return NULL;
        }
        chances[line] = fraction_sum(arena, chances[line], item->chance);
    }
    return chances;
}

static Chart *with_chance_column(Author *author, const Chart *chart, const Rational *chances,
                                 const char *heading) {
    size_t rows = chart->height - chart->heading_rows;
    Chart *wider = chart_new(author->arena, chart->heading_rows, chart->key_columns, rows,
                             chart->width - chart->key_columns + 1);
    wider->notes = chart->notes;
    wider->plain = chart->plain;
    for (size_t row = 0; row < chart->height; row++) {
        memcpy(chart_at(wider, row, 0), chart_at(chart, row, 0), chart->width * sizeof(ChartCell));
    }
    chart_at(wider, 0, chart->width)->text = heading;
    for (size_t row = 0; row < rows; row++) {
        *chart_at(wider, chart->heading_rows + row, chart->width) =
            (ChartCell){.text = percent_text(author->arena, chances[row]),
                        .paint = PAINT_BAR,
                        .amount = (uint8_t)lround(100 * mpq_get_d(chances[row]))};
    }
    return wider;
}

static const ChartCell *printed_at(const Rolled *rolled, size_t line, size_t other) {
    return chart_value(rolled->chart, rolled->down ? line : other, rolled->down ? other : line);
}

static const Expr *value_at(const Rolled *rolled, size_t line, size_t other) {
    return table_cell(rolled->rule->table, rolled->down ? line : other, rolled->down ? other : line)->value;
}

// Each different result, in the order of their values; none if there are too many.
static MeasureList results_of(const Rolled *rolled) {
    MeasureList results = {0};
    for (size_t i = 0; i < rolled->lines * rolled->others; i++) {
        size_t line = i / rolled->others;
        const ChartCell *cell = printed_at(rolled, line, i % rolled->others);
        const Expr *value = value_at(rolled, line, i % rolled->others);
        bool is_known = mpq_sgn(rolled->chances[line]) == 0;
        EACH (result, results) {
            is_known = is_known || strcmp(result->like->text, cell->text) == 0;
        }
        if (is_known) {
            continue;
        }
        if (results.count == MOST_RESULTS) {
            return (MeasureList){0};
        }
        Measure result = {cell->text, cell, 0, value->kind == EXPR_CONSTANT ? value->value : INT32_MAX};
        PUSH(rolled->author->arena, results, result);
        size_t place = results.count - 1;
        for (; place > 0 && results.items[place - 1].order > result.order; place--) {
            results.items[place] = results.items[place - 1];
        }
        results.items[place] = result;
    }
    return results;
}

static void add_averages(const Rolled *rolled, MeasureList *measures) {
    Arena *arena = rolled->author->arena;
    const Type *type = &rolled->rule->type;
    if (type->kind == TYPE_NUMBER) {
        PUSH(arena, *measures, (Measure){.title = "Average"});
    }
    for (size_t i = 0; type->record && i < type->record->fields.count; i++) {
        const Field *field = &type->record->fields.items[i];
        const char *name = spoken_name(arena, field->name.text);
        if (field->type.kind != TYPE_ENUM) {
            PUSH(arena, *measures,
                 (Measure){.field = i,
                           .title = field->type.kind == TYPE_TRUTH
                                        ? capitalized(arena, name)
                                        : arena_format(arena, "Average %s", name)});
        }
    }
}

// An average is left empty where a cell is not a constant.
static void measure(const Rolled *rolled, const Measure *measure, size_t other, ChartCell *cell) {
    Author *author = rolled->author;
    const Type *type = &rolled->rule->type;
    bool is_chance =
        measure->like || (type->record && type->record->fields.items[measure->field].type.kind == TYPE_TRUTH);
    Rational chance = fraction_of(author->arena, 0, 1);
    double average = 0;
    for (size_t line = 0; line < rolled->lines; line++) {
        const Expr *value = value_at(rolled, line, other);
        value = value->kind == EXPR_RECORD ? value->operands.items[measure->field] : value;
        if (mpq_sgn(rolled->chances[line]) == 0) {
            continue;
        }
        if (!measure->like && value->kind != EXPR_CONSTANT) {
            return;
        }
        if (!is_chance) {
            average += mpq_get_d(rolled->chances[line]) * value->value / value->type.denominator;
        } else if (measure->like ? strcmp(measure->like->text, printed_at(rolled, line, other)->text) == 0
                                 : value->value) {
            chance = fraction_sum(author->arena, chance, rolled->chances[line]);
        }
    }
    if (is_chance) {
        set_chance(author, cell, chance);
    } else {
        cell->text = decimal_text(author->arena, round(100 * average) / 100 + 0.0);
    }
}

// It has the table's own headings along the edge that is not rolled on.
static Chart *results_chart(const Rolled *rolled, MeasureList measures) {
    const Chart *source = rolled->chart;
    Arena *arena = rolled->author->arena;
    Chart *chart = rolled->down ? chart_new(arena, source->heading_rows, 1, measures.count, rolled->others)
                                : chart_new(arena, 1, source->key_columns, rolled->others, measures.count);
    for (size_t row = 0; row < (rolled->down ? source->heading_rows : source->height); row++) {
        memcpy(chart_at(chart, row, 0), chart_at(source, row, 0),
               (rolled->down ? source->width : source->key_columns) * sizeof(ChartCell));
    }
    if (rolled->down || rolled->rule->table->rows.axis_count == 0) {
        chart_at(chart, chart->heading_rows - 1, 0)->text = "Result";
    }
    for (size_t i = 0; i < measures.count; i++) {
        (rolled->down ? chart_at(chart, chart->heading_rows + i, 0)
                      : chart_at(chart, 0, chart->key_columns + i))
            ->text = measures.items[i].title;
        for (size_t other = 0; other < rolled->others; other++) {
            measure(rolled, &measures.items[i], other,
                    chart_value(chart, rolled->down ? i : other, rolled->down ? other : i));
        }
    }
    chart->plain = false;
    return chart;
}

Chart *table_chances(Author *author, const Rule *rule, Chart **chart, Prose *caption) {
    const Table *table = rule->table;
    for (int down = 1; down >= 0; down--) {
        const Edge *edge = down ? &table->rows : &table->columns;
        Throw throw = edge->axis_count == 1 ? throw_of_axis(author, edge->axes) : (Throw){0};
        Rolled rolled = {author,
                         rule,
                         *chart,
                         down,
                         edge->lines.count,
                         (down ? &table->columns : &table->rows)->lines.count,
                         throw.roll && throw.dice->type.denominator == edge->axes->argument->type.denominator
                             ? line_chances(author, edge, throw.roll)
                             : NULL};
        if (!rolled.chances) {
            continue;
        }
        const Expr *dice = throw.dice;
        while ((dice->kind == EXPR_ADD || dice->kind == EXPR_SUBTRACT) &&
               dice->operands.items[1]->kind == EXPR_CONSTANT && dice->operands.items[1]->value == 0) {
            dice = dice->operands.items[0];
        }
        bool is_modified = throw.low || throw.high || map_get_at(&author->shifted, edge->axes);
        *caption = phrase(author, is_modified ? "Chances on %e, unmodified" : "Chances on %e", dice);
        if (table->columns.axis_count == 0) {
            *chart = with_chance_column(author, *chart, rolled.chances, prose_text(author->arena, *caption));
            return NULL;
        }
        if (rolled.lines * rolled.others > MOST_CELLS) {
            return NULL;
        }
        MeasureList measures = results_of(&rolled);
        add_averages(&rolled, &measures);
        return measures.count ? results_chart(&rolled, measures) : NULL;
    }
    return NULL;
}
