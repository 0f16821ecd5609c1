// The chances that stand beside a roll, an arm or a test.
//
// Plain dice are worked out directly, and dice plus a modifier for each value of the modifier. Any other roll
// that is the same in every game, and any def that rolls, is put to the odds as a question.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/text.h"
#include "check/check.h"
#include "sheet/author.h"

enum { MOST_OWN_QUESTIONS = 200, MOST_DEF_ANSWERS = 40, MOST_TERMS = 64, LONGEST_SCRIPT = 2000 };
enum { ROLL_WORK = 4000000, WORK_OF_A_FAILED_ROLL = 100000, SAMPLES = 20000, SAMPLE_SEED = 1 };

// No one question may take more than this share of the time.
#define SHARE_OF_A_QUESTION 0.25
#define SHARE_OF_OUR_OWN 0.05

// ---- Taking a roll apart

typedef struct {
    Author *author;
    int64_t low, high;
    size_t terms, kept_rolls;
    bool is_plain;
} Parting;

// A copy of a sum with 0 for each term that does not roll. `scale` is what the term counts for in the whole.
static Expr *dice_of(Parting *parting, const Expr *expr, int64_t scale) {
    Author *author = parting->author;
    const Expr *kept = expr->kind == EXPR_LOCAL ? map_get_at(&author->rolled, expr->local) : NULL;
    bool is_named_roll = expr->kind == EXPR_CALL && expr->rule->kind == RULE_DEF && expr->rule->value &&
                         expr->operands.count == 0 && (expr->effects & EFFECT_ROLLS);
    Expr *copy = NEW(author->arena, Expr);
    *copy = *expr;
    parting->kept_rolls += kept != NULL;
    parting->is_plain &= ++parting->terms <= MOST_TERMS && expr->type.kind == TYPE_NUMBER;
    if (!parting->is_plain || expr->kind == EXPR_CONSTANT) {
        return copy;
    }
    if (kept || is_named_roll) {
        parting->kept_rolls -= kept && kept->kind == EXPR_LOCAL;
        return dice_of(parting, kept ? kept : expr->rule->value, scale);
    }
    if (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) {
        copy->operands.items = NEW_ARRAY(author->arena, Expr *, 2);
        copy->operands.items[0] = dice_of(parting, expr->operands.items[0], scale);
        copy->operands.items[1] =
            dice_of(parting, expr->operands.items[1], expr->kind == EXPR_ADD ? scale : -scale);
        copy->effects = copy->operands.items[0]->effects | copy->operands.items[1]->effects;
    } else if (!(expr->effects & EFFECT_ROLLS)) {
        int64_t low = scale * values_low(expr->type.values);
        int64_t high = scale * values_high(expr->type.values);
        parting->low += smaller(low, high);
        parting->high += larger(low, high);
        *copy = (Expr){.kind = EXPR_CONSTANT, .type = expr->type};
    }
    return copy;
}

static void find_impurity(void *data, Expr *expr) {
    bool *is_plain = data;
    *is_plain &= expr->kind == EXPR_CONSTANT || expr->kind == EXPR_DICE ||
                 (expr->kind >= EXPR_SCALE && expr->kind <= EXPR_DIVIDE) || expr->kind == EXPR_MIN ||
                 expr->kind == EXPR_MAX;
}

// A throw without its chances. It has no dice unless the expression is plain dice and a modifier.
static Throw part_roll(Author *author, const Expr *expr) {
    bool may_roll = (expr->effects & EFFECT_ROLLS) || author->rolled.entries;
    Parting parting = {.author = author, .is_plain = may_roll};
    Expr *dice = may_roll ? dice_of(&parting, expr, 1) : NULL;
    // Two kept rolls may be the same one.
    if (!parting.is_plain || !(dice->effects & EFFECT_ROLLS) || parting.kept_rolls > 1) {
        return (Throw){0};
    }
    visit_expr(&(Visitor){.expr = find_impurity, .data = &parting.is_plain}, dice);
    bool is_modified = parting.low != 0 || parting.high != 0;
    const Local *kept = expr->kind == EXPR_LOCAL && !is_modified ? expr->local : NULL;
    const Narrowing *narrowing = &author->narrowing;
    bool is_unknown =
        parting.kept_rolls && (narrowing->is_clouded || (narrowing->kept && narrowing->kept != kept));
    if (!parting.is_plain || is_unknown || (is_modified && expr->type.denominator != 1)) {
        return (Throw){0};
    }
    return (Throw){.dice = dice,
                   .low = (int32_t)clamped(parting.low, INT32_MIN, INT32_MAX),
                   .high = (int32_t)clamped(parting.high, INT32_MIN, INT32_MAX),
                   .kept = kept};
}

