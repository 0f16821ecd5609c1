// The sense of a rule: all of it that bears on play, and nothing of how it was written.
#include "base/arithmetic.h"
#include "diff/sense/reading.h"

// A trigger's parameter is known by where each of its actions has it.
static Sense shared_parameter(const Reading *reading, const Local *parameter) {
    Comparison *comparison = reading->comparison;
    size_t from = comparison->words.count;
    EACH (action, reading->rule->actions) {
        EACH (own, (*action)->parameters) {
            if ((*own)->name.symbol == parameter->name.symbol) {
                add_word(comparison,
                         SENSE(comparison, pairing_of(comparison, reading->side, *action)->identity,
                               own - (*action)->parameters.items));
            }
        }
    }
    sort_words(comparison, from);
    return -seal_words(comparison, from);
}

static Reading start_reading(Comparison *comparison, int side, const Rule *rule, Noting noting) {
    Reading reading = {
        comparison, side, rule, noting, NEW_ARRAY(comparison->arena, Sense, rule->locals.count), 0};
    EACH (parameter, rule->parameters) {
        if (rule->kind == RULE_TRIGGER && noting == WHOLE_ONLY) {
            reading.locals[(*parameter)->index] = shared_parameter(&reading, *parameter);
        } else {
            read_local(&reading, *parameter);
        }
    }
    if (rule->subject) {
        read_local(&reading, rule->subject);
    }
    return reading;
}

// A sum is the same in any order, unless a line can be noticed or the sum may overflow on the way.
static Sense modifiers_sense(Reading *reading) {
    Comparison *comparison = reading->comparison;
    const Rule *rule = reading->rule;
    size_t from = comparison->words.count;
    unsigned effects = 0;
    int64_t reach = 0;
    EACH (modifier, rule->modifiers) {
        Sense when = expr_sense(reading, modifier->when);
        Sense amount = expr_sense(reading, modifier->amount);
        add_word(comparison, SENSE(comparison, when, amount));
        effects |= modifier->amount->effects | (modifier->when ? modifier->when->effects : 0);
        ValueSet values = modifier->amount->type.values;
        reach += larger(-(int64_t)values_low(values), values_high(values));
    }
    if (!(effects & EFFECTS_NOTICED) && reach < INT32_MAX) {
        sort_words(comparison, from);
    }
    const int32_t ends[] = {rule->clamp_low, rule->clamp_high};
    for (size_t i = 0; rule->clamps && i < COUNT_OF(ends); i++) {
        add_word(comparison, value_sense(comparison, reading->side, &rule->type, ends[i]));
    }
    add_word(comparison, reach < INT32_MAX ? 1 : rule->type.denominator);
    return seal_words(comparison, from);
}

static const Sense *read_cells(Reading *reading) {
    Arena *arena = reading->comparison->arena;
    const Table *table = reading->rule->table;
    size_t count = table->rows.lines.count * table->columns.lines.count;
    Sense *senses = NEW_ARRAY(arena, Sense, count);
    Map shared = {0};
    for (size_t i = 0; i < count; i++) {
        const Expr *value = table->cells[i].value;
        senses[i] = value->kind == EXPR_CONSTANT ? 0 : kept_sense(&shared, value);
        if (!senses[i]) {
            senses[i] = result_sense(reading, value, &reading->rule->type);
            if (value->kind != EXPR_CONSTANT) {
                keep_sense(arena, &shared, value, senses[i]);
            }
        }
    }
    return senses;
}

const Sense *cell_senses(Comparison *comparison, int side, const Rule *rule) {
    Reading reading = start_reading(comparison, side, rule, WHOLE_ONLY);
    return read_cells(&reading);
}

// Numbers the lines of an edge in the order that its slots first meet them, and adds the slots' numbers.
static IndexList add_edge(Comparison *comparison, const Edge *edge) {
    size_t *numbers = NEW_ARRAY(comparison->arena, size_t, edge->lines.count);
    IndexList lines = {0};
    add_word(comparison, (Sense)edge->axis_count);
    for (size_t slot = 0; slot < edge->slot_count; slot++) {
        int32_t line = edge->index[slot];
        if (line >= 0 && numbers[line] == 0) {
            PUSH(comparison->arena, lines, (size_t)line);
            numbers[line] = lines.count;
        }
        add_word(comparison, line < 0 ? 0 : (Sense)numbers[line]);
    }
    return lines;
}

