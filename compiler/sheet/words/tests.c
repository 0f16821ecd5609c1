// Tests in plain words. A `not` is worked into what it denies: "is not", "there is no".
#include <string.h>

#include "base/text.h"
#include "sheet/author.h"

// "turn 3", "July I", "the combat phase".
static void write_time(Author *author, Prose *prose, const Expr *clock, const char *value) {
    bool is_named = strstr(text_fold(author->arena, value, strlen(value)), "phase") != NULL;
    speak(author, prose,
          clock->rule == author->model->phase ? (is_named ? "the %b" : "the %b phase")
          : clock->type.kind == TYPE_NUMBER   ? "turn %s"
                                              : "%s",
          value);
}

static void write_comparison(Author *author, Prose *prose, const Expr *expr, bool holds) {
    // By kind from EXPR_EQUAL on: for numbers, members and times, and the kind that says the opposite.
    static const struct {
        const char *numbers, *members, *times, *after_members;
        ExprKind opposite;
    } ways[] = {
        {" is ", " is ", " is ", "", EXPR_UNEQUAL},
        {" is not ", " is not ", " is not ", "", EXPR_EQUAL},
        {" is less than ", " comes before ", " is before ", "", EXPR_AT_LEAST},
        {" is at most ", " is ", " is ", " or earlier", EXPR_GREATER},
        {" is more than ", " comes after ", " is after ", "", EXPR_AT_MOST},
        {" is at least ", " is ", " is ", " or later", EXPR_LESS},
    };
    size_t way = (holds ? expr->kind : ways[expr->kind - EXPR_EQUAL].opposite) - EXPR_EQUAL;
    bool of_members = expr->operands.items[0]->type.kind == TYPE_ENUM;
    const Expr *subject = expr->operands.items[0];
    const Expr *other = expr->operands.items[1];
    if (subject->kind == EXPR_STATE && other->kind == EXPR_CONSTANT &&
        (subject->rule == author->model->phase || subject->rule == author->model->turn)) {
        speak(author, prose, "it%s", ways[way].times);
        write_time(author, prose, subject, spoken_value(author->arena, &other->type, other->value));
        speak(author, prose, ways[way].after_members);
        return;
    }
    write_value(author, prose, subject, GRIP_SUM);
    speak(author, prose, of_members ? ways[way].members : ways[way].numbers);
    write_value(author, prose, other, GRIP_CLAUSE);
    speak(author, prose, of_members ? ways[way].after_members : "");
}

static void write_membership(Author *author, Prose *prose, const Expr *expr, bool holds) {
    const Type *type = &expr->operands.items[0]->type;
    if (expr->operands.items[0]->kind == EXPR_STATE &&
        expr->operands.items[0]->rule == author->model->phase) {
        speak(author, prose, holds ? "it is " : "it is not ");
        write_time(author, prose, expr->operands.items[0], spoken_values(author->arena, type, expr->set));
        return;
    }
    write_value(author, prose, expr->operands.items[0], GRIP_SUM);
    speak(author, prose, holds ? " is " : " is not ");
    prose_add(author->arena, prose, STYLE_MEMBER, spoken_values(author->arena, type, expr->set));
}

static void write_quantifier(Author *author, Prose *prose, const Expr *expr, bool holds) {
    Expr *const *operands = expr->operands.items;
    bool is_all = expr->kind == EXPR_ALL;
    speak(author, prose,
          is_all && holds     ? "for every "
          : !is_all && !holds ? "there is no "
                              : "there is some ");
    write_range(author, prose, expr->local, operands[0], operands[1]);
    for (; !is_all && operands[2]->kind == EXPR_ANY; operands = operands[2]->operands.items) {
        speak(author, prose, " and ");
        write_range(author, prose, operands[2]->local, operands[2]->operands.items[0],
                    operands[2]->operands.items[1]);
    }
    speak(author, prose, is_all && holds ? ", " : " where ");
    write_test(author, prose, operands[2], !is_all || holds, GRIP_NONE);
}

static void write_sight(Author *author, Prose *prose, const Expr *expr, bool holds) {
    Expr state = {.kind = EXPR_STATE, .rule = expr->rule};
    state.operands.items = expr->operands.items + 1;
    state.operands.count = expr->operands.count - 1;
    speak(author, prose, "%a %s see ", expr->operands.items[0], holds ? "may" : "may not");
    write_call(author, prose, &state);
}

static void write_bare(Author *author, Prose *prose, const Expr *expr, bool holds, Grip grip) {
    Expr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_AND:
    case EXPR_OR:
        // Where "and" meets "or" there are always brackets, since a reader need not know which binds first.
        for (size_t i = 0; i < expr->operands.count; i++) {
            speak(author, prose, i == 0 ? "" : grip == GRIP_AND ? " and " : " or ");
            write_test(author, prose, operands[i], holds,
                       operands[i]->kind == expr->kind ? grip : GRIP_CLAUSE);
        }
        break;
    case EXPR_IN: write_membership(author, prose, expr, holds); break;
    case EXPR_CAN: speak(author, prose, "%a is %s", operands[0], holds ? "possible" : "prohibited"); break;
    case EXPR_SEES: write_sight(author, prose, expr, holds); break;
    case EXPR_ANY:
    case EXPR_ALL: write_quantifier(author, prose, expr, holds); break;
    case EXPR_STATE:
    case EXPR_CALL: write_predicate(author, prose, expr, holds); break;
    case EXPR_LOCAL: write_flag(author, prose, phrase(author, "%v", expr->local), holds); break;
    case EXPR_CONSTANT: speak(author, prose, (expr->value != 0) == holds ? "always" : "never"); break;
    default:
        if (expr->kind >= EXPR_EQUAL && expr->kind <= EXPR_AT_LEAST) {
            write_comparison(author, prose, expr, holds);
        } else {
            speak(author, prose, "%a is %s", expr, holds ? "yes" : "no");
        }
    }
}

void write_test(Author *author, Prose *prose, const Expr *expr, bool holds, Grip grip) {
    for (; expr->kind == EXPR_NOT; expr = expr->operands.items[0]) {
        holds = !holds;
    }
    Grip own = expr->kind == EXPR_ANY || expr->kind == EXPR_ALL  ? GRIP_NONE
               : expr->kind != EXPR_AND && expr->kind != EXPR_OR ? GRIP_CLAUSE
               : (expr->kind == EXPR_AND) == holds               ? GRIP_AND
                                                                 : GRIP_OR;
    prose_add(author->arena, prose, STYLE_PLAIN, own < grip ? "(" : "");
    write_bare(author, prose, expr, holds, own);
    const char *chance = test_chance(author, expr, holds);
    if (chance) {
        prose_add(author->arena, prose, STYLE_CHANCE,
                  arena_format(author->arena, own == GRIP_AND || own == GRIP_OR ? " (%s in all)" : " (%s)",
                               chance));
    }
    prose_add(author->arena, prose, STYLE_PLAIN, own < grip ? ")" : "");
}
