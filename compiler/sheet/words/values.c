// Expressions in plain words. Truths are in tests.c, and calls in calls.c.
#include <inttypes.h>

#include "sheet/author.h"

static Grip grip_of(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_ADD:
    case EXPR_SUBTRACT: return GRIP_SUM;
    case EXPR_MULTIPLY:
    case EXPR_DIVIDE: return GRIP_PRODUCT;
    case EXPR_DICE: return expr->dice->counts || expr->dice->keep != KEEP_ALL ? GRIP_CLAUSE : GRIP_TERM;
    case EXPR_IF:
    case EXPR_MATCH:
    case EXPR_ROUND:
    case EXPR_CLAMP:
    case EXPR_ABS:
    case EXPR_COUNT:
    case EXPR_SUM:
    case EXPR_PICK: return GRIP_NONE;
    case EXPR_MOD:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_STEP: return GRIP_CLAUSE;
    default: return GRIP_TERM;
    }
}

static const char *die_name(Author *author, const Dice *dice) {
    Arena *arena = author->arena;
    const Run *first = dice->faces.items;
    if (dice->tens_and_units) {
        return "d66";
    }
    if (dice->faces.count == 1 && first->low == 1) {
        return arena_format(arena, "d%" PRId32, first->high);
    }
    Buffer name = {.arena = arena};
    EACH (run, dice->faces) {
        buffer_format(&name, "%s%" PRId32, name.length ? ", " : "d{", run->low);
        if (run->high > run->low) {
            buffer_format(&name, " to %" PRId32, run->high);
        }
    }
    return arena_format(arena, "%s}", brief(arena, buffer_text(&name)));
}

static void write_dice(Author *author, Prose *prose, const Expr *expr) {
    static const char *const showing[] = {[OPERATOR_EQUAL] = " show %a",
                                          [OPERATOR_UNEQUAL] = " do not show %a",
                                          [OPERATOR_LESS] = " show less than %a",
                                          [OPERATOR_AT_MOST] = " show at most %a",
                                          [OPERATOR_GREATER] = " show more than %a",
                                          [OPERATOR_AT_LEAST] = " show at least %a"};
    Arena *arena = author->arena;
    const Dice *dice = expr->dice;
    const Expr *count = expr->operands.items[0];
    const char *die = die_name(author, dice);
    speak(author, prose, dice->counts ? "how many of " : "");
    if (count->kind == EXPR_CONSTANT) {
        prose_add(arena, prose, STYLE_DICE, arena_format(arena, "%" PRId32 "%s", count->value, die));
    } else {
        speak(author, prose, "%a dice (%p)", count, prose_of(arena, STYLE_DICE, die));
    }
    if (dice->keep != KEEP_ALL) {
        speak(author, prose, ", keeping the %s%s%s", dice->keep == KEEP_HIGHEST ? "highest" : "lowest",
              dice->kept == 1 ? "" : arena_format(arena, " %" PRId32, dice->kept), dice->counts ? "," : "");
    }
    if (dice->counts && expr->operands.count > 1) {
        speak(author, prose, showing[dice->comparison], expr->operands.items[1]);
    } else if (dice->counts) {
        speak(author, prose, " show %s", spoken_values(arena, &count->type, dice->passing));
    }
}

void write_range(Author *author, Prose *prose, const Local *local, const Expr *low, const Expr *high) {
    speak(author, prose, "%v", local);
    if (local->type.kind == TYPE_NUMBER) {
        speak(author, prose, " from %a to %a", low, high);
    }
}

static void write_list(Author *author, Prose *prose, const Expr *expr) {
    for (size_t i = 0; i < expr->operands.count; i++) {
        speak(author, prose, i == 0 ? "" : i + 1 == expr->operands.count ? " and " : ", ");
        write_value(author, prose, expr->operands.items[i], GRIP_PRODUCT);
    }
}

static void write_arithmetic(Author *author, Prose *prose, const Expr *expr, const char *sign) {
    Grip grip = expr->kind == EXPR_ROUND ? GRIP_PRODUCT : grip_of(expr);
    write_value(author, prose, expr->operands.items[0], grip);
    speak(author, prose, sign);
    write_value(author, prose, expr->operands.items[1], grip + 1);
}

static void write_rounding(Author *author, Prose *prose, const Expr *expr) {
    static const char *const ways[] = {", rounded down", ", rounded up", ", rounded to the nearest"};
    if (unscaled(expr->operands.items[1])->span.source) {
        write_arithmetic(author, prose, expr, " ÷ ");
    } else {
        write_value(author, prose, expr->operands.items[0], GRIP_PRODUCT);
    }
    speak(author, prose, ways[expr->rounding]);
}

static void write_choices(Author *author, Prose *prose, const Expr *expr) {
    for (; expr->kind == EXPR_IF; expr = unscaled(expr->operands.items[2])) {
        write_value(author, prose, expr->operands.items[1], GRIP_CLAUSE);
        speak(author, prose, " if %t, otherwise ", expr->operands.items[0]);
    }
    write_value(author, prose, expr, GRIP_CLAUSE);
}

static void write_match(Author *author, Prose *prose, const Expr *expr) {
    const Expr *subject = expr->operands.items[0];
    Throw throw = throw_of(author, subject);
    speak(author, prose, "by %a: ", subject);
    for (size_t i = 1; i < expr->operands.count; i++) {
        const ArmKeys *keys = &expr->arms[i - 1];
        speak(author, prose, i > 1 ? "; " : "");
        write_value(author, prose, expr->operands.items[i], GRIP_CLAUSE);
        speak(author, prose, keys->is_else ? " otherwise" : " for %s", arm_key(author, subject, keys));
        if (throw.roll && throw.low == 0 && throw.high == 0) {
            prose_add(
                author->arena, prose, STYLE_CHANCE,
                arena_format(author->arena, " (%s)",
                             percent_text(author->arena, throw_chance(author, &throw, 0, keys->values))));
        }
    }
}

