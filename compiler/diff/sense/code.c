// The senses of expressions and statements.
#include "diff/sense/reading.h"

static Sense noted(const Reading *reading, const void *part, Sense sense) {
    if (reading->noting != WHOLE_ONLY) {
        keep_sense(reading->comparison->arena, &reading->comparison->parts, part, sense);
    }
    return sense;
}

void read_local(Reading *reading, const Local *local) {
    reading->depth++;
    reading->locals[local->index] = reading->noting == PARTS_BY_NAME && local->name.symbol
                                        ? -text_sense(reading->comparison, local->name.symbol->folded)
                                        : reading->depth;
}

// A replaced form has no name of its own, so its contents stand for it.
Sense reference_sense(const Reading *reading, const Rule *rule) {
    RulePairing *pairing = pairing_of(reading->comparison, reading->side, rule);
    if (rule->replaced && !pairing->sense) {
        pairing->sense = form_sense(reading->comparison, reading->side, rule, WHOLE_ONLY);
    }
    return rule->replaced ? pairing->sense : pairing->identity;
}

// A declared result matters only to a value that may not fit it.
Sense result_sense(Reading *reading, const Expr *expr, const Type *type) {
    Comparison *comparison = reading->comparison;
    if (expr && expr->kind == EXPR_RECORD && type->kind == TYPE_RECORD) {
        size_t from = comparison->words.count;
        add_word(comparison, EXPR_RECORD);
        for (size_t i = 0; i < expr->operands.count; i++) {
            add_word(comparison, 0);
        }
        for (size_t i = 0; i < expr->operands.count; i++) {
            Sense sense = result_sense(reading, expr->operands.items[i], &type->record->fields.items[i].type);
            comparison->words.items[from + 1 + earlier_result(comparison, reading->side, type->record, i)] =
                sense;
        }
        return seal_words(comparison, from);
    }
    Sense sense = expr_sense(reading, expr);
    bool fits =
        !expr || type->kind != TYPE_NUMBER ||
        (expr->kind == EXPR_CONSTANT ? values_has(type->values, expr->value)
                                     : values_within(comparison->arena, expr->type.values, type->values));
    return fits ? sense : SENSE(comparison, MAY_LEAVE, sense, type_sense(comparison, reading->side, type));
}

static Sense membership_sense(const Reading *reading, const Type *subject, ValueSet set) {
    Arena *arena = reading->comparison->arena;
    Branch branches[] = {{values_common(arena, subject->values, set), false, 1},
                         {values_without(arena, subject->values, set), true, 0}};
    return branches_sense(reading->comparison, reading->side, subject, branches, 2);
}

// The order of the faces decides what a seed rolls.
static void add_dice(const Reading *reading, const Expr *expr) {
    Comparison *comparison = reading->comparison;
    const Dice *dice = expr->dice;
    size_t from = comparison->words.count;
    EACH (run, dice->faces) {
        if (run > dice->faces.items && run[-1].high + 1LL == run->low) {
            LAST(comparison->words) = run->high;
        } else {
            add_word(comparison, run->low);
            add_word(comparison, run->high);
        }
    }
    Sense faces = seal_words(comparison, from);
    add_word(comparison, SENSE(comparison, faces, dice->tens_and_units, dice->keep,
                               dice->keep == KEEP_ALL ? 0 : dice->kept, dice->counts));
    if (expr->operands.count > 1) {
        add_word(comparison, dice->comparison);
    } else if (dice->counts) {
        Type shown = number_type(comparison->arena, INT32_MIN, INT32_MAX, 1);
        if (!dice->tens_and_units) {
            shown.values = values_from_runs(comparison->arena, dice->faces.items, dice->faces.count);
        }
        add_word(comparison, membership_sense(reading, &shown, dice->passing));
    }
}

