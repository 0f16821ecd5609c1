// Comparing two lists of modifiers by what each condition is worth.
#include "diff/comparison.h"

// All the lines that have one condition. A line without one, whose amount is not a constant, stands alone.
typedef struct {
    const Expr *when;
    const char *label;
    bool present[2];
    Rational constant[2];
    ExprList others[2];
} Term;

typedef struct {
    Comparison *comparison;
    LIST(Term *) terms;
    Map by_condition, entered;
} Terms;

static Term *term_for(Terms *terms, const Modifier *modifier) {
    Comparison *comparison = terms->comparison;
    const Expr *amount = without_scale(modifier->amount);
    Sense key[] = {modifier->when ? kept_sense(&comparison->parts, modifier->when) : 0, 0};
    if (!modifier->when && (modifier->label || amount->kind != EXPR_CONSTANT)) {
        key[1] = modifier->label ? text_sense(comparison, modifier->label)
                                 : kept_sense(&comparison->parts, amount);
    }
    void **slot = map_slot(comparison->arena, &terms->by_condition, key, sizeof key);
    if (!*slot) {
        Term *term = *slot = NEW(comparison->arena, Term);
        term->when = modifier->when;
        term->constant[BEFORE] = term->constant[AFTER] = fraction_of(comparison->arena, 0, 1);
        PUSH(comparison->arena, terms->terms, term);
    }
    return *slot;
}

// A plain `+base` stands for the lines that it replaced.
static void gather(Terms *terms, int side, const Rule *rule) {
    Arena *arena = terms->comparison->arena;
    EACH (modifier, rule->modifiers) {
        const Expr *amount = without_scale(modifier->amount);
        bool is_base =
            amount->kind == EXPR_CALL && amount->rule->replaced && !amount->rule->clamps && !modifier->when;
        void **entered = is_base ? map_slot_at(arena, &terms->entered, amount->rule) : NULL;
        if (entered && !*entered) {
            *entered = terms;
            gather(terms, side, amount->rule);
            continue;
        }
        Term *term = term_for(terms, modifier);
        term->label = term->label ? term->label : modifier->label;
        term->present[side] = true;
        if (amount->kind == EXPR_CONSTANT) {
            term->constant[side] = fraction_sum(arena, term->constant[side],
                                                fraction_of(arena, amount->value, amount->type.denominator));
        } else {
            PUSH(arena, term->others[side], (Expr *)amount);
        }
    }
}

static const char *worth(Arena *arena, const Term *term, int side) {
    Buffer out = {.arena = arena};
    int sign = mpq_sgn(term->constant[side]);
    if (sign != 0 || term->others[side].count == 0) {
        buffer_format(&out, "%s%s", sign > 0 ? "+" : "", fraction_text(arena, term->constant[side]));
    }
    EACH (amount, term->others[side]) {
        const char *text = quote_expr(arena, *amount);
        buffer_format(&out, "%s%s%s", out.length ? " " : "", *text == '-' || *text == '+' ? "" : "+", text);
    }
    return buffer_text(&out);
}

static const char *line_text(Arena *arena, const Term *term, int side) {
    const char *amount = worth(arena, term, side);
    return term->when ? arena_format(arena, "%s when %s", amount, quote_expr(arena, term->when)) : amount;
}

static const char *clamp_text(Arena *arena, const Rule *rule) {
    Type ends = number_type(arena, rule->clamp_low, rule->clamp_high, 1);
    ends.denominator = rule->type.denominator;
    return rule->clamps ? type_text(arena, &ends) : NULL;
}

void compare_modifiers(Comparison *comparison, Difference *difference, const Rule *const rule[2]) {
    Arena *arena = comparison->arena;
    Terms terms = {.comparison = comparison};
    gather(&terms, BEFORE, rule[BEFORE]);
    gather(&terms, AFTER, rule[AFTER]);
    // A line that keeps its label and has another condition is one change, not two.
    Map newcomers = {0};
    EACH (each, terms.terms) {
        if (!(*each)->present[BEFORE] && (*each)->label) {
            Sense label = text_sense(comparison, (*each)->label);
            *map_slot(arena, &newcomers, &label, sizeof label) = *each;
        }
    }
    EACH (each, terms.terms) {
        const Term *term = *each;
        const char *label = term->label ? term->label : "";
        Sense key = text_sense(comparison, label);
        Term *later = term->present[AFTER] ? NULL : map_get(&newcomers, &key, sizeof key);
        const char *text[2] = {term->present[BEFORE] ? line_text(arena, term, BEFORE) : NULL,
                               term->present[AFTER] ? line_text(arena, term, AFTER) : NULL};
        if (later && later->present[AFTER]) {
            text[AFTER] = line_text(arena, later, AFTER);
            later->present[AFTER] = false;
        } else if (text[BEFORE] && text[AFTER]) {
            text[BEFORE] = worth(arena, term, BEFORE);
            text[AFTER] = worth(arena, term, AFTER);
            if (term->when) {
                const char *when = quote_expr(arena, term->when);
                label = arena_format(arena, *label ? "%s (%s)" : "%swhen %s", label, when);
            }
        }
        if (!same_words(text[BEFORE], text[AFTER])) {
            add_code(comparison, difference, label, text[BEFORE], text[AFTER]);
        }
    }
    const char *clamp[2] = {clamp_text(arena, rule[BEFORE]), clamp_text(arena, rule[AFTER])};
    if (!same_words(clamp[BEFORE], clamp[AFTER])) {
        add_code(comparison, difference, "clamp", clamp[BEFORE], clamp[AFTER]);
    }
}
