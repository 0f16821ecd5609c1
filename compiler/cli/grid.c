// Reading settings such as `attack=3..6` and `weapon=rifle,pistol`.
#include "cli/grid.h"

#include <string.h>

#include "base/arithmetic.h"
#include "base/spelling.h"
#include "base/text.h"
#include "syntax/parse.h"

enum { MOST_COMBINATIONS = 10000 };

static const char *trimmed(Arena *arena, const char *text, size_t length) {
    for (; length > 0 && *text == ' '; length--) {
        text++;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return arena_text(arena, text, length);
}

// False if it is not text.
static bool clean_span(Model *model, const char *text, Span *span) {
    const Source *source = source_decode(model->context, "--set", text, strlen(text));
    *span = (Span){source, 0, source ? source->length : 0};
    return source != NULL;
}

static Name name_of(Model *model, const char *text) {
    Span span = {0};
    text = clean_span(model, text, &span) ? span.source->text : "";
    return context_name(model->context, text, strcspn(text, "[ "), span);
}

static int32_t member_labelled(const Type *type, const char *text) {
    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->enumeration->members.count; i++) {
        const char *label = type->enumeration->members.items[i].label;
        if (label && strcmp(label, text) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

// Values and ranges, written as a table's keys are.
static bool read_keys(Model *model, const char *text, Keys *keys) {
    Span span;
    bool are_keys = clean_span(model, text, &span) && try_keys(model->context, span, keys) && !keys->is_else;
    for (size_t i = 0; are_keys && i < keys->list.count; i++) {
        are_keys = keys->list.items[i].kind == KEY_VALUE || keys->list.items[i].kind == KEY_RANGE;
    }
    return are_keys;
}

static bool refuse_values(Call *call, GridSetting setting, const char *why) {
    wrong_call(call, "'--set %s=%s' %s", setting.name, setting.text, why);
    return false;
}

#define NOT_VALUES "needs a value, a range such as 1..6, or a list such as 1,3,5"

// In the order given, each once.
static bool read_values(Call *call, Model *model, GridSetting setting, const Type *type, ValueList *values) {
    int32_t labelled = member_labelled(type, setting.text);
    Keys keys = {0};
    if (labelled >= 0) {
        PUSH(model->context->arena, *values, labelled);
        return true;
    }
    if (!read_keys(model, setting.text, &keys)) {
        return refuse_values(call, setting, NOT_VALUES);
    }
    Arena *arena = model->context->arena;
    const char *what = arena_format(arena, "'%s'", setting.name);
    Map seen = {0};
    EACH (key, keys.list) {
        int32_t low = 0;
        int32_t high = 0;
        if (!check_literal(model, key->first, type, what, &low) ||
            !check_literal(model, key->kind == KEY_RANGE ? key->last : key->first, type, what, &high)) {
            print_diagnostics(call, model->context);
            return false;
        }
        if (high < low || (int64_t)values->count + high - low >= ODDS_MOST_ANSWERS) {
            return refuse_values(call, setting,
                                 high < low ? "runs backward" : "has more than a million values");
        }
        for (int64_t value = low; value <= high; value++) {
            void **slot = keys.list.count > 1 ? map_slot(arena, &seen, &value, sizeof value) : NULL;
            if (!slot || !*slot) {
                PUSH(arena, *values, (int32_t)value);
            }
            if (slot) {
                *slot = values;
            }
        }
    }
    return true;
}

static bool has_parameter(RuleList questions, Name name) {
    EACH (question, questions) {
        EACH (parameter, (*question)->parameters) {
            if ((*parameter)->name.symbol == name.symbol) {
                return true;
            }
        }
    }
    return false;
}

static bool refuse_name(Call *call, const Model *model, RuleList questions, const char *name) {
    Speller speller = {.typed = name};
    EACH (rule, model->rules) {
        if ((*rule)->kind == RULE_OPTION || (*rule)->kind == RULE_STATE) {
            speller_consider(&speller, (*rule)->name.text);
        }
    }
    EACH (question, questions) {
        EACH (parameter, (*question)->parameters) {
            speller_consider(&speller, (*parameter)->name.text);
        }
    }
    wrong_call(call, "'--set %s' names no option or state, and nothing that these questions take%s", name,
               speller.best ? arena_format(call->arena, "; did you mean '%s'?", speller.best) : "");
    return false;
}

static bool plan_for_pack(Call *call, Model *model, const Rule *state, GridSetting setting, GridPlan *plan) {
    Keys keys = {0};
    if (member_labelled(&state->type, setting.text) >= 0 || !read_keys(model, setting.text, &keys) ||
        (keys.list.count == 1 && keys.list.items[0].kind == KEY_VALUE)) {
        PUSH(call->arena, plan->fixed, arena_format(call->arena, "%s=%s", setting.name, setting.text));
        return true;
    }
    ValueList values = {0};
    if (!read_values(call, model, setting, &state->type, &values)) {
        return false;
    }
    if (values.count > MOST_COMBINATIONS / plan->combinations) {
        return refuse_values(call, setting,
                             "makes more than 10000 ways to set the game up; give fewer values");
    }
    plan->combinations *= values.count;
    Sweep sweep = {.name = strchr(setting.name, '[') ? setting.name : state->name.text};
    EACH (value, values) {
        PUSH(call->arena, sweep.values, value_text(call->arena, &state->type, *value));
    }
    PUSH(call->arena, plan->sweeps, sweep);
    return true;
}

// The last setting of a name counts.
static bool is_set_again(Arena *arena, TextList settings, size_t index) {
    const char *name =
        text_loosen(arena, arena_text(arena, settings.items[index], strcspn(settings.items[index], "=")));
    for (size_t later = index + 1; later < settings.count; later++) {
        const char *other = arena_text(arena, settings.items[later], strcspn(settings.items[later], "="));
        if (strcmp(text_loosen(arena, other), name) == 0) {
            return true;
        }
    }
    return false;
}

bool plan_grid(Call *call, Model *model, RuleList questions, bool has_code, GridPlan *plan) {
    *plan = (GridPlan){.combinations = 1};
    TextList settings = flag_values(call, &FLAG_SET);
    for (size_t i = 0; i < settings.count; i++) {
        const char *whole = settings.items[i];
        const char *equals = strchr(whole, '=');
        if (!equals || equals == whole) {
            wrong_call(call, "'--set' takes NAME=VALUE, as in --set attack=3 or --set attack=1..6, not '%s'",
                       whole);
            return false;
        }
        if (is_set_again(call->arena, settings, i)) {
            continue;
        }
        GridSetting setting = {trimmed(call->arena, whole, (size_t)(equals - whole)),
                               trimmed(call->arena, equals + 1, strlen(equals + 1))};
        Name name = name_of(model, setting.name);
        const Rule *state = model_find(model, SPACE_VALUES, name.text);
        bool is_state = state && (state->kind == RULE_OPTION || state->kind == RULE_STATE);
        bool is_plain = !strpbrk(setting.name, "[ ");
        // A question's parameter hides a value of the same name.
        if (is_plain && (has_parameter(questions, name) || (has_code && !is_state))) {
            PUSH(call->arena, plan->parameters, setting);
            if (!has_parameter(questions, name)) {
                PUSH(call->arena, plan->for_code, setting);
            }
        } else if (!is_state) {
            return refuse_name(call, model, questions, setting.name);
        } else if (!plan_for_pack(call, model, state, setting, plan)) {
            return false;
        }
    }
    return true;
}

// The first enum that has all the members named.
static const Enum *enum_with(const Model *model, Keys keys) {
    EACH (candidate, model->enums) {
        bool has_all = true;
        EACH (key, keys.list) {
            const Node *ends[] = {key->first, key->kind == KEY_RANGE ? key->last : key->first};
            for (size_t i = 0; i < COUNT_OF(ends); i++) {
                has_all &= ends[i]->kind == NODE_NAME && enum_find(*candidate, ends[i]->name.symbol) >= 0;
            }
        }
        if (has_all) {
            return *candidate;
        }
    }
    return NULL;
}

// A parameter of -e has the narrowest type that holds its values.
static bool guess_type(Call *call, Model *model, GridSetting setting, Type *type) {
    Arena *arena = model->context->arena;
    Keys keys = {0};
    if (!read_keys(model, setting.text, &keys)) {
        return refuse_values(call, setting, NOT_VALUES);
    }
    NodeKind kind = keys.list.items[0].first->kind;
    if (kind != NODE_NUMBER) {
        const Enum *enumeration = enum_with(model, keys);
        *type = enumeration ? enum_type(arena, enumeration) : truth_type(arena);
        return enumeration || kind == NODE_TRUTH ||
               refuse_values(call, setting, "needs numbers, yes or no, or the names of one enum's members");
    }
    int64_t denominator = 1;
    EACH (key, keys.list) {
        const Node *ends[] = {key->first, key->kind == KEY_RANGE ? key->last : key->first};
        for (size_t i = 0; i < COUNT_OF(ends) && denominator <= INT32_MAX; i++) {
            denominator =
                common_multiple(denominator, ends[i]->kind == NODE_NUMBER ? ends[i]->number.denominator : 1);
        }
    }
    *type = number_type(arena, INT32_MIN, INT32_MAX, denominator <= INT32_MAX ? (int32_t)denominator : 1);
    ValueList values = {0};
    if (!read_values(call, model, setting, type, &values)) {
        return false;
    }
    int64_t low = INT32_MAX;
    int64_t high = INT32_MIN;
    EACH (value, values) {
        low = smaller(low, *value);
        high = larger(high, *value);
    }
    *type = number_type(arena, low, high, type->denominator);
    return true;
}

typedef struct {
    const Symbol *symbol;
    bool found;
} Mention;

static void find_mention(void *data, Expr *expr) {
    Mention *mention = data;
    mention->found |= expr->kind == EXPR_LOCAL && expr->local->name.symbol == mention->symbol;
}

Rule *compile_question(Call *call, Model *model, const char *code, const GridPlan *plan, Status *status) {
    size_t count = plan->for_code.count;
    Field *parameters = NEW_ARRAY(model->context->arena, Field, count);
    for (size_t i = 0; i < count; i++) {
        parameters[i].name = name_of(model, plan->for_code.items[i].name);
        if (!guess_type(call, model, plan->for_code.items[i], &parameters[i].type)) {
            *status = STATUS_TROUBLE;
            return NULL;
        }
    }
    const Source *source = source_decode(model->context, "<code>", code, strlen(code));
    Rule *question = source ? check_script_with(model, source, RULE_QUESTION, parameters, count) : NULL;
    Status found = print_diagnostics(call, model->context);
    // A name that the code never uses is more likely a mistyped option.
    for (size_t i = 0; question && i < count; i++) {
        Mention mention = {.symbol = parameters[i].name.symbol};
        Visitor visitor = {.expr = find_mention, .data = &mention};
        visit_rule(&visitor, question);
        EACH (policy, question->policies) {
            visit_rule(&visitor, *policy);
        }
        if (!mention.found) {
            refuse_name(call, model, (RuleList){0}, plan->for_code.items[i].name);
            found = STATUS_TROUBLE;
            question = NULL;
        }
    }
    *status = question ? *status : found;
    return question;
}

const ValueList *grid_arguments(Call *call, Model *model, const Rule *question, const GridPlan *plan) {
    ValueList *arguments = NEW_ARRAY(model->context->arena, ValueList, question->parameters.count + 1);
    EACH (setting, plan->parameters) {
        const Symbol *symbol = name_of(model, setting->name).symbol;
        for (size_t i = 0; i < question->parameters.count; i++) {
            const Local *parameter = question->parameters.items[i];
            if (parameter->name.symbol == symbol &&
                !read_values(call, model, *setting, &parameter->type, &arguments[i])) {
                return NULL;
            }
        }
    }
    return arguments;
}

TextList sweep_values(Arena *arena, const GridPlan *plan, size_t combination) {
    TextList values = {NEW_ARRAY(arena, const char *, plan->sweeps.count), plan->sweeps.count,
                       plan->sweeps.count};
    for (size_t i = plan->sweeps.count; i-- > 0;) {
        const TextList *all = &plan->sweeps.items[i].values;
        values.items[i] = all->items[combination % all->count];
        combination /= all->count;
    }
    return values;
}