// ---- Questions of our own

static void ask(Author *author, const void *subject, const char *code, const Field *parameters,
                size_t count) {
    Model *model = author->model;
    Arena *arena = model->context->arena;
    if (model->rules.count - author->rule_count < MOST_OWN_QUESTIONS) {
        const Source *source =
            source_new(arena, "<chances>", arena_format(arena, "%s%c", code, '\0'), strlen(code));
        Rule *question = check_script_with(model, source, RULE_QUESTION, parameters, count);
        *map_slot_at(author->arena, &author->questions, subject) = question;
        // What names `base`, say, means nothing outside its rule, and goes without chances.
        context_clear_diagnostics(model->context);
    }
}

// Parameters with a default keep it, and the rest run through their values.
static void ask_about_def(Author *author, const Rule *def) {
    Arena *arena = author->model->context->arena;
    LIST(Field) fields = {0};
    Buffer arguments = {.arena = arena};
    int64_t answers = 1;
    EACH (item, def->parameters) {
        const Local *parameter = *item;
        if (!parameter->fallback) {
            answers = smaller(answers * smaller(values_size(parameter->type.values), MOST_DEF_ANSWERS + 1),
                              MOST_DEF_ANSWERS + 1);
            PUSH(arena, fields, (Field){parameter->name, parameter->type});
            buffer_format(&arguments, "%s%s = %s", arguments.length ? ", " : "(", parameter->name.text,
                          parameter->name.text);
        }
    }
    if (answers <= MOST_DEF_ANSWERS && def->type.kind != TYPE_RECORD) {
        ask(author, def,
            arena_format(arena, "report %s%s%s", def->name.text, buffer_text(&arguments),
                         fields.count ? ")" : ""),
            fields.items, fields.count);
    }
}

static void find_local(void *data, Expr *expr) {
    *(bool *)data |= expr->kind == EXPR_LOCAL;
}

static void ask_about(Author *author, Expr *expr) {
    if ((expr->effects & (EFFECT_ROLLS | EFFECT_ASKS | EFFECT_READS_STATE)) != EFFECT_ROLLS || !expr->node ||
        span_length(expr->span) > LONGEST_SCRIPT || expr->type.kind == TYPE_RECORD) {
        return;
    }
    bool is_comparison = expr->kind >= EXPR_EQUAL && expr->kind <= EXPR_IN;
    bool has_local = false;
    visit_expr(&(Visitor){.expr = find_local, .data = &has_local}, expr);
    bool is_plain = is_comparison
                        ? part_roll(author, expr->operands.items[0]).dice &&
                              (expr->kind == EXPR_IN || expr->operands.items[1]->kind == EXPR_CONSTANT)
                        : part_roll(author, expr).dice != NULL;
    if (!has_local && !is_plain) {
        ask(author, expr, arena_format(author->arena, "report (%s)", span_text(author->arena, expr->span)),
            NULL, 0);
    }
}

static void study_statement(void *data, Statement *statement) {
    Author *author = data;
    if (statement->kind == STATEMENT_LET && statement->local->kind == LOCAL_LET &&
        part_roll(author, statement->value).dice) {
        *map_slot_at(author->arena, &author->rolled, statement->local) = statement->value;
    } else if (author->at && (statement->kind == STATEMENT_MATCH || statement->kind == STATEMENT_IF ||
                              statement->kind == STATEMENT_WHILE)) {
        ask_about(author, statement->value);
    }
}