// In the order of the parameters. The order in which they are written counts only if someone could tell.
static void add_arguments(Reading *reading, const Expr *call) {
    Comparison *comparison = reading->comparison;
    const Rule *rule = call->rule;
    size_t written = comparison->words.count;
    bool in_order = false;
    EACH (operand, call->operands) {
        add_word(comparison, expr_sense(reading, *operand));
        in_order |= ((*operand)->effects & EFFECTS_NOTICED) != 0;
    }
    size_t from = comparison->words.count;
    add_word(comparison, reference_sense(reading, rule));
    for (size_t i = call->kind >= EXPR_ROUTE; i < rule->parameters.count; i++) {
        Argument argument = call->arguments[i];
        bool is_ratio = rule->table && rule->table->axes[i].kind == AXIS_RATIO;
        add_word(comparison, (Sense)argument.shift_count);
        for (size_t part = 0; part <= is_ratio + argument.shift_count; part++) {
            Sense operand = comparison->words.items[written + argument.operand + part];
            add_word(comparison, operand);
        }
    }
    for (size_t i = 0; in_order && i < call->operands.count; i++) {
        Sense operand = comparison->words.items[written + i];
        if (call->operands.items[i]->kind != EXPR_CONSTANT) {
            add_word(comparison, operand);
        }
    }
    // Two arguments may read alike and still be told apart, as two rolls are.
    for (size_t i = call->kind >= EXPR_ROUTE; in_order && i < rule->parameters.count; i++) {
        size_t turn = 0;
        for (size_t earlier = 0; earlier < call->arguments[i].operand; earlier++) {
            turn += (call->operands.items[earlier]->effects & EFFECTS_NOTICED) != 0;
        }
        bool counts = call->operands.items[call->arguments[i].operand]->kind != EXPR_CONSTANT;
        add_word(comparison, counts ? (Sense)turn : 0);
    }
    Sense arguments = seal_words(comparison, from);
    comparison->words.count = written;
    add_word(comparison, arguments);
}

static void add_match(Reading *reading, const Expr *match) {
    size_t count = match->operands.count - 1;
    Branch *branches = NEW_ARRAY(reading->comparison->arena, Branch, count);
    const Expr *subject = match->operands.items[0];
    for (size_t i = 0; i < count; i++) {
        branches[i] = (Branch){match->arms[i].values, match->arms[i].is_else,
                               expr_sense(reading, match->operands.items[i + 1])};
    }
    add_word(reading->comparison, expr_sense(reading, subject));
    add_word(reading->comparison,
             branches_sense(reading->comparison, reading->side, &subject->type, branches, count));
}

// Says whether that took in the operands too.
static bool add_particulars(Reading *reading, const Expr *expr) {
    Comparison *comparison = reading->comparison;
    switch (expr->kind) {
    case EXPR_STEP: add_word(comparison, expr->value); return false;
    case EXPR_FIELD:
        add_word(comparison,
                 (Sense)earlier_result(comparison, reading->side, expr->operands.items[0]->type.record,
                                       (size_t)expr->value));
        return false;
    case EXPR_LOCAL: add_word(comparison, reading->locals[expr->local->index]); return false;
    case EXPR_ROUND: add_word(comparison, expr->rounding); return false;
    case EXPR_LINK_FIELD: add_word(comparison, expr->link_field); return false;
    case EXPR_IN:
        add_word(comparison, membership_sense(reading, &expr->operands.items[0]->type, expr->set));
        return false;
    case EXPR_DICE: add_dice(reading, expr); return false;
    case EXPR_STATE:
    case EXPR_SEES: add_word(comparison, reference_sense(reading, expr->rule)); return false;
    case EXPR_COUNT:
    case EXPR_SUM:
    case EXPR_ANY:
    case EXPR_ALL:
    case EXPR_PICK:
        read_local(reading, expr->local);
        add_word(comparison, expr->local->type.denominator);
        return false;
    case EXPR_CALL:
    case EXPR_LOOKUP:
    case EXPR_ROUTE:
    case EXPR_ROUTE_STEP: add_arguments(reading, expr); return true;
    case EXPR_MATCH: add_match(reading, expr); return true;
    default: return false;
    }
}

// The denominator of a fraction shows only in how soon it overflows.
static Sense scale_that_shows(const Expr *expr) {
    return expr->type.kind == TYPE_NUMBER && !type_is_bounded(&expr->type) ? expr->type.denominator - 1 : 0;
}