static void write_loop(Author *author, Prose *prose, const Expr *expr) {
    Expr *const *operands = expr->operands.items;
    const Expr *body = unscaled(operands[2]);
    speak(author, prose,
          expr->kind == EXPR_COUNT ? "the count of each "
          : expr->kind == EXPR_SUM ? "the total, for each "
                                   : "one ");
    write_range(author, prose, expr->local, operands[0], operands[1]);
    speak(author, prose,
          expr->kind == EXPR_COUNT      ? " where %t"
          : expr->kind == EXPR_SUM      ? ", of %a"
          : body->kind == EXPR_CONSTANT ? " drawn at random"
                                        : " drawn at random, weighted by %a",
          body);
}

static void write_record(Author *author, Prose *prose, const Expr *expr) {
    for (size_t i = 0; i < expr->operands.count; i++) {
        speak(author, prose, i ? "; %s: %e" : "(%s: %e",
              spoken_name(author->arena, expr->type.record->fields.items[i].name.text),
              expr->operands.items[i]);
    }
    speak(author, prose, ")");
}

static void write_field(Author *author, Prose *prose, const Expr *expr) {
    static const char *const link_fields[] = {"the first end of %a", "the second end of %a", "the kind of %a",
                                              "the length of %a"};
    const Expr *whole = expr->operands.items[0];
    if (expr->kind == EXPR_LINK_FIELD) {
        speak(author, prose, link_fields[expr->link_field], whole);
    } else if (whole->type.record) {
        const char *name =
            spoken_name(author->arena, whole->type.record->fields.items[expr->value].name.text);
        speak(author, prose, whole->kind == EXPR_LOOKUP ? "“%s” on " : "“%s” of ", name);
        write_value(author, prose, whole, GRIP_TERM);
    } else {
        write_value(author, prose, whole, GRIP_TERM);
    }
}

static void write_bare(Author *author, Prose *prose, const Expr *expr) {
    Expr *const *operands = expr->operands.items;
    bool is_pair = expr->operands.count == 2;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        prose_add(author->arena, prose, expr->type.kind == TYPE_NUMBER ? STYLE_PLAIN : STYLE_MEMBER,
                  spoken_value(author->arena, &expr->type, expr->value));
        break;
    case EXPR_NEVER: prose_add(author->arena, prose, STYLE_MEMBER, "prohibited"); break;
    case EXPR_LOCAL: speak(author, prose, "%v", expr->local); break;
    case EXPR_NEGATE: speak(author, prose, "−%a", operands[0]); break;
    case EXPR_ABS: speak(author, prose, "%a, ignoring its sign", operands[0]); break;
    case EXPR_ADD: write_arithmetic(author, prose, expr, " + "); break;
    case EXPR_SUBTRACT: write_arithmetic(author, prose, expr, " − "); break;
    case EXPR_MULTIPLY: write_arithmetic(author, prose, expr, " × "); break;
    case EXPR_DIVIDE: write_arithmetic(author, prose, expr, " ÷ "); break;
    case EXPR_ROUND: write_rounding(author, prose, expr); break;
    case EXPR_MOD: speak(author, prose, "the remainder of %a ÷ %a", operands[0], operands[1]); break;
    case EXPR_MIN:
    case EXPR_MAX:
        speak(author, prose, "the %s of ",
              expr->kind == EXPR_MIN ? (is_pair ? "lesser" : "least") : (is_pair ? "greater" : "greatest"));
        write_list(author, prose, expr);
        break;
    case EXPR_CLAMP:
        speak(author, prose, "%a, but at least %a and at most %a", operands[0], operands[1], operands[2]);
        break;
    case EXPR_STEP:
        speak(author, prose,
              operands[1]->kind == EXPR_CONSTANT && operands[1]->value == 1 ? "the one" : "%a places",
              operands[1]);
        speak(author, prose, expr->value > 0 ? " after %a" : " before %a", operands[0]);
        break;
    case EXPR_IF: write_choices(author, prose, expr); break;
    case EXPR_MATCH: write_match(author, prose, expr); break;
    case EXPR_COUNT:
    case EXPR_SUM:
    case EXPR_PICK: write_loop(author, prose, expr); break;
    case EXPR_DICE: write_dice(author, prose, expr); break;
    case EXPR_RECORD: write_record(author, prose, expr); break;
    case EXPR_FIELD:
    case EXPR_LINK_FIELD: write_field(author, prose, expr); break;
    default: write_call(author, prose, expr);
    }
}

static bool is_test(const Expr *expr) {
    return (expr->kind >= EXPR_EQUAL && expr->kind <= EXPR_OR) || expr->kind == EXPR_CAN ||
           expr->kind == EXPR_SEES || expr->kind == EXPR_ANY || expr->kind == EXPR_ALL;
}

void write_value(Author *author, Prose *prose, const Expr *expr, Grip grip) {
    expr = unscaled(expr);
    bool in_brackets = (is_test(expr) ? GRIP_NONE : grip_of(expr)) < grip;
    prose_add(author->arena, prose, STYLE_PLAIN, in_brackets ? "(" : "");
    if (is_test(expr)) {
        prose_add(author->arena, prose, STYLE_PLAIN, "whether ");
        write_test(author, prose, expr, true, GRIP_NONE);
    } else {
        write_bare(author, prose, expr);
    }
    prose_add(author->arena, prose, STYLE_PLAIN, in_brackets ? ")" : "");
}