// As it is cut. Tables that are cut differently are left to compare_tables.
static Sense table_sense(Reading *reading) {
    Comparison *comparison = reading->comparison;
    const Table *table = reading->rule->table;
    const Sense *cells = read_cells(reading);
    size_t from = comparison->words.count;
    for (const Axis *axis = table->axes; axis < table->axes + table->axis_count; axis++) {
        const Type *type = &axis->argument->type;
        add_word(comparison, (Sense)axis->bands.count * 2 + axis->by_parity);
        EACH (band, axis->bands) {
            add_word(comparison, axis->kind == AXIS_RATIO ? band->ratio.attack : band->low);
            add_word(comparison, band->ratio.defence);
        }
        // A member's position means another member on the other side.
        if (type->kind == TYPE_ENUM && !enum_pairing(comparison, reading->side, type->enumeration)->steady) {
            add_word(comparison, reading->side);
        }
    }
    IndexList rows = add_edge(comparison, &table->rows);
    IndexList columns = add_edge(comparison, &table->columns);
    EACH (row, rows) {
        EACH (column, columns) {
            add_word(comparison, cells[*row * table->columns.lines.count + *column]);
        }
    }
    return seal_words(comparison, from);
}

Sense parameter_sense(Comparison *comparison, int side, const Rule *rule, size_t position) {
    const Local *parameter = rule->parameters.items[position];
    const Axis *axis = rule->table ? &rule->table->axes[position] : NULL;
    Sense fallback =
        expr_sense(&(Reading){.comparison = comparison, .side = side, .rule = rule}, parameter->fallback);
    Sense type = type_sense(comparison, side, &parameter->type);
    return SENSE(comparison, type, fallback, axis && axis->clamp, axis && axis->kind == AXIS_RATIO);
}

Sense signature_sense(Comparison *comparison, int side, const Rule *rule) {
    size_t from = comparison->words.count;
    add_word(comparison, rule->kind);
    for (size_t i = 0; rule->kind != RULE_TRIGGER && i < rule->parameters.count; i++) {
        add_word(comparison, parameter_sense(comparison, side, rule, i));
    }
    add_word(comparison,
             is_stored(rule) || rule->kind == RULE_CHOICE ? type_sense(comparison, side, &rule->type) : 0);
    return seal_words(comparison, from);
}

// An action's triggers are left out: each names its actions, and trigger_order.c sees to their order.
Sense form_sense(Comparison *comparison, int side, const Rule *rule, Noting noting) {
    Reading reading = start_reading(comparison, side, rule, noting);
    size_t from = comparison->words.count;
    add_word(comparison, A_RULE);
    add_word(comparison, signature_sense(comparison, side, rule));
    add_word(comparison, result_sense(&reading, rule->value, &rule->type));
    add_word(comparison, expr_sense(&reading, rule->when));
    add_word(comparison, expr_sense(&reading, rule->by));
    add_word(comparison, expr_sense(&reading, rule->secret));
    add_word(comparison, message_sense(&reading, rule->prompt));
    add_word(comparison, block_sense(&reading, rule->entry));
    add_word(comparison, block_sense(&reading, rule->body));
    add_word(comparison, rule->kind == RULE_MODIFIERS ? modifiers_sense(&reading) : 0);
    add_word(comparison, rule->table && noting == WHOLE_ONLY ? table_sense(&reading) : 0);
    add_word(comparison, rule->runs_before);
    add_word(comparison, rule->choice ? reference_sense(&reading, rule->choice) : 0);
    EACH (report, rule->reports) {
        add_word(comparison, report->is_mean);
    }
    size_t unordered = comparison->words.count;
    EACH (action, rule->actions) {
        add_word(comparison, reference_sense(&reading, *action));
    }
    EACH (policy, rule->policies) {
        add_word(comparison, form_sense(comparison, side, *policy, noting));
    }
    sort_words(comparison, unordered);
    return seal_words(comparison, from);
}

Sense rule_sense(Comparison *comparison, int side, const Rule *rule) {
    return form_sense(comparison, side, rule, WHOLE_ONLY);
}

const Rule *base_form(const Rule *rule) {
    EACH (used, rule->uses) {
        if ((*used)->replaced) {
            return *used;
        }
    }
    return NULL;
}

void note_parts(Comparison *comparison, const Rule *const rule[2]) {
    bool alike = rule[BEFORE]->locals.count == rule[AFTER]->locals.count &&
                 !base_form(rule[BEFORE]) == !base_form(rule[AFTER]);
    for (int side = BEFORE; side <= AFTER; side++) {
        for (const Rule *form = rule[side]; form; form = base_form(form)) {
            form_sense(comparison, side, form, alike ? PARTS_BY_PLACE : PARTS_BY_NAME);
        }
    }
}