Sense expr_sense(Reading *reading, const Expr *expr) {
    Comparison *comparison = reading->comparison;
    if (!expr) {
        return 0;
    }
    if (expr->kind == EXPR_CONSTANT) {
        return noted(reading, expr, value_sense(comparison, reading->side, &expr->type, expr->value));
    }
    if (expr->kind == EXPR_SCALE && !scale_that_shows(expr)) {
        return noted(reading, expr, expr_sense(reading, expr->operands.items[0]));
    }
    Sense depth = reading->depth;
    size_t from = comparison->words.count;
    add_word(comparison, expr->kind);
    add_word(comparison, scale_that_shows(expr));
    if (!add_particulars(reading, expr)) {
        EACH (operand, expr->operands) {
            add_word(comparison, expr_sense(reading, *operand));
        }
    }
    // Members are compared, stepped along and gone through in the order of their enum.
    const Type *first = expr->operands.count ? &expr->operands.items[0]->type : NULL;
    bool passes_on = expr->kind >= EXPR_CALL;
    if (first && first->kind == TYPE_ENUM && !passes_on && expr->kind != EXPR_EQUAL &&
        expr->kind != EXPR_UNEQUAL) {
        add_word(comparison, enum_pairing(comparison, reading->side, first->enumeration)->identity);
    }
    reading->depth = depth;
    Sense sense = seal_words(comparison, from);
    // `--set` on one index wraps the starting value in an `if`, even to give it the value that it had.
    if (expr->kind == EXPR_IF && !expr->node && expr->operands.items[1]->kind == EXPR_CONSTANT &&
        expr == reading->rule->value && is_stored(reading->rule)) {
        const Expr *given = expr->operands.items[1];
        const Expr *rest = expr->operands.items[2];
        sense =
            rest->kind == EXPR_CONSTANT && rest->value == given->value ? expr_sense(reading, rest) : sense;
    }
    return noted(reading, expr, sense);
}

// The values that it shows, in their order: nothing can prove that new words make up for a swap.
Sense message_sense(Reading *reading, Message message) {
    size_t from = reading->comparison->words.count;
    EACH (piece, message) {
        if (piece->value) {
            add_word(reading->comparison, expr_sense(reading, piece->value));
        }
    }
    return seal_words(reading->comparison, from);
}

static Sense arms_sense(Reading *reading, const Statement *statement) {
    Branch *branches = NEW_ARRAY(reading->comparison->arena, Branch, statement->arms.count);
    EACH (arm, statement->arms) {
        branches[arm - statement->arms.items] = (Branch){
            arm->keys.values, arm->keys.is_else, noted(reading, arm, block_sense(reading, arm->body))};
    }
    return branches_sense(reading->comparison, reading->side, &statement->value->type, branches,
                          statement->arms.count);
}

static Sense statement_sense(Reading *reading, const Statement *statement) {
    Comparison *comparison = reading->comparison;
    const Local *local = statement->local;
    Sense depth = reading->depth;
    size_t from = comparison->words.count;
    add_word(comparison, A_STATEMENT);
    add_word(comparison, statement->kind);
    add_word(comparison, expr_sense(reading, statement->target));
    add_word(comparison, expr_sense(reading, statement->low));
    add_word(comparison, expr_sense(reading, statement->high));
    if (local) {
        read_local(reading, local);
        bool type_counts = local->kind == LOCAL_VAR || (local->kind == LOCAL_LOOP && local->type.enumeration);
        add_word(comparison, type_counts                 ? type_sense(comparison, reading->side, &local->type)
                             : local->kind == LOCAL_LOOP ? -local->type.denominator
                                                         : 0);
    }
    add_word(comparison, statement->kind == STATEMENT_RETURN
                             ? result_sense(reading, statement->value, &reading->rule->type)
                             : expr_sense(reading, statement->value));
    add_word(comparison, message_sense(reading, statement->message));
    if (statement->kind == STATEMENT_SAY) {
        // Which message is heard may be all that tells two results apart.
        Sense earlier = kept_sense(&comparison->reworded, statement);
        add_word(comparison, earlier ? earlier : message_text_sense(comparison, statement->message));
    }
    add_word(comparison, block_sense(reading, statement->body));
    add_word(comparison, block_sense(reading, statement->otherwise));
    add_word(comparison, statement->kind == STATEMENT_MATCH ? arms_sense(reading, statement) : 0);
    reading->depth = statement->kind == STATEMENT_LET ? reading->depth : depth;
    return noted(reading, statement, seal_words(comparison, from));
}

Sense block_sense(Reading *reading, Block block) {
    Sense depth = reading->depth;
    size_t from = reading->comparison->words.count;
    EACH (statement, block) {
        add_word(reading->comparison, statement_sense(reading, *statement));
    }
    reading->depth = depth;
    return seal_words(reading->comparison, from);
}