static void study_expr(void *data, Expr *expr) {
    Author *author = data;
    if (author->at && (expr->kind == EXPR_MATCH || expr->kind == EXPR_IF)) {
        ask_about(author, expr->operands.items[0]);
    }
    for (size_t i = 0; expr->kind == EXPR_LOOKUP && i < expr->rule->table->axis_count; i++) {
        Expr *argument = expr->operands.items[expr->arguments[i].operand];
        const Axis *axis = &expr->rule->table->axes[i];
        if (!map_get_at(&author->throws, axis) && part_roll(author, argument).dice) {
            *map_slot_at(author->arena, &author->throws, axis) = argument;
            *map_slot_at(author->arena, &author->shifted, axis) =
                expr->arguments[i].shift_count ? argument : NULL;
        }
    }
}

void find_rolls(Author *author) {
    for (size_t i = 0; i < author->rule_count; i++) {
        Rule *rule = author->model->rules.items[i];
        if (rule->kind == RULE_EXAMPLE) {
            continue;
        }
        bool has_words =
            rule->kind != RULE_QUESTION && rule->kind != RULE_POLICY && rule_anchor(author, rule);
        author->at = has_words ? rule : NULL;
        visit_rule(&(Visitor){study_statement, study_expr, author}, rule);
        if (has_words && rule->when) {
            ask_about(author, rule->when);
        }
        if (has_words && rule->kind == RULE_DEF &&
            (rule->effects & (EFFECT_ROLLS | EFFECT_ASKS)) == EFFECT_ROLLS) {
            ask_about_def(author, rule);
        }
    }
    author->at = NULL;
}

const Odds *answer_question(Author *author, const Rule *question, bool is_own) {
    if (!author->program && !author->cannot_lower) {
        author->program = lower_model(author->arena, author->model, LOWER_QUESTIONS);
        author->cannot_lower = !author->program;
        context_clear_diagnostics(author->model->context);
    }
    double share = author->seconds * (is_own ? SHARE_OF_OUR_OWN : SHARE_OF_A_QUESTION);
    OddsRequest request = {.seconds = fmin(seconds_left(author), share)};
    if (!author->program || request.seconds <= 0) {
        return NULL;
    }
    const Odds *odds = odds_answer(author->arena, author->program, question, &request);
    request =
        (OddsRequest){.seconds = fmin(seconds_left(author), share), .samples = SAMPLES, .seed = SAMPLE_SEED};
    bool estimates = !is_own && odds->status == ODDS_TOO_LARGE && request.seconds > 0;
    return estimates ? odds_answer(author->arena, author->program, question, &request) : odds;
}

static const RollOdds *roll_of_question(Author *author, const Expr *expr) {
    const Rule *question = map_get_at(&author->questions, expr);
    const Odds *odds = question ? answer_question(author, question, true) : NULL;
    if (!odds || odds->status != ODDS_ANSWERED) {
        return NULL;
    }
    RollOdds *roll = NEW(author->arena, RollOdds);
    EACH (outcome, odds->answers.items[0].reports.items[0].outcomes) {
        PUSH(author->arena, *roll, (RollValue){outcome->value, outcome->chance});
    }
    return roll;
}

// ---- Chances

const RollOdds *plain_roll(Author *author, const Expr *dice) {
    const RollOdds *roll = author->roll_work < ROLL_WORK ? roll_of_expr(author->arena, dice) : NULL;
    author->roll_work +=
        roll ? roll->count * mpz_size(mpq_denref(roll->items[0].chance)) : WORK_OF_A_FAILED_ROLL;
    return roll;
}

Throw throw_of(Author *author, const Expr *expr) {
    Throw throw = part_roll(author, expr);
    throw.roll = throw.dice ? plain_roll(author, throw.dice) : roll_of_question(author, expr);
    return throw;
}

int32_t usual_modifier(const Throw *throw) {
    return (int32_t)clamped(0, throw->low, throw->high);
}

Rational throw_chance(Author *author, const Throw *throw, int32_t modifier, ValueSet values) {
    Arena *arena = author->arena;
    values = throw->kept && author->narrowing.kept ? values_common(arena, values, author->narrowing.reaching)
                                                   : values;
    RunList unmodified = {0};
    EACH (run, values) {
        Parity parity =
            run->parity == PARITY_ANY || modifier % 2 == 0 ? run->parity : PARITY_ANY - run->parity;
        PUSH(arena, unmodified,
             (Run){(int32_t)clamped((int64_t)run->low - modifier, INT32_MIN, INT32_MAX),
                   (int32_t)clamped((int64_t)run->high - modifier, INT32_MIN, INT32_MAX), parity});
    }
    return roll_chance(arena, throw->roll, (ValueSet){unmodified.items, unmodified.count});
}

