// Triggers of one action that have changed places, where that can matter.
#include "diff/comparison.h"
#include "lower/usage.h"

// What a trigger touches. It clashes with another if one of them changes what both touch.
typedef struct {
    const void *thing;
    bool changes;
    const char *why;
} Touch;
typedef LIST(Touch) TouchList;

// Of the triggers so far that touch a thing, and that change it, the one that stood last in the old order.
typedef struct {
    const Rule *trigger[2];
    size_t place[2];
} Latest;

typedef struct {
    Arena *arena;
    Map met;
    RuleList waiting;
    bool may_fault;
} Inspection;

static bool fits(Arena *arena, const Expr *value, const Type *type) {
    return type->kind != TYPE_NUMBER || values_within(arena, value->type.values, type->values);
}

// Only what is plainly safe counts as safe.
static void inspect_expr(void *data, Expr *expr) {
    Inspection *inspection = data;
    bool computes = expr->kind >= EXPR_SCALE && expr->kind <= EXPR_MOD;
    bool divides = expr->kind == EXPR_ROUND || expr->kind == EXPR_MOD;
    bool passes = expr->kind == EXPR_STATE || expr->kind == EXPR_CALL;
    inspection->may_fault |= (computes && !type_is_bounded(&expr->type)) ||
                             (divides && values_has(expr->operands.items[1]->type.values, 0)) ||
                             (expr->kind >= EXPR_SEES && expr->kind <= EXPR_PICK) ||
                             (expr->kind == EXPR_DICE && expr->operands.items[0]->kind != EXPR_CONSTANT) ||
                             (expr->kind >= EXPR_LOOKUP && expr->kind <= EXPR_ROUTE_STEP);
    for (size_t i = 0; passes && i < expr->rule->parameters.count; i++) {
        const Expr *argument = expr->operands.items[expr->kind == EXPR_CALL ? expr->arguments[i].operand : i];
        inspection->may_fault |= !fits(inspection->arena, argument, &expr->rule->parameters.items[i]->type);
    }
    void **met =
        expr->kind == EXPR_CALL ? map_slot_at(inspection->arena, &inspection->met, expr->rule) : NULL;
    if (met && !*met) {
        *met = expr;
        PUSH(inspection->arena, inspection->waiting, expr->rule);
    }
}

static void inspect_statement(void *data, Statement *statement) {
    Inspection *inspection = data;
    switch (statement->kind) {
    case STATEMENT_LET:
        inspection->may_fault |= !fits(inspection->arena, statement->value, &statement->local->type);
        break;
    case STATEMENT_ASSIGN:
        inspection->may_fault |= !fits(inspection->arena, statement->value, &statement->target->type);
        break;
    case STATEMENT_IF:
    case STATEMENT_MATCH:
    case STATEMENT_SAY:
    case STATEMENT_DO: break;
    default: inspection->may_fault = true;
    }
}

static bool may_fault(Arena *arena, Rule *trigger) {
    Inspection inspection = {.arena = arena};
    PUSH(arena, inspection.waiting, trigger);
    for (size_t i = 0; i < inspection.waiting.count && !inspection.may_fault; i++) {
        const Rule *rule = inspection.waiting.items[i];
        inspection.may_fault |= rule->before.count || rule->after.count || rule->kind == RULE_MODIFIERS ||
                                (rule->value && !fits(arena, rule->value, &rule->type));
        visit_rule(&(Visitor){inspect_statement, inspect_expr, &inspection}, rule);
    }
    return inspection.may_fault;
}

