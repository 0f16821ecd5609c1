// One statement as an order to the players. For a loop, the words that lead to its steps.
#include "sheet/author.h"

static const char *roll_of(const Expr *value) {
    return unscaled(value)->kind == EXPR_DICE && !unscaled(value)->dice->counts ? "a roll of " : "";
}

static void write_change(Author *author, Prose *prose, const Statement *statement) {
    const Expr *target = statement->target;
    const Expr *value = statement->value;
    if (target->kind == EXPR_STATE && target->type.kind == TYPE_TRUTH && value->kind == EXPR_CONSTANT &&
        write_attribute(author, prose, target, value->value ? "mark %a as %r" : "mark %a as not %r")) {
        return;
    }
    if (statement->kind == STATEMENT_ASSIGN) {
        speak(author, prose, "set %e to %s%e", target, roll_of(value), value);
    } else if (target->type.kind == TYPE_ENUM) {
        speak(author, prose, "move %e %s by %e", target, statement->kind == STATEMENT_ADD ? "on" : "back",
              value);
    } else {
        speak(author, prose, statement->kind == STATEMENT_ADD ? "add %a to %e" : "take %a from %e", value,
              target);
    }
}

static void write_deed(Author *author, Prose *prose, const Expr *call) {
    const Model *model = author->model;
    if (call->rule->replaced) {
        speak(author, prose, "follow the earlier rule");
    } else if (call->rule == model->game_end) {
        speak(author, prose, "end the game");
    } else if (call->rule == model->next || call->rule == model->next_turn) {
        speak(author, prose,
              call->rule == model->next ? "go on to the next phase" : "play on to the last phase of a turn");
    } else {
        speak(author, prose, "carry out %r", call->rule);
        write_arguments(author, prose, call, 0);
    }
}

static void write_requirement(Author *author, Prose *prose, const Statement *statement) {
    speak(author, prose, "only if %t. ", statement->value);
    Prose reason = phrase(author, "%m", statement->message);
    EACH (words, reason) {
        words->style = STYLE_ASIDE;
    }
    speak(author, prose, "%p", reason);
}

void write_statement(Author *author, Prose *prose, const Statement *statement) {
    const Expr *value = statement->value;
    switch (statement->kind) {
    case STATEMENT_LET:
        speak(author, prose, statement->local->kind == LOCAL_VAR ? "start %v at %s%e" : "let %v be %s%e",
              statement->local, roll_of(value), value);
        break;
    case STATEMENT_ASSIGN:
    case STATEMENT_ADD:
    case STATEMENT_SUBTRACT: write_change(author, prose, statement); break;
    case STATEMENT_FOR:
        speak(author, prose, "for each ");
        write_range(author, prose, statement->local, statement->low, statement->high);
        speak(author, prose, value ? " where %t" : "", value);
        break;
    case STATEMENT_REPEAT: speak(author, prose, "do this %a times", value); break;
    case STATEMENT_WHILE: speak(author, prose, "as long as %t", value); break;
    case STATEMENT_REQUIRE: write_requirement(author, prose, statement); break;
    case STATEMENT_PAY:
        // A route has a "from" of its own.
        if (unscaled(value)->kind <= EXPR_STATE) {
            speak(author, prose, "pay %e from %e", value, statement->target);
        } else {
            speak(author, prose, "from %e, pay %e", statement->target, value);
        }
        break;
    case STATEMENT_DO: write_deed(author, prose, value); break;
    case STATEMENT_SAY:
        speak(author, prose, statement->target ? "tell %a " : "announce ", statement->target);
        speak(author, prose, "%m", statement->message);
        break;
    case STATEMENT_RETURN:
        speak(author, prose, value->kind == EXPR_NEVER ? "stop; it is %e" : "stop; the result is %e", value);
        break;
    default: break; // the rest stand only in questions and examples, whose steps are not shown
    }
}
