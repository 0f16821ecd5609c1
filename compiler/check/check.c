// The checker's passes, in order: types, headings, bodies, then the orders that rules must keep.
#include "check/checker.h"
#include "syntax/parse.h"

Rule *model_find(const Model *model, NameSpace space, const char *name) {
    Work *work = space == SPACE_TYPES
                     ? NULL
                     : find_rule(model->checker, space, made_up_name(model->context, name, (Span){0}).symbol);
    return work ? &work->rule : NULL;
}

static void check_types(Checker *checker) {
    Resolution *resolution = checker->resolution;
    EACH (enumeration, resolution->enums) {
        register_enum(checker, *enumeration);
    }
    EACH (entry, resolution->types) {
        check_alias(checker, *entry);
        if ((*entry)->checked) {
            PUSH(checker->arena, checker->model->aliases, *(const TypeAlias *)(*entry)->checked);
        }
    }
}

static Rule *find_built_in(const Model *model, NameSpace space, const char *name) {
    Rule *rule = model_find(model, space, name);
    const Form *form = rule ? work_of(rule)->form : NULL;
    while (form && form->base) {
        form = form->base;
    }
    return form && form->built_in ? rule : NULL;
}

static void check_headings(Checker *checker) {
    Model *model = checker->model;
    EACH (item, checker->resolution->rules) {
        Entry *entry = *item;
        if (!entry->removal.declaration) {
            entry->checked = check_signature(checker, entry, entry->form);
            list_rule(checker, entry->checked);
        }
    }
    model->turn = find_built_in(model, SPACE_VALUES, "turn");
    model->phase = find_built_in(model, SPACE_VALUES, "phase");
    model->game_over = find_built_in(model, SPACE_VALUES, "game_over");
    model->next = find_built_in(model, SPACE_ACTIONS, "next");
    model->next_turn = find_built_in(model, SPACE_ACTIONS, "next_turn");
    model->game_end = find_built_in(model, SPACE_ACTIONS, "game_end");
    EACH (rule, model->rules) {
        if ((*rule)->kind == RULE_TRIGGER && !work_of(*rule)->broken) {
            connect_trigger(checker, work_of(*rule));
        }
    }
}

// Checking a rule may list more: the forms that it replaced, and policies.
static void check_rules_from(Checker *checker, size_t first) {
    Model *model = checker->model;
    for (size_t i = first; i < model->rules.count; i++) {
        need_rule(checker, work_of(model->rules.items[i]), model->rules.items[i]->name.span);
    }
    for (size_t i = first; i < model->rules.count; i++) {
        order_actions(checker, model->rules.items[i]);
    }
    model->enums = checker->resolution->enums;
}

Model *check_pack(Context *context, const CheckRequest *request) {
    Stack stack = {0};
    if (!load_stack(context, &request->load, &stack)) {
        return NULL;
    }
    Arena *arena = context->arena;
    Resolution *resolution = resolve_stack(context, &stack);
    Model *model = NEW(arena, Model);
    Checker *checker = NEW(arena, Checker);
    *model = (Model){.context = context,
                     .packs = stack.packs,
                     .main = stack.main,
                     .maps = resolution->maps,
                     .sides = resolution->sides,
                     .phases = resolution->phases,
                     .checker = checker};
    *checker = (Checker){.context = context,
                         .arena = arena,
                         .model = model,
                         .resolution = resolution,
                         .truth = truth_type(arena),
                         .whole = number_type(arena, INT32_MIN, INT32_MAX, 1)};
    check_types(checker);
    check_headings(checker);
    check_rules_from(checker, 0);
    if (context->error_count == 0) {
        apply_settings(checker, request);
    }
    order_setup(checker);
    return context->error_count ? NULL : model;
}

void forget_script(Model *model, const Rule *script) {
    while (model->callees_first.count && LAST(model->callees_first)->index >= script->index) {
        model->callees_first.count--;
    }
    model->rules.count = script->index;
}

Rule *check_script(Model *model, const Source *source, RuleKind kind) {
    return check_script_with(model, source, kind, NULL, 0);
}

Rule *check_script_with(Model *model, const Source *source, RuleKind kind, const Field *parameters,
                        size_t count) {
    Checker *checker = model->checker;
    Span text = {source, 0, source->length};
    SentenceList sentences = {0};
    size_t errors = checker->context->error_count;
    if (!parse_script(checker->context, text, &sentences)) {
        return NULL;
    }
    Work *work = new_work(checker, kind, (Name){"code", NULL, text}, model->main);
    Frame frame;
    checker->too_deep = false;
    list_rule(checker, work);
    work->progress = CHECKING;
    enter_frame(checker, &frame, work);
    for (size_t i = 0; i < count; i++) {
        add_parameter(checker, parameters[i].name, parameters[i].type);
    }
    (kind == RULE_QUESTION ? check_question : check_script_body)(checker, sentences);
    leave_frame(checker);
    work->progress = CHECKED;
    check_rules_from(checker, work->rule.index);
    if (checker->context->error_count > errors) {
        forget_script(model, &work->rule);
        return NULL;
    }
    return &work->rule;
}

bool check_literal(Model *model, const Node *node, const Type *type, const char *what, int32_t *value) {
    Checker *checker = model->checker;
    Work work = {.rule = {.kind = RULE_SCRIPT, .pack = model->main}};
    Frame frame;
    enter_frame(checker, &frame, &work);
    Expr *expr = type->enumeration ? read_plain_value(checker, node->span, type) : NULL;
    expr =
        expr && expr->type.kind == TYPE_ENUM ? expr : check_default(checker, node, type, (Role){what, NULL});
    if (expr->type.kind == TYPE_NEVER) {
        FAIL(checker, "type", node->span, "%s takes %s, and 'never' is not", what,
             type_words(checker->arena, type));
    }
    leave_frame(checker);
    *value = expr->value;
    return expr->kind == EXPR_CONSTANT && !is_error(expr);
}