static TouchList touches_of(Arena *arena, Rule *trigger) {
    static const char DICE[] = "the dice or choices come in another order";
    static const char WORDS[] = "their messages come in another order";
    static const char STOPS[] = "one may stop the action before the other has run";
    TouchList touches = {0};
    UseList uses = state_used(arena, trigger, NULL);
    EACH (use, uses) {
        PUSH(arena, touches,
             (Touch){(*use)->state, (*use)->changes > 0,
                     arena_format(arena, "both touch '%s'", (*use)->state->name.text)});
    }
    bool waits = (trigger->effects & (EFFECT_ROLLS | EFFECT_ASKS)) != 0;
    bool refuses = (trigger->effects & (EFFECT_NEVER | EFFECT_REQUIRES)) != 0;
    if (waits) {
        PUSH(arena, touches, (Touch){DICE, true, DICE});
    }
    if (waits || refuses || (trigger->effects & EFFECT_SAYS)) {
        PUSH(arena, touches, (Touch){WORDS, true, refuses ? STOPS : WORDS});
    }
    // Dice that were rolled ahead of a fault stay spent.
    if (waits || refuses || may_fault(arena, trigger)) {
        PUSH(arena, touches, (Touch){STOPS, waits || refuses, STOPS});
    }
    return touches;
}

static Difference *difference_for(Comparison *comparison, Map *known, const Rule *trigger) {
    void **slot = map_slot_at(comparison->arena, known, trigger);
    if (!*slot) {
        Difference *difference = *slot =
            new_difference(comparison, "trigger", &trigger->name, &trigger->name, &trigger->preamble);
        difference->rule[BEFORE] = pairing_of(comparison, AFTER, trigger)->partner;
        difference->rule[AFTER] = trigger;
        PUSH(comparison->arena, comparison->diff->differences, difference);
    }
    return *slot;
}

static void report_clashes(Comparison *comparison, Map *known, const Rule *action, FiringList firings,
                           const size_t *places) {
    Arena *arena = comparison->arena;
    Map things = {0};
    for (size_t i = 0; i < firings.count; i++) {
        Rule *trigger = firings.items[i].trigger;
        TouchList touches = places[i] ? touches_of(arena, trigger) : (TouchList){0};
        bool told = false;
        EACH (touch, touches) {
            void **slot = map_slot_at(arena, &things, touch->thing);
            Latest *latest = *slot = *slot ? *slot : NEW(arena, Latest);
            if (!told && latest->place[!touch->changes] > places[i]) {
                const char *what = arena_format(arena, "%s %s, it now runs after %s and not before it: %s",
                                                trigger->runs_before ? "before" : "on", action->name.text,
                                                latest->trigger[!touch->changes]->name.text, touch->why);
                add_detail(comparison, difference_for(comparison, known, trigger), LEVEL_PLAY, what, NULL,
                           NULL);
                told = true;
            }
            for (int changes = 0; changes <= touch->changes; changes++) {
                if (places[i] > latest->place[changes]) {
                    latest->place[changes] = places[i];
                    latest->trigger[changes] = trigger;
                }
            }
        }
    }
}

static void compare_firings(Comparison *comparison, Map *known, const Rule *action, FiringList before,
                            FiringList after) {
    if (before.count < 2 || after.count < 2) {
        return;
    }
    Map earlier = {0};
    EACH (firing, before) {
        *map_slot_at(comparison->arena, &earlier, firing->trigger) = firing;
    }
    size_t *places = NEW_ARRAY(comparison->arena, size_t, after.count); // from 1; 0 for a newcomer
    size_t last = 0;
    bool moved = false;
    for (size_t i = 0; i < after.count; i++) {
        const Firing *firing =
            map_get_at(&earlier, pairing_of(comparison, AFTER, after.items[i].trigger)->partner);
        places[i] = firing ? (size_t)(firing - before.items) + 1 : 0;
        moved |= firing && places[i] < last;
        last = firing ? places[i] : last;
    }
    if (moved) {
        report_clashes(comparison, known, action, after, places);
    }
}

void compare_trigger_order(Comparison *comparison) {
    Map known = {0};
    EACH (difference, comparison->diff->differences) {
        *map_slot_at(comparison->arena, &known, (*difference)->rule[AFTER]) = *difference;
    }
    EACH (action, comparison->version[AFTER].model->rules) {
        const Rule *earlier = pairing_of(comparison, AFTER, *action)->partner;
        if (earlier) {
            compare_firings(comparison, &known, *action, earlier->before, (*action)->before);
            compare_firings(comparison, &known, *action, earlier->after, (*action)->after);
        }
    }
}
