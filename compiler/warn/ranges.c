// The values that an expression can really give, by what is known where it stands.
#include "check/interval.h"
#include "warn/proofreader.h"

enum { MOST_COMBINATIONS = 144, DEEPEST_CALL = 8, MOST_RUNS = 64 };

bool depends_on_dice(const Proofreader *reader, const Expr *expr) {
    const LocalNotes *binding = expr->kind == EXPR_LOCAL ? binding_of(reader, expr->local) : NULL;
    bool rolled = expr->effects & EFFECT_ROLLS || (binding && binding->is_rolled);
    for (size_t i = 0; !rolled && i < expr->operands.count; i++) {
        rolled = depends_on_dice(reader, expr->operands.items[i]);
    }
    return rolled;
}

ValueSet store(Proofreader *reader, const Expr *expr, ValueSet values, const Type *type, const char *name) {
    ValueSet fitting = values_common(reader->arena, values, type->values);
    if (values.count && !fitting.count && !reader->quiet && type->kind == TYPE_NUMBER) {
        Diagnostic *misfit = warn(
            reader, "out-of-range", expr->span, "'%s' takes %s, but here it would be %s, which never fits",
            name, type_text(reader->arena, type), values_text(reader->arena, type, values, 4));
        add_note(reader->context, misfit,
                 "in play this is a fault; mend the value, widen the range, or hold it in with 'clamp(x, "
                 "low, high)'");
    }
    return fitting;
}

static ValueSet few_runs(Arena *arena, ValueSet values) {
    return values.count > MOST_RUNS ? values_range(arena, values_low(values), values_high(values)) : values;
}

// Value by value where there are few, so that `2 * 1d6` has no odd results and `d66 + 1` keeps its holes.
static ValueSet combine_operands(Arena *arena, const Expr *expr, const ValueSet *operands) {
    size_t count = expr->operands.count;
    ValueSet b = count == 2 ? operands[1] : values_range(arena, 0, 0);
    bool keeps_runs = expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT || expr->kind == EXPR_NEGATE ||
                      expr->kind == EXPR_MIN || expr->kind == EXPR_MAX;
    if (count > 2 ||
        (keeps_runs && operands[0].count == 1 && b.count == 1 &&
         (operands[0].items->parity & b.items->parity) == PARITY_ANY) ||
        values_size(operands[0]) > MOST_COMBINATIONS ||
        values_size(operands[0]) * values_size(b) > MOST_COMBINATIONS) {
        return arithmetic_range(arena, expr, operands);
    }
    RunList results = {0};
    for (int64_t x = values_low(operands[0]); x <= INT32_MAX; x = values_next(operands[0], x + 1)) {
        for (int64_t y = values_low(b); y <= INT32_MAX; y = values_next(b, y + 1)) {
            Run pair[] = {{(int32_t)x, (int32_t)x, PARITY_ANY}, {(int32_t)y, (int32_t)y, PARITY_ANY}};
            PUSH(arena, results,
                 *arithmetic_range(arena, expr, (ValueSet[]){{&pair[0], 1}, {&pair[1], 1}}).items);
        }
    }
    return values_from_runs(arena, results.items, results.count);
}

static ValueSet reach_arithmetic(Proofreader *reader, Knowledge known, const Expr *expr) {
    ValueSet *operands = NEW_ARRAY(reader->arena, ValueSet, expr->operands.count);
    bool is_reached = true;
    for (size_t i = 0; i < expr->operands.count; i++) {
        operands[i] = reach(reader, known, expr->operands.items[i]);
        is_reached &= operands[i].count > 0;
    }
    ValueSet values = is_reached ? combine_operands(reader->arena, expr, operands) : (ValueSet){0};
    return expr->kind == EXPR_SUBTRACT
               ? recall(reader, known, expr->operands.items[0], expr->operands.items[1], values)
               : values;
}

// The parts of a test are proofread; whether it can pass is asked only when it is assumed.
static ValueSet reach_test(Proofreader *reader, Knowledge known, const Expr *expr) {
    for (size_t i = 0; i < expr->operands.count && !reader->quiet; i++) {
        bool is_lazy = i == 1 && (expr->kind == EXPR_AND || expr->kind == EXPR_OR);
        reach(reader,
              is_lazy ? assume(reader, known, expr->operands.items[0], expr->kind == EXPR_AND) : known,
              expr->operands.items[i]);
    }
    return expr->type.values;
}

