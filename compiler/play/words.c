// Values, calls and names of state, from text.
#include "play/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "syntax/parse.h"

enum { LONGEST_QUOTE = 60, MOST_LISTED = 12, LONGEST_NUMBER = 40 };

const char *quoted(Arena *arena, const char *text) {
    return arena_format(arena, "'%s'", text_clip(arena, text, LONGEST_QUOTE));
}

const char *did_you_mean(Arena *arena, const char *word) {
    return word ? arena_format(arena, "; did you mean %s?", quoted(arena, word)) : "";
}

char *trimmed(Arena *arena, const char *text, size_t length) {
    for (; length > 0 && isspace((unsigned char)*text); length--) {
        text++;
    }
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    return arena_text(arena, text, length);
}

size_t name_length(const char *text) {
    size_t length = 0;
    while ((unsigned char)text[length] >= 0x80 || text[length] == '_' ||
           isalnum((unsigned char)text[length])) {
        length++;
    }
    return length;
}

static TextList split_at(Arena *arena, const char *text, bool at_spaces) {
    TextList parts = {0};
    const char *start = text;
    bool in_quotes = false;
    size_t depth = 0;
    for (const char *at = text;; at++) {
        in_quotes ^= *at == '"';
        depth += !in_quotes && *at == '(';
        depth -= !in_quotes && *at == ')' && depth > 0;
        if (!*at || (!in_quotes && depth == 0 && (at_spaces ? isspace((unsigned char)*at) : *at == ','))) {
            const char *part = trimmed(arena, start, (size_t)(at - start));
            if (*part || (!at_spaces && (*at || parts.count > 0))) {
                PUSH(arena, parts, part);
            }
            start = at + 1;
        }
        if (!*at) {
            return parts;
        }
    }
}

TextList split_list(Arena *arena, const char *text, bool by_spaces) {
    TextList parts = split_at(arena, text, false);
    return parts.count == 1 && by_spaces ? split_at(arena, text, true) : parts;
}

static const Symbol *symbol_of(const Model *model, const char *text, size_t length) {
    return context_name(model->context, text, length, (Span){0}).symbol;
}

int32_t find_side(const Model *model, const char *name) {
    return model->sides ? enum_find(model->sides, symbol_of(model, name, strlen(name))) : -1;
}

// ---- Values

const char *allowed_text(Arena *arena, const Type *type) {
    int32_t low = values_low(type->values);
    int32_t high = values_high(type->values);
    if (type->kind == TYPE_TRUTH) {
        return "yes or no";
    }
    Buffer out = {.arena = arena};
    if (type->kind == TYPE_ENUM) {
        size_t count = type->enumeration->members.count;
        size_t shown = count > MOST_LISTED ? MOST_LISTED / 2 : count;
        for (size_t index = 0; index < shown; index++) {
            buffer_separate(&out, index, count, "or");
            buffer_add(&out, type->enumeration->members.items[index].name.text);
        }
        if (shown < count) {
            buffer_format(&out, " or another that 'help %s' lists", type->enumeration->name.text);
        }
        return buffer_text(&out);
    }
    buffer_add(&out, type->denominator == 1 && !type_is_bounded(type) ? "a whole number" : "a number");
    if (low > INT32_MIN) {
        buffer_format(&out, " from %s%s", value_text(arena, type, low), high < INT32_MAX ? "" : " up");
    }
    if (high < INT32_MAX) {
        buffer_format(&out, " %sto %s", low > INT32_MIN ? "" : "up ", value_text(arena, type, high));
    }
    if (type->denominator > 1) {
        buffer_format(&out, " in steps of 1/%d", (int)type->denominator);
    }
    return buffer_text(&out);
}

static bool fit_number(int64_t numerator, int64_t denominator, const Type *type, int32_t *value) {
    if (denominator < 1 || denominator > INT32_MAX || numerator < INT32_MIN || numerator > INT32_MAX) {
        return false;
    }
    int64_t scaled = numerator * type->denominator;
    *value = (int32_t)(scaled / denominator);
    return scaled % denominator == 0 && values_has(type->values, scaled / denominator);
}