bool tested_roll(Author *author, const Expr *test, Throw *throw, ValueSet *passing) {
    Arena *arena = author->arena;
    if (test->kind < EXPR_EQUAL || test->kind > EXPR_IN) {
        return false;
    }
    Expr *const *operands = test->operands.items;
    if (test->kind == EXPR_IN) {
        *throw = part_roll(author, operands[0]);
        *passing = test->set;
        return throw->dice != NULL;
    }
    bool is_reversed = operands[0]->kind == EXPR_CONSTANT;
    const Expr *bound = operands[!is_reversed];
    *throw = bound->kind == EXPR_CONSTANT ? part_roll(author, operands[is_reversed]) : (Throw){0};
    if (!throw->dice) {
        return false;
    }
    bool if_less = test->kind == EXPR_UNEQUAL || test->kind == EXPR_LESS || test->kind == EXPR_AT_MOST;
    bool if_more = test->kind == EXPR_UNEQUAL || test->kind == EXPR_GREATER || test->kind == EXPR_AT_LEAST;
    bool if_equal = test->kind == EXPR_EQUAL || test->kind == EXPR_AT_MOST || test->kind == EXPR_AT_LEAST;
    *passing = if_equal ? values_range(arena, bound->value, bound->value) : (ValueSet){0};
    if (is_reversed ? if_more : if_less) {
        *passing = values_union(arena, *passing, values_range(arena, INT32_MIN, (int64_t)bound->value - 1));
    }
    if (is_reversed ? if_less : if_more) {
        *passing = values_union(arena, *passing, values_range(arena, (int64_t)bound->value + 1, INT32_MAX));
    }
    return true;
}

const char *test_chance(Author *author, const Expr *test, bool holds) {
    Arena *arena = author->arena;
    Throw throw = {0};
    ValueSet passing = {0};
    if (tested_roll(author, test, &throw, &passing)) {
        throw.roll = plain_roll(author, throw.dice);
    } else {
        throw = (Throw){.roll = roll_of_question(author, test)};
        passing = values_range(arena, 1, 1);
    }
    if (!throw.roll) {
        return NULL;
    }
    passing = holds ? passing : values_without(arena, values_range(arena, INT32_MIN, INT32_MAX), passing);
    const char *percent = percent_text(arena, throw_chance(author, &throw, usual_modifier(&throw), passing));
    return throw.low == 0 && throw.high == 0
               ? percent
               : arena_format(arena, "%s at %s", percent, modifier_text(author, usual_modifier(&throw)));
}

const char *chance_text(Author *author, Rational chance) {
    enum { LARGEST_PLAIN_DENOMINATOR = 216 };
    const char *percent = percent_text(author->arena, chance);
    const char *zeros = strstr(percent, ".00%");
    percent = zeros ? arena_format(author->arena, "%.*s%%", (int)(zeros - percent), percent) : percent;
    return mpz_cmp_ui(mpq_denref(chance), 1) > 0 &&
                   mpz_cmp_ui(mpq_denref(chance), LARGEST_PLAIN_DENOMINATOR) <= 0
               ? arena_format(author->arena, "%s · %s", fraction_text(author->arena, chance), percent)
               : percent;
}

void set_chance(Author *author, ChartCell *cell, Rational chance) {
    int percent = (int)floor(100 * mpq_get_d(chance) + 0.5 + 1e-9);
    bool is_certain = mpq_cmp_ui(chance, 1, 1) == 0;
    cell->text = mpq_sgn(chance) == 0            ? "–"
                 : percent == 0                  ? "<1%"
                 : percent == 100 && !is_certain ? ">99%"
                                                 : arena_format(author->arena, "%d%%", percent);
    cell->paint = mpq_sgn(chance) == 0 ? PAINT_FAINT : PAINT_SHADE;
    cell->amount = (uint8_t)(percent * 3 / 4);
}

const char *modifier_text(Author *author, int32_t modifier) {
    return arena_format(author->arena, "%s%" PRId64, modifier < 0 ? "−" : "+",
                        larger(modifier, -(int64_t)modifier));
}
