// Public messages that show what some side may not see.
#include "warn/proofreader.h"

static bool is_hidden(const Rule *state) {
    return state->kind <= RULE_STATE && state->when &&
           !(state->when->kind == EXPR_CONSTANT && state->when->value);
}

static void pass_audience(Proofreader *reader, const Rule *caller, const Rule *callee) {
    Notes *notes = notes_of(reader, callee);
    notes->has_callers = true;
    notes->is_public |= notes_of(reader, caller)->is_public && !caller->secret;
}

// What a rule with `secret if` runs is taken to be secret when that matters.
void find_audiences(Proofreader *reader) {
    RuleList rules = reader->model->callees_first;
    EACH (rule, rules) {
        for (size_t i = 0; (*rule)->kind > RULE_STATE && i < (*rule)->uses.count; i++) {
            const Rule *used = (*rule)->uses.items[i];
            Notes *notes = notes_of(reader, *rule);
            notes->secret = notes->secret     ? notes->secret
                            : is_hidden(used) ? used
                                              : notes_of(reader, used)->secret;
        }
    }
    for (size_t i = rules.count; i-- > 0;) {
        const Rule *rule = rules.items[i];
        Notes *notes = notes_of(reader, rule);
        notes->shows = NEW_ARRAY(reader->arena, bool, rule->parameters.count);
        notes->is_public = !(rule->secret && rule->secret->kind == EXPR_CONSTANT && rule->secret->value) &&
                           (notes->is_public || rule->kind == RULE_ACTION || !notes->has_callers);
        for (size_t j = 0; rule->kind < RULE_QUESTION && j < rule->uses.count; j++) {
            // A trigger names its actions, but does not run them.
            if (rule->kind != RULE_TRIGGER || j >= rule->actions.count) {
                pass_audience(reader, rule, rule->uses.items[j]);
            }
        }
        for (size_t j = 0; j < rule->before.count + rule->after.count; j++) {
            pass_audience(
                reader, rule,
                (j < rule->before.count ? rule->before.items[j] : rule->after.items[j - rule->before.count])
                    .trigger);
        }
    }
}

// Whether what is known here shows that a side sees the value, by `sees` or by the state's own test.
static bool is_seen_by(Proofreader *reader, Knowledge known, const Expr *read, int32_t side) {
    const Rule *state = read->rule;
    ValueSet viewer = values_range(reader->arena, side, side);
    Expr *operands[LIMIT_PARAMETERS + 1] = {
        &(Expr){.kind = EXPR_CONSTANT, .type = state->subject->type, .value = side}};
    for (size_t i = 0; i < read->operands.count; i++) {
        operands[i + 1] = read->operands.items[i];
    }
    Expr sees = {.kind = EXPR_SEES,
                 .type = {.denominator = 1},
                 .rule = read->rule,
                 .operands = {operands, read->operands.count + 1}};
    if (!values_has(recall(reader, known, &sees, NULL, values_range(reader->arena, 0, 1)), 0)) {
        return true;
    }
    ValueSet *values = NULL;
    const Rule *caller = NULL;
    reader->quiet++;
    const Expr **arguments = call_arguments(reader, known, read, &values);
    reader->quiet--;
    if (!enter_call(reader, state, arguments, values, &caller)) {
        return false;
    }
    *binding_of(reader, state->subject) = (LocalNotes){.is_known = true, .values = viewer};
    bool is_seen = assume(reader, known, state->when, false).unreachable;
    leave_call(reader, caller);
    return is_seen;
}

static bool is_seen_by_all(Proofreader *reader, Knowledge known, const Expr *read) {
    bool is_seen = true;
    for (size_t side = 0; is_seen && side < reader->model->sides->members.count; side++) {
        is_seen = is_seen_by(reader, known, read, (int32_t)side);
    }
    return is_seen;
}

const Rule *secret_in(Proofreader *reader, Knowledge known, const Expr *expr) {
    if (!reader->model->sides || reader->quiet || known.unreachable) {
        return NULL;
    }
    const LocalNotes *binding = expr->kind == EXPR_LOCAL ? binding_of(reader, expr->local) : NULL;
    const Rule *secret = binding ? binding->secret : NULL;
    if (expr->kind == EXPR_STATE && is_hidden(expr->rule) && !is_seen_by_all(reader, known, expr)) {
        secret = expr->rule;
    } else if (expr->kind >= EXPR_CALL && expr->kind <= EXPR_ROUTE_STEP && expr->rule->kind != RULE_CHOICE) {
        secret = notes_of(reader, expr->rule)->secret;
    }
    for (size_t i = 0; !secret && i < expr->operands.count; i++) {
        secret = secret_in(
            reader,
            expr->kind == EXPR_IF && i > 0 ? assume(reader, known, expr->operands.items[0], i == 1) : known,
            expr->operands.items[i]);
    }
    return secret;
}

// Notes the parameters of the rule at hand that an expression names.
static void note_shown(void *data, Expr *expr) {
    Proofreader *reader = data;
    LocalList parameters = reader->rule->parameters;
    for (size_t i = 0; expr->kind == EXPR_LOCAL && i < parameters.count; i++) {
        if (parameters.items[i] == expr->local) {
            notes_of(reader, reader->rule)->shows[i] = true;
        }
    }
}

// `teller` is the rule that the value is handed to, or NULL if it stands in a message.
static void warn_if_secret(Proofreader *reader, Knowledge known, Expr *value, const Rule *teller) {
    const Rule *rule = reader->rule;
    if (!notes_of(reader, rule)->is_public || rule->kind >= RULE_QUESTION) {
        return;
    }
    visit_expr(&(Visitor){.expr = note_shown, .data = reader}, value);
    const Rule *secret =
        secret_in(reader, rule->secret ? assume(reader, known, rule->secret, false) : known, value);
    if (!secret) {
        return;
    }
    const char *message =
        teller ? arena_format(reader->arena, "a message of '%s'", teller->name.text) : "this message";
    Diagnostic *leak = warn(reader, "leak", value->span,
                            "every side hears %s, but it shows '%s', which not every side may see", message,
                            secret->name.text);
    add_note_at(reader->context, leak, secret->when->span, "this says who sees it");
    add_note(reader->context, leak, "write 'say to SIDE', make the rule 'secret', or leave the value out");
}

void warn_of_leak(Proofreader *reader, Knowledge known, const Statement *statement) {
    if (statement->kind == STATEMENT_DO) {
        const Expr *call = statement->value;
        for (size_t i = 0; i < call->rule->parameters.count; i++) {
            if (notes_of(reader, call->rule)->shows[i] && !call->rule->secret) {
                warn_if_secret(reader, known, call->operands.items[call->arguments[i].operand], call->rule);
            }
        }
    }
    EACH (piece, statement->message) {
        if (piece->value && !statement->target) {
            warn_if_secret(reader, known, piece->value, NULL);
        }
    }
}