bool read_saved_value(const Model *model, const char *text, const Type *type, int32_t *value) {
    if (type->kind == TYPE_ENUM) {
        *value = enum_find(type->enumeration, symbol_of(model, text, strlen(text)));
        return *value >= 0;
    }
    if (type->kind == TYPE_TRUTH) {
        *value = strcmp(text, "yes") == 0;
        return *value || strcmp(text, "no") == 0;
    }
    char *end = NULL;
    int64_t numerator = strtoll(text, &end, 10);
    int64_t denominator = end != text && *end == '/' ? strtoll(end + 1, &end, 10) : 1;
    return end != text && !*end && fit_number(numerator, denominator, type, value);
}

// As in a table: an exact label, or else the only one that differs in case and spacing alone.
static int32_t find_label(Arena *arena, const Enum *enumeration, const char *text) {
    const char *loose = text_loosen(arena, text);
    int32_t found[2] = {-1, -1};
    size_t counts[2] = {0, 0};
    EACH (member, enumeration->members) {
        const char *label = member_label(member);
        size_t way = strcmp(label, text) == 0 ? 0 : 1;
        if (way == 0 || strcmp(text_loosen(arena, label), loose) == 0) {
            found[way] = (int32_t)(member - enumeration->members.items);
            counts[way]++;
        }
    }
    return counts[0] == 1 ? found[0] : counts[0] == 0 && counts[1] == 1 ? found[1] : -1;
}

static bool read_member(const Model *model, Arena *arena, const char *text, const Type *type,
                        int32_t *value) {
    const char *dot = strrchr(text, '.');
    if (dot && symbol_of(model, text, (size_t)(dot - text)) == type->enumeration->name.symbol) {
        return read_saved_value(model, dot + 1, type, value);
    }
    size_t length = strlen(text);
    bool in_quotes = length >= 2 && *text == '"' && text[length - 1] == '"';
    *value = find_label(arena, type->enumeration, in_quotes ? arena_text(arena, text + 1, length - 2) : text);
    return *value >= 0;
}

static bool read_truth(Arena *arena, const char *text, int32_t *value) {
    static const char *const WORDS[] = {"no", "yes", "n", "y", "false", "true"};
    const char *folded = text_fold(arena, text, strlen(text));
    for (size_t index = 0; index < COUNT_OF(WORDS); index++) {
        if (strcmp(folded, WORDS[index]) == 0) {
            *value = (int32_t)(index % 2);
            return true;
        }
    }
    return false;
}

// `1½`, `0.5`, `−2`: as a table's cell may spell it.
static bool read_number(const Model *model, const char *text, const Type *type, int32_t *value) {
    Context *context = model->context;
    size_t length = strlen(text);
    const Source *source = length <= LONGEST_NUMBER ? source_decode(context, "<typed>", text, length) : NULL;
    const Node *node = source ? try_cell(context, (Span){source, 0, source->length}) : NULL;
    context_clear_diagnostics(context);
    return node && node->kind == NODE_NUMBER &&
           fit_number(node->number.numerator, node->number.denominator, type, value);
}

const char *read_value(const Model *model, Arena *arena, const char *text, const Type *type, const char *what,
                       int32_t *value) {
    if (*text && (read_saved_value(model, text, type, value) ||
                  (type->kind == TYPE_ENUM    ? read_member(model, arena, text, type, value)
                   : type->kind == TYPE_TRUTH ? read_truth(arena, text, value)
                                              : read_number(model, text, type, value)))) {
        return NULL;
    }
    Speller speller = {.typed = text};
    for (size_t index = 0; type->kind == TYPE_ENUM && index < type->enumeration->members.count; index++) {
        speller_consider(&speller, type->enumeration->members.items[index].name.text);
    }
    return arena_format(arena, "%s takes %s, not %s%s", what, allowed_text(arena, type),
                        *text ? quoted(arena, text) : "nothing", did_you_mean(arena, speller.best));
}

// ---- Calls

static const char *parameter_names(Arena *arena, const Rule *rule) {
    Buffer out = {.arena = arena};
    for (size_t index = 0; index < rule->parameters.count; index++) {
        const Local *parameter = rule->parameters.items[index];
        buffer_separate(&out, index, rule->parameters.count, "and");
        buffer_add(&out, parameter->name.symbol ? parameter->name.text : type_text(arena, &parameter->type));
    }
    return out.length ? buffer_text(&out) : "nothing";
}