static ValueSet reach_part(Proofreader *reader, Knowledge known, const Expr *expr, size_t field) {
    return field == SIZE_MAX ? reach(reader, known, expr) : reach_field(reader, known, expr, field);
}

static ValueSet reach_branches(Proofreader *reader, Knowledge known, const Expr *expr, size_t field) {
    const Expr *subject = expr->operands.items[0];
    RunList runs = {0};
    reach(reader, known, subject);
    for (size_t i = 1; i < expr->operands.count; i++) {
        Knowledge there = expr->kind == EXPR_IF
                              ? assume(reader, known, subject, i == 1)
                              : assume_within(reader, known, subject, expr->arms[i - 1].values);
        ValueSet values = reach_part(reader, there, expr->operands.items[i], field);
        EACH (run, values) {
            PUSH(reader->arena, runs, *run);
        }
    }
    return values_from_runs(reader->arena, runs.items, runs.count);
}

static ValueSet reach_loop(Proofreader *reader, Knowledge known, const Expr *expr) {
    ValueSet operands[3] = {reach(reader, known, expr->operands.items[0]),
                            reach(reader, known, expr->operands.items[1])};
    ValueSet domain = values_range(reader->arena, values_low(operands[0]), values_high(operands[1]));
    LocalNotes *binding = binding_of(reader, expr->local);
    if (binding) {
        *binding = (LocalNotes){.is_known = true, .values = domain};
    }
    Knowledge inside = known;
    inside.unreachable |= domain.count == 0;
    operands[2] = reach(reader, inside, expr->operands.items[2]);
    if (expr->kind == EXPR_COUNT || expr->kind == EXPR_SUM) {
        return arithmetic_range(reader->arena, expr, operands);
    }
    return expr->kind == EXPR_PICK ? domain : expr->type.values;
}

const Expr **call_arguments(Proofreader *reader, Knowledge known, const Expr *call, ValueSet **values) {
    LocalList parameters = call->rule->parameters;
    const Expr **arguments = NEW_ARRAY(reader->arena, const Expr *, parameters.count);
    *values = NEW_ARRAY(reader->arena, ValueSet, parameters.count);
    for (size_t i = call->kind == EXPR_ROUTE || call->kind == EXPR_ROUTE_STEP; i < parameters.count; i++) {
        const Local *parameter = parameters.items[i];
        arguments[i] = call->operands.items[call->kind == EXPR_STATE  ? i
                                            : call->kind == EXPR_SEES ? i + 1
                                                                      : call->arguments[i].operand];
        (*values)[i] = store(reader, arguments[i], reach(reader, known, arguments[i]), &parameter->type,
                             parameter->name.symbol ? parameter->name.text : call->rule->name.text);
    }
    return arguments;
}

bool enter_call(Proofreader *reader, const Rule *callee, const Expr *const *arguments, const ValueSet *values,
                const Rule **caller) {
    if (reader->call_depth >= DEEPEST_CALL || reader->fuel < callee->locals.count + 1) {
        return false;
    }
    reader->fuel -= callee->locals.count + 1;
    for (size_t i = 0; i < callee->parameters.count; i++) {
        const LocalNotes *passed_on =
            arguments[i]->kind == EXPR_LOCAL ? binding_of(reader, arguments[i]->local) : NULL;
        const Expr *alias = passed_on && passed_on->alias ? passed_on->alias : arguments[i];
        notes_of(reader, callee)->locals[i] = (LocalNotes){
            .is_known = true,
            .values = values[i],
            .alias =
                alias->effects & (EFFECT_ROLLS | EFFECT_ASKS) || alias->kind == EXPR_CONSTANT ? NULL : alias};
    }
    *caller = reader->rule;
    reader->rule = callee;
    reader->call_depth++;
    reader->quiet++;
    return true;
}

void leave_call(Proofreader *reader, const Rule *caller) {
    for (size_t i = 0; i < reader->rule->locals.count; i++) {
        notes_of(reader, reader->rule)->locals[i] = (LocalNotes){0};
    }
    reader->rule = caller;
    reader->call_depth--;
    reader->quiet--;
}