// Puts each argument's text in its parameter's place.
static const char *place_arguments(const Model *model, Arena *arena, const Rule *action, TextList parts,
                                   const char **given) {
    for (size_t index = 0; index < parts.count; index++) {
        const char *part = parts.items[index];
        size_t length = name_length(part);
        const char *after = part + length + strspn(part + length, " \t");
        size_t place = index;
        if (length > 0 && *after == '=') {
            const Symbol *name = symbol_of(model, part, length);
            for (place = 0; place < action->parameters.count;) {
                if (action->parameters.items[place]->name.symbol == name) {
                    break;
                }
                place++;
            }
            part = trimmed(arena, after + 1, strlen(after + 1));
        }
        if (place >= action->parameters.count) {
            return arena_format(arena, "'%s' takes %s, so there is no place for %s", action->name.text,
                                parameter_names(arena, action), quoted(arena, parts.items[index]));
        }
        if (given[place]) {
            return arena_format(arena, "'%s' of '%s' is given twice",
                                action->parameters.items[place]->name.text, action->name.text);
        }
        given[place] = part;
    }
    return NULL;
}

static const char *read_arguments(const Model *model, Arena *arena, TextList parts, ActionCall *call) {
    const Rule *action = call->action;
    const char **given = NEW_ARRAY(arena, const char *, action->parameters.count);
    const char *problem = place_arguments(model, arena, action, parts, given);
    call->arguments = NEW_ARRAY(arena, int32_t, action->parameters.count);
    for (size_t index = 0; !problem && index < action->parameters.count; index++) {
        const Local *parameter = action->parameters.items[index];
        if (given[index]) {
            problem = read_value(model, arena, given[index], &parameter->type,
                                 arena_format(arena, "'%s' of '%s'", parameter->name.text, action->name.text),
                                 &call->arguments[index]);
        } else if (parameter->fallback && parameter->fallback->kind == EXPR_CONSTANT) {
            call->arguments[index] = parameter->fallback->value;
        } else {
            problem = arena_format(arena, "'%s' takes %s, and '%s' is missing: give %s", action->name.text,
                                   parameter_names(arena, action), parameter->name.text,
                                   allowed_text(arena, &parameter->type));
        }
    }
    return problem;
}

const char *read_call(const Model *model, Arena *arena, const char *text, ActionCall *call) {
    size_t length = name_length(text);
    const char *name = arena_text(arena, text, length);
    call->action = model_find(model, SPACE_ACTIONS, name);
    if (!call->action) {
        return arena_format(arena, "there is no action %s", quoted(arena, length ? name : text));
    }
    if (call->action->kind != RULE_ACTION) {
        return arena_format(arena, "'%s' is a procedure, which only the rules can do", name);
    }
    const char *rest = trimmed(arena, text + length, strlen(text + length));
    bool bracketed = *rest == '(';
    if (bracketed && rest[strlen(rest) - 1] != ')') {
        return arena_format(arena, "the line should end with the ')' that closes '%s('", name);
    }
    rest = bracketed ? arena_text(arena, rest + 1, strlen(rest) - 2) : rest;
    bool by_spaces = !bracketed && call->action->parameters.count > 1;
    return read_arguments(model, arena, split_list(arena, rest, by_spaces), call);
}

const char *call_text(Arena *arena, ActionCall call) {
    Buffer out = {.arena = arena};
    buffer_add(&out, call.action->name.text);
    for (size_t index = 0; index < call.action->parameters.count; index++) {
        buffer_add(&out, index ? ", " : "(");
        buffer_add(&out,
                   value_text(arena, &call.action->parameters.items[index]->type, call.arguments[index]));
    }
    buffer_repeat(&out, ')', call.action->parameters.count > 0);
    return buffer_text(&out);
}

// ---- State

static const Rule *find_state(const Model *model, Arena *arena, const char *text) {
    const Rule *rule = model_find(model, SPACE_VALUES, arena_text(arena, text, name_length(text)));
    return rule && rule->kind <= RULE_STATE ? rule : NULL;
}

// False unless the text is nothing, or a list in square brackets.
static bool read_indexes(Arena *arena, const char *text, TextList *indexes) {
    const char *rest = trimmed(arena, text, strlen(text));
    size_t length = strlen(rest);
    bool bracketed = length > 0 && *rest == '[' && rest[length - 1] == ']';
    *indexes = bracketed ? split_list(arena, arena_text(arena, rest + 1, length - 2), false) : (TextList){0};
    return bracketed || length == 0;
}