static ValueSet reach_call(Proofreader *reader, Knowledge known, const Expr *call) {
    const Rule *callee = call->rule;
    const Rule *caller = NULL;
    ValueSet *values = NULL;
    const Expr **arguments = call_arguments(reader, known, call, &values);
    if (call->kind != EXPR_CALL || callee->kind >= RULE_ACTION) {
        return call->type.values;
    }
    ValueSet result =
        notes_of(reader, callee)->has_result ? notes_of(reader, callee)->result : call->type.values;
    if (enter_call(reader, callee, arguments, values, &caller)) {
        result = values_common(reader->arena, result, rule_result(reader, known, callee));
        leave_call(reader, caller);
    }
    return result;
}

ValueSet reach_field(Proofreader *reader, Knowledge known, const Expr *record, size_t field) {
    if (known.unreachable || !record->type.record) {
        return (ValueSet){0};
    }
    const LocalNotes *binding = record->kind == EXPR_LOCAL ? binding_of(reader, record->local) : NULL;
    const Field *declared = &record->type.record->fields.items[field];
    switch (record->kind) {
    case EXPR_LOOKUP: return reach_lookup(reader, known, record, field);
    case EXPR_IF:
    case EXPR_MATCH: return reach_branches(reader, known, record, field);
    case EXPR_RECORD:
        return store(reader, record->operands.items[field],
                     reach(reader, known, record->operands.items[field]), &declared->type,
                     declared->name.text);
    case EXPR_CALL: reach_call(reader, known, record); return declared->type.values;
    default: return binding && binding->fields ? binding->fields[field] : declared->type.values;
    }
}

static ValueSet reach_kind(Proofreader *reader, Knowledge known, const Expr *expr) {
    const LocalNotes *binding = NULL;
    switch (expr->kind) {
    case EXPR_CONSTANT:
    case EXPR_NEVER: return expr->type.values;
    case EXPR_LOCAL:
        binding = binding_of(reader, expr->local);
        return binding && binding->is_known ? binding->values : expr->type.values;
    case EXPR_IF:
    case EXPR_MATCH: return reach_branches(reader, known, expr, SIZE_MAX);
    case EXPR_DICE:
        reach_test(reader, known, expr);
        return expr->operands.items[0]->kind == EXPR_CONSTANT
                   ? expr->type.values
                   : dice_results(reader->arena, expr->dice,
                                  reach_quietly(reader, known, expr->operands.items[0]));
    case EXPR_LOOKUP: return reach_lookup(reader, known, expr, SIZE_MAX);
    case EXPR_FIELD: return reach_field(reader, known, expr->operands.items[0], (size_t)expr->value);
    case EXPR_STATE:
    case EXPR_CALL:
    case EXPR_ROUTE:
    case EXPR_ROUTE_STEP: return reach_call(reader, known, expr);
    default:
        if (expr->kind >= EXPR_COUNT && expr->kind <= EXPR_PICK) {
            return reach_loop(reader, known, expr);
        }
        return expr->kind <= EXPR_STEP ? reach_arithmetic(reader, known, expr)
                                       : reach_test(reader, known, expr);
    }
}

ValueSet reach(Proofreader *reader, Knowledge known, const Expr *expr) {
    if (known.unreachable) {
        return (ValueSet){0};
    }
    if (reader->quiet && reader->fuel == 0) {
        return expr->type.values;
    }
    reader->fuel -= reader->quiet > 0;
    if (expr->type.record) {
        for (size_t i = 0; i < (expr->kind == EXPR_RECORD ? expr->operands.count : 1); i++) {
            reach_field(reader, known, expr, i);
        }
        return (ValueSet){0};
    }
    ValueSet values = values_common(reader->arena, few_runs(reader->arena, reach_kind(reader, known, expr)),
                                    expr->type.values);
    return recall(reader, known, expr, NULL, values);
}

ValueSet reach_quietly(Proofreader *reader, Knowledge known, const Expr *expr) {
    reader->quiet++;
    ValueSet values = reach(reader, known, expr);
    reader->quiet--;
    return values;
}