static void narrow(StateValues *values, const Type *type, int32_t index) {
    values->count /= (size_t)values_size(type->values);
    values->first += values->count * (size_t)((int64_t)index - values_low(type->values));
}

static const char *no_such_state(const Model *model, Arena *arena, const char *text) {
    Speller speller = {.typed = name_length(text) ? arena_text(arena, text, name_length(text)) : text};
    EACH (rule, model->rules) {
        if ((*rule)->kind <= RULE_STATE) {
            speller_consider(&speller, (*rule)->name.text);
        }
    }
    return arena_format(arena, "there is no option or state %s%s", quoted(arena, speller.typed),
                        did_you_mean(arena, speller.best));
}

const char *read_state(const Model *model, Arena *arena, const char *text, StateValues *values) {
    const Rule *state = find_state(model, arena, text);
    if (!state) {
        return no_such_state(model, arena, text);
    }
    TextList indexes;
    if (!read_indexes(arena, text + name_length(text), &indexes) || indexes.count > state->parameters.count) {
        return state->parameters.count
                   ? arena_format(arena, "'%s' takes %s, in square brackets", state->name.text,
                                  parameter_names(arena, state))
                   : arena_format(arena, "'%s' is a single value, and takes nothing after it",
                                  state->name.text);
    }
    *values = (StateValues){state, 0, state->value_count};
    for (size_t place = 0; place < indexes.count; place++) {
        const Type *type = &state->parameters.items[place]->type;
        int32_t index = 0;
        const char *problem = read_value(model, arena, indexes.items[place], type,
                                         arena_format(arena, "this index of '%s'", state->name.text), &index);
        if (problem) {
            return problem;
        }
        narrow(values, type, index);
    }
    return NULL;
}

bool read_saved_state(const Model *model, Arena *arena, const char *text, StateValues *values) {
    const Rule *state = find_state(model, arena, text);
    *values = (StateValues){state, 0, state ? state->value_count : 0};
    TextList indexes;
    if (!state || !read_indexes(arena, text + name_length(text), &indexes) ||
        indexes.count != state->parameters.count) {
        return false;
    }
    for (size_t place = 0; place < indexes.count; place++) {
        const Type *type = &state->parameters.items[place]->type;
        int32_t index = 0;
        if (!read_saved_value(model, indexes.items[place], type, &index)) {
            return false;
        }
        narrow(values, type, index);
    }
    return values->count == 1;
}

const char *read_setting(const Model *model, Arena *arena, const char *text, Setting *setting) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        return "a setting is a name, '=' and a value";
    }
    const char *problem =
        read_state(model, arena, trimmed(arena, text, (size_t)(equals - text)), &setting->target);
    if (problem) {
        return problem;
    }
    const Rule *state = setting->target.state;
    return read_value(model, arena, trimmed(arena, equals + 1, strlen(equals + 1)), &state->type,
                      quoted(arena, state->name.text), &setting->value);
}

void state_indexes(const Rule *state, size_t offset, int32_t *indexes) {
    for (size_t place = state->parameters.count; place-- > 0;) {
        ValueSet values = state->parameters.items[place]->type.values;
        size_t size = (size_t)values_size(values);
        indexes[place] = (int32_t)(values_low(values) + (int64_t)(offset % size));
        offset /= size;
    }
}

const char *setting_text(Arena *arena, Setting setting) {
    const Rule *state = setting.target.state;
    int32_t indexes[LIMIT_PARAMETERS] = {0};
    Buffer out = {.arena = arena};
    buffer_add(&out, state->name.text);
    size_t place = 0;
    for (size_t count = state->value_count;
         place < state->parameters.count && (count > setting.target.count || count == 1); place++) {
        const Type *type = &state->parameters.items[place]->type;
        state_indexes(state, setting.target.first, indexes);
        buffer_format(&out, "%s%s", place ? ", " : "[", value_text(arena, type, indexes[place]));
        count /= (size_t)values_size(type->values);
    }
    buffer_format(&out, "%s = %s", place ? "]" : "", value_text(arena, &state->type, setting.value));
    return buffer_text(&out);
}
