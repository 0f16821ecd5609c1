// Making up the declarations of a pack, and of a variant that changes some of them.
#include "base/arithmetic.h"
#include "differential/maker.h"

enum { LAST_TURN = 3, QUESTIONS = 3 };

// ---- Enums, the map and turns

static Family *new_family(Maker *maker, const char *name, char letter, int count, int added) {
    Family *family = NEW(maker->arena, Family);
    *family = (Family){.name = name, .base_count = (size_t)count};
    for (int member = 0; member < count + added; member++) {
        PUSH(maker->arena, family->members, new_name(maker, letter));
        PUSH(maker->arena, family->labels, letter == 'e' ? new_name(maker, 'L') : LAST(family->members));
    }
    PUSH(maker->arena, maker->families, family);
    return family;
}

static const char *members_text(Maker *maker, const Family *family, size_t first, size_t end) {
    Buffer text = {.arena = maker->arena};
    for (size_t member = first; member < end; member++) {
        buffer_format(&text, "%s%s", member > first ? ", " : "", family->members.items[member]);
        if (family->labels.items[member] != family->members.items[member]) {
            buffer_format(&text, " \"%s\"", family->labels.items[member]);
        }
    }
    return buffer_text(&text);
}

static void make_enums(Maker *maker) {
    const Family *sides = maker->plan->sides = new_family(maker, "Side", 'e', between(maker, 2, 3), 0);
    const Family *grown = maker->grown = new_family(maker, "Grown", 'e', between(maker, 2, 4), 1);
    write_declaration(maker, "type Thirds = 0..1 by 1/3\nsides { %s }",
                      members_text(maker, sides, 0, sides->base_count));
    write_declaration(maker, "enum Grown { %s }", members_text(maker, grown, 0, grown->base_count));
    buffer_format(&maker->texts[1], "extend enum Grown { %s }\n",
                  members_text(maker, grown, grown->base_count, grown->members.count));
}

static const char *make_links(Maker *maker, size_t end, size_t zone_count) {
    Plan *plan = maker->plan;
    Buffer text = {.arena = maker->arena};
    for (size_t index = plan->link_list.count; index < end; index++) {
        PlanLink link = {.a = between(maker, 0, (int)zone_count - 1)};
        link.b = (link.a + between(maker, 1, (int)zone_count - 1)) % (int)zone_count;
        link.kind = index < plan->kinds->base_count ? (int)index
                                                    : between(maker, 0, (int)plan->kinds->base_count - 1);
        link.length = one_in(maker, 2) ? ONE : between(maker, 1, 5) * ONE / 2;
        link.one_way = one_in(maker, 4);
        PUSH(maker->arena, plan->link_list, link);
        buffer_format(&text, "%s %s %s by %s%s%s as %s\n", plan->zones->members.items[link.a],
                      link.one_way ? "->" : "<->", plan->zones->members.items[link.b],
                      plan->kinds->members.items[link.kind], link.length == ONE ? "" : " length ",
                      link.length == ONE ? "" : literal(maker, WHOLE, link.length),
                      plan->links->members.items[index]);
    }
    return buffer_text(&text);
}

static void make_map(Maker *maker) {
    Plan *plan = maker->plan;
    const Family *zones = plan->zones = new_family(maker, "Land", 'z', between(maker, 2, MOST_ZONES - 1), 1);
    const Family *links = plan->links =
        new_family(maker, "Land.Link", 'l', between(maker, 4, MOST_BANDS - 1), 3);
    plan->kinds = new_family(maker, "Land.Kind", 'k', between(maker, 2, 4), 0);
    write_declaration(maker, "map Land {\nzones %s\n%s}", members_text(maker, zones, 0, zones->base_count),
                      make_links(maker, links->base_count, zones->base_count));
    buffer_format(&maker->texts[1], "extend map Land {\nzones %s\n%s}\n", LAST(zones->members),
                  make_links(maker, links->members.count, zones->members.count));
}

static Item *add_item(Maker *maker, Item *item) {
    if (item->kind <= ITEM_STATE) {
        size_t cells = 1;
        EACH (index, item->parameters) {
            cells *= domain_size((*index)->domain);
        }
        item->cell = maker->plan->cell_count;
        maker->plan->cell_count += cells;
    }
    PUSH(maker->arena, maker->plan->items, item);
    return item;
}

// One that no text of the maker's gives a body: state starts at its lowest, and an action has the form given.
static Item *plain_item(Maker *maker, ItemKind kind, const char *name, Domain domain, FormKind form) {
    Item *item = new_item(maker, kind, 'b');
    begin_rule(maker, item, false);
    item->name = name;
    item->results[0] = domain;
    item->is_read_only = true;
    item->is_chancy = kind >= ITEM_ACTION;
    item->body = new_formula(maker, form, domain, NULL);
    item->body->value = domain.low;
    item->effort = kind == ITEM_ACTION ? 100 : 0;
    return add_item(maker, item);
}

static const Family *make_turns(Maker *maker) {
    Plan *plan = maker->plan;
    Family *phases = new_family(maker, "Phase", 'p', 4, 0);
    const char **names = phases->members.items;
    names[0] = phases->labels.items[0] = "setup";
    write_declaration(maker, "turns 1..%d\nphases { %s, %s }", LAST_TURN, names[1], names[3]);
    bool after = one_in(maker, 2);
    buffer_format(&maker->texts[1], "extend phases { %s %s %s }\n", names[2], after ? "after" : "before",
                  names[after ? 1 : 3]);
    plan->turn = plain_item(maker, ITEM_STATE, "turn", range_of(1, LAST_TURN), FORM_CONSTANT);
    plan->phase = plain_item(maker, ITEM_STATE, "phase", members_of(phases), FORM_CONSTANT);
    plan->game_over = plain_item(maker, ITEM_STATE, "game_over", TRUTH, FORM_CONSTANT);
    plan->game_end = plain_item(maker, ITEM_PROCEDURE, "game_end", WHOLE, FORM_BLOCK);
    return phases;
}

// ---- What declarations share

static const char *parameters_text(Maker *maker, const Item *item, const char *brackets) {
    Buffer text = {.arena = maker->arena};
    for (size_t index = item->kind == ITEM_COST ? 2 : 0; index < item->parameters.count; index++) {
        const Variable *parameter = item->parameters.items[index];
        buffer_format(&text, "%s%s: %s", text.length ? ", " : arena_text(maker->arena, brackets, 1),
                      parameter->name, domain_text(maker, parameter->domain));
        if (parameter->fallback) {
            buffer_format(&text, " = %s", parameter->fallback->text);
        }
    }
    buffer_repeat(&text, brackets[1], text.length > 0);
    return buffer_text(&text);
}

static void add_parameters(Maker *maker, Item *item, int most) {
    begin_rule(maker, item, false);
    for (int left = between(maker, 0, most); left > 0; left--) {
        Variable *parameter = new_variable(maker, some_domain(maker, item->kind > ITEM_STATE));
        if (item->kind > ITEM_STATE && left == 1 && one_in(maker, 2)) {
            parameter->fallback = constant(maker, parameter->domain, some_amount(maker, parameter->domain));
        }
        PUSH(maker->arena, item->parameters, parameter);
    }
}

static Variable *add_to_scope(Maker *maker, const char *name, Domain domain) {
    Variable *variable = new_variable(maker, domain);
    variable->name = name;
    PUSH(maker->arena, maker->scope, variable);
    return variable;
}

// " WORDS test", or "" if there is no test.
static const char *clause(Maker *maker, const char *words, const Formula *test) {
    return test ? arena_format(maker->arena, " %s %s", words,
                               bound(maker, test, test->domain.family ? ATOM : 1))
                : "";
}

static const char *make_secret(Maker *maker, Item *item, bool may_test) {
    maker->may_chance = false;
    bool has_test = may_test && one_in(maker, 2);
    item->secret = !one_in(maker, 3) ? NULL
                   : has_test        ? some_value(maker, TRUTH, 1)
                                     : constant(maker, TRUTH, ONE);
    maker->may_chance = true;
    return item->secret && !has_test ? " secret" : clause(maker, "secret if", item->secret);
}

static const char *make_by(Maker *maker, Item *item) {
    item->by =
        one_in(maker, 3) ? NULL : some_value(maker, members_of(maker->plan->sides), between(maker, 0, 1));
    return clause(maker, "by", item->by);
}

// Now and then the variant replaces what `write` has declared, with another turn of `write`.
static void write_and_replace(Maker *maker, Item *item, void (*write)(Maker *, Item *, const char *)) {
    write(maker, item, "");
    if (one_in(maker, 4)) {
        Item *old = NEW(maker->arena, Item);
        *old = *item;
        item->base = old;
        maker->in_variant = true;
        write(maker, item, "replace ");
        maker->in_variant = false;
    }
}

// A value for the rule in hand, which in a replacement may hang on `base`.
static Formula *result_for(Maker *maker, Domain domain, int depth) {
    const Item *base = maker->item->base;
    Formula *value = fitting_value(maker, domain, depth);
    if (!base || one_in(maker, 3)) {
        return value;
    }
    Formula *old = new_formula(maker, FORM_BASE, base->results[0], "base");
    old->item = base;
    return compose(maker, (Pattern){FORM_IF, 0, "if $t1 then $g1 else $g0"}, domain, depth,
                   GIVEN(old, value));
}

// ---- Values

static void write_state(Maker *maker, Item *state, const char *verb) {
    begin_rule(maker, state, false);
    // An option may read nothing but options.
    bool is_option = state->kind == ITEM_OPTION;
    state->body =
        is_option ? fitting_value(maker, state->results[0], -1) : result_for(maker, state->results[0], 0);
    state->subject = add_to_scope(maker, "viewer", members_of(maker->plan->sides));
    state->when = !is_option && one_in(maker, 3) ? some_value(maker, TRUTH, 2) : NULL;
    write_declaration(maker, "%s%s %s%s: %s = %s%s", verb, is_option ? "option" : "state", state->name,
                      parameters_text(maker, state, "[]"), domain_text(maker, state->results[0]),
                      state->body->text, clause(maker, "seen when", state->when));
}

static void make_state(Maker *maker, ItemKind kind, Domain domain) {
    Item *state = new_item(maker, kind, 's');
    state->results[0] = domain;
    add_parameters(maker, state, one_in(maker, 2) ? 0 : 2);
    write_and_replace(maker, state, write_state);
    add_item(maker, state);
}

static void write_def(Maker *maker, Item *def, const char *verb) {
    begin_rule(maker, def, one_in(maker, 2));
    def->is_untyped = false;
    bool is_block = one_in(maker, 3);
    def->body = is_block ? some_block(maker, 2, true) : result_for(maker, def->results[0], 3);
    const char *type = arena_format(maker->arena, " -> %s", domain_text(maker, def->results[0]));
    if (!is_block && !def->base && def->results[0].sort == SORT_NUMBER && one_in(maker, 2)) {
        type = "";
        def->is_untyped = true;
        def->results[0].low = -9999 * ONE;
        def->results[0].high = 9999 * ONE;
    }
    write_declaration(maker, "%sdef %s%s%s %s%s", verb, def->name, parameters_text(maker, def, "()"), type,
                      is_block ? "" : "= ", def->body->text);
}

static void make_def(Maker *maker) {
    Item *def = new_item(maker, ITEM_DEF, 'f');
    def->results[0] = some_domain(maker, true);
    add_parameters(maker, def, 3);
    write_and_replace(maker, def, write_def);
    add_item(maker, def);
}

static void make_modifiers(Maker *maker) {
    Item *list = new_item(maker, ITEM_DEF, 'm');
    add_parameters(maker, list, 2);
    begin_rule(maker, list, one_in(maker, 4));
    Formula *zero = constant(maker, WHOLE, 0);
    Formula *sum = zero;
    Buffer lines = {.arena = maker->arena};
    for (int left = between(maker, 1, 4); left > 0; left--) {
        Formula *amount = some_value(maker, WHOLE, 1);
        Formula *test = one_in(maker, 4) ? NULL : some_value(maker, TRUTH, 2);
        buffer_format(&lines, "+%s%s \"Reason %d\"\n", bound(maker, amount, ATOM),
                      clause(maker, "when", test), left);
        amount = test
                     ? compose(maker, (Pattern){FORM_IF, 0, "$g0$g0$g0"}, WHOLE, 0, GIVEN(test, amount, zero))
                     : amount;
        sum = compose(maker, (Pattern){FORM_ADD, 0, "$g0$g0"}, WHOLE, 0, GIVEN(sum, amount));
    }
    bool clamps = one_in(maker, 2);
    Domain domain = clamps ? some_range(maker, false) : range_of(-99999, 99999);
    Formula *low = constant(maker, WHOLE, domain.low);
    Formula *high = constant(maker, WHOLE, domain.high);
    list->body = compose(maker, (Pattern){FORM_CLAMP, 0, "$g0$g0$g0"}, WHOLE, 0, GIVEN(sum, low, high));
    write_declaration(maker, "modifiers %s%s%s%s {\n%s}", list->name, parameters_text(maker, list, "()"),
                      clamps ? " clamp " : "", clamps ? domain_text(maker, domain) : "", buffer_text(&lines));
    domain.denominator = sum->domain.denominator;
    list->results[0] = domain;
    add_item(maker, list);
}

static const char *make_cost_arms(Maker *maker, Item *cost, Domain prices) {
    Domain kinds = members_of(maker->plan->kinds);
    Formula *kind =
        compose(maker, (Pattern){FORM_LINK_FIELD, 0, "$g0"}, kinds, 0, GIVEN(name_of(maker, cost->subject)));
    kind->field = 2;
    Formula *match = cost->body = compose(maker, (Pattern){FORM_MATCH, 0, "$g0"}, prices, 0, GIVEN(kind));
    match->split = some_split(maker, kinds, false);
    Buffer text = {.arena = maker->arena};
    for (size_t group = 0; group < match->split->group_count; group++) {
        buffer_format(&text, "%s: ", arm_key(maker, match->split, group));
        Formula *price = group > 0 && one_in(maker, 6) ? new_formula(maker, FORM_NEVER, prices, "never")
                                                       : result_for(maker, prices, between(maker, 0, 2));
        buffer_format(&text, "%s\n", add_part(maker, match, price)->text);
    }
    return arena_format(maker->arena, "{\n%s}", buffer_text(&text));
}

static void write_cost(Maker *maker, Item *cost, const char *verb) {
    begin_rule(maker, cost, false);
    PUSH(maker->arena, maker->scope, cost->subject);
    maker->rounds = MOST_LINKS;
    Domain prices = range_of(0, 3);
    prices.denominator = cost->results[0].denominator;
    const char *text = NULL;
    if (one_in(maker, 2)) {
        text = make_cost_arms(maker, cost, prices);
    } else {
        cost->body = result_for(maker, prices, 2);
        text = arena_format(maker->arena, "= %s", cost->body->text);
    }
    cost->effort += MOST_LINKS;
    write_declaration(maker, "%scost %s%s over Land %s", verb, cost->name, parameters_text(maker, cost, "()"),
                      text);
}

static void make_cost(Maker *maker) {
    Item *cost = new_item(maker, ITEM_COST, 'c');
    cost->is_untyped = true;
    cost->results[0] = range_of(-9999, 9999);
    cost->results[0].denominator = between(maker, 1, 3);
    cost->subject = add_to_scope(maker, "link", members_of(maker->plan->links));
    PUSH(maker->arena, cost->parameters, add_to_scope(maker, "from", members_of(maker->plan->zones)));
    PUSH(maker->arena, cost->parameters, add_to_scope(maker, "to", members_of(maker->plan->zones)));
    add_parameters(maker, cost, 2);
    write_and_replace(maker, cost, write_cost);
    add_item(maker, cost);
}

static void write_choice(Maker *maker, Item *choice, const char *verb) {
    begin_rule(maker, choice, false);
    const char *by = make_by(maker, choice);
    choice->body = new_formula(maker, FORM_SAY_TO, WHOLE, NULL);
    const char *prompt = add_message(maker, choice->body);
    choice->subject = add_to_scope(maker, "answer", choice->results[0]);
    choice->when = NULL;
    if (one_in(maker, 2)) {
        Formula *answer = name_of(maker, choice->subject);
        Formula *other =
            compose(maker, (Pattern){FORM_COMPARE, 4, "$g5 != $v5"}, answer->domain, 2, GIVEN(answer));
        other->relation = IS_UNEQUAL;
        other->domain = TRUTH;
        choice->when = other;
    }
    choice->is_chancy = true;
    write_declaration(maker, "%schoice %s%s%s -> %s %s%s", verb, choice->name,
                      parameters_text(maker, choice, "()"), by, domain_text(maker, choice->results[0]),
                      prompt, clause(maker, "where", choice->when));
}

static void make_choice(Maker *maker) {
    Item *choice = new_item(maker, ITEM_CHOICE, 'q');
    choice->results[0] = some_domain(maker, true);
    add_parameters(maker, choice, 2);
    write_and_replace(maker, choice, write_choice);
    add_item(maker, choice);
}

// ---- Actions, triggers and questions

static const char *make_body(Maker *maker, Item *item, int depth) {
    Formula *block = item->body = some_block(maker, depth, false);
    if (item->base && !one_in(maker, 3)) {
        add_part(maker, block, new_formula(maker, FORM_DO_BASE, WHOLE, "do base"))->item = item->base;
    }
    return arena_format(maker->arena, "{\n%s}", statements_text(maker, block));
}

static void write_action(Maker *maker, Item *action, const char *verb) {
    begin_rule(maker, action, false);
    const char *by = action->kind == ITEM_ACTION ? make_by(maker, action) : "";
    const char *secret = make_secret(maker, action, true);
    const char *body = make_body(maker, action, 2);
    write_declaration(maker, "%s%s %s%s%s%s %s", verb, action->kind == ITEM_ACTION ? "action" : "procedure",
                      action->name, parameters_text(maker, action, "()"), by, secret, body);
}

static void make_action(Maker *maker, ItemKind kind, Variable *common) {
    Item *action = new_item(maker, kind, 'a');
    for (int place = between(maker, 0, 2); place > 0; place--) {
        PUSH(maker->arena, action->parameters,
             place == 1 ? common : new_variable(maker, some_domain(maker, true)));
    }
    add_parameters(maker, action, 1);
    write_and_replace(maker, action, write_action);
    add_item(maker, action);
}

static size_t some_action(Maker *maker) {
    ItemList items = maker->plan->items;
    size_t index = 0;
    do {
        index = (size_t)between(maker, 0, (int)items.count - 1);
    } while (items.items[index]->kind < ITEM_ACTION);
    return index;
}

// It may do only what stands ahead of its actions, so that nothing recurses.
static void write_trigger(Maker *maker, Item *trigger, const char *heading, size_t callable) {
    begin_rule(maker, trigger, one_in(maker, 3));
    maker->callable = callable;
    bool when_may_roll = maker->may_chance;
    trigger->when = one_in(maker, 3) ? NULL : some_value(maker, TRUTH, 2);
    const char *secret = make_secret(maker, trigger, !when_may_roll);
    const char *body = make_body(maker, trigger, 1);
    write_declaration(maker, "%s%s%s %s", heading, clause(maker, "when", trigger->when), secret, body);
}

static void make_trigger(Maker *maker) {
    Item *trigger = new_item(maker, ITEM_TRIGGER, 'g');
    size_t one = some_action(maker);
    size_t other = one_in(maker, 2) ? one : some_action(maker);
    Item *actions[] = {maker->plan->items.items[one], maker->plan->items.items[other]};
    EACH (mine, actions[0]->parameters) {
        EACH (theirs, actions[1]->parameters) {
            if (*mine == *theirs) {
                PUSH(maker->arena, trigger->parameters, *mine);
            }
        }
    }
    bool before = one_in(maker, 3);
    const char *heading =
        arena_format(maker->arena, "trigger %s %s %s%s%s", trigger->name, before ? "before" : "on",
                     actions[0]->name, one == other ? "" : ", ", one == other ? "" : actions[1]->name);
    size_t callable = one < other ? one : other;
    write_trigger(maker, trigger, heading, callable);
    if (!maker->in_variant && one_in(maker, 8)) {
        buffer_format(&maker->texts[1], "remove trigger %s\n", trigger->name);
        return;
    }
    if (!maker->in_variant && one_in(maker, 5)) {
        Item *old = NEW(maker->arena, Item);
        *old = *trigger;
        trigger->base = old;
        maker->in_variant = true;
        write_trigger(maker, trigger, arena_format(maker->arena, "replace %s", heading), callable);
        maker->in_variant = false;
    }
    for (size_t index = 0; index < (one == other ? 1U : 2U); index++) {
        ItemList *triggers = before ? &actions[index]->before : &actions[index]->after;
        PUSH(maker->arena, *triggers, trigger);
    }
}

static const char *make_policy(Maker *maker, Item *question, const Item *choice) {
    Buffer names = {.arena = maker->arena};
    begin_rule(maker, question, false);
    EACH (parameter, choice->parameters) {
        buffer_format(&names, "%s%s", names.length ? ", " : "(", (*parameter)->name);
        PUSH(maker->arena, maker->scope, *parameter);
    }
    buffer_repeat(&names, ')', names.length > 0);
    Formula *value = fitting_value(maker, choice->results[0], 1);
    // One that rolls is asked again until `where` is met, which has no end of ways.
    if (!choice->when && one_in(maker, 2)) {
        Formula *die = plain_dice(maker, 1, 2);
        Formula *toss = compose(maker, (Pattern){FORM_COMPARE, 4, "$g5 == $k5"}, TRUTH, 0, GIVEN(die));
        Formula *other = fitting_value(maker, choice->results[0], 0);
        value = compose(maker, (Pattern){FORM_IF, 0, "if $g1 then $g1 else $g0"}, value->domain, 0,
                        GIVEN(toss, value, other));
    }
    Formula *policy = compose(maker, (Pattern){FORM_SAME, 0, "$g0"}, value->domain, 0, GIVEN(value));
    policy->item = choice;
    PUSH(maker->arena, question->policies, policy);
    return arena_format(maker->arena, "policy %s%s = %s\n", choice->name, buffer_text(&names), policy->text);
}

static void make_question(Maker *maker) {
    Item *question = new_item(maker, ITEM_QUESTION, 'u');
    Buffer text = {.arena = maker->arena};
    if (one_in(maker, 4)) {
        PUSH(maker->arena, question->parameters, new_variable(maker, range_of(1, 2)));
    }
    EACH (item, maker->plan->items) {
        buffer_add(&text, (*item)->kind == ITEM_CHOICE ? make_policy(maker, question, *item) : "");
    }
    begin_rule(maker, question, true);
    Formula *block = question->body = new_formula(maker, FORM_BLOCK, WHOLE, NULL);
    for (int left = between(maker, 0, 3); left > 0; left--) {
        add_some_statement(maker, block, 1);
    }
    const Item *action = some_item(maker, ITEM_ACTION, NULL);
    if (action && one_in(maker, 2)) {
        Formula *call = add_part(maker, block, use_of(maker, action, 1));
        call->text = arena_format(maker->arena, "do %s", call->text);
    }
    if (one_in(maker, 4)) {
        add_part(maker, block, compose(maker, (Pattern){FORM_GIVEN, 0, "given $t2 or $t2"}, TRUTH, 2, NULL));
    }
    buffer_add(&text, statements_text(maker, block));
    for (int left = between(maker, 1, 3); left > 0; left--) {
        Formula *report = some_value(maker, some_domain(maker, false), 2);
        PUSH(maker->arena, question->reports, report);
        buffer_format(&text, "report r%d: %s\n", left, report->text);
    }
    write_declaration(maker, "question %s%s {\n%s}", question->name, parameters_text(maker, question, "()"),
                      buffer_text(&text));
    add_item(maker, question);
}

static void make_values(Maker *maker) {
    static void (*const MAKERS[])(Maker *) = {make_table, make_table, make_table,     make_def,   make_def,
                                              make_def,   make_cost,  make_modifiers, make_choice};
    make_state(maker, ITEM_STATE, WHOLE);
    for (int round = 0; round < 3; round++) {
        make_state(maker, ITEM_STATE, some_range(maker, true));
        make_state(maker, ITEM_STATE, some_domain(maker, true));
        for (int left = between(maker, 1, 4); left > 0; left--) {
            ONE_OF(maker, MAKERS)(maker);
        }
    }
}

static void make_options(Maker *maker) {
    make_state(maker, ITEM_OPTION, some_range(maker, true));
    make_state(maker, ITEM_OPTION, some_domain(maker, true));
    const Item *option = maker->plan->items.items[0];
    maker->scope.count = 0;
    Formula *chosen = use_of(maker, option, -1);
    Formula *barred = constant(maker, option->results[0], option->results[0].high + ONE * !one_in(maker, 4));
    Formula *test = compose(maker, (Pattern){FORM_COMPARE, 4, "$g5 != $g5"}, TRUTH, 0, GIVEN(chosen, barred));
    test->relation = IS_UNEQUAL;
    maker->plan->requirement = test;
    write_declaration(maker, "require %s else \"Not that one.\"", test->text);
}

Plan *make_plan(Arena *arena, uint64_t seed) {
    Plan *plan = NEW(arena, Plan);
    Maker *maker = &(Maker){.arena = arena,
                            .luck = seed * UINT64_C(0x9E3779B97F4A7C15),
                            .plan = plan,
                            .small_dice = seed % 2,
                            .texts = {{.arena = arena}, {.arena = arena}}};
    make_enums(maker);
    make_map(maker);
    make_options(maker);
    const Family *phases = one_in(maker, 2) ? make_turns(maker) : NULL;
    make_values(maker);
    Variable *common = new_variable(maker, some_domain(maker, true));
    make_action(maker, ITEM_PROCEDURE, common);
    make_action(maker, ITEM_ACTION, common);
    if (phases) {
        for (size_t phase = 1; phase < phases->members.count; phase++) {
            PUSH(arena, plan->phases,
                 plain_item(maker, ITEM_PROCEDURE, phases->members.items[phase], WHOLE, FORM_BLOCK));
        }
        plan->next = plain_item(maker, ITEM_ACTION, "next", WHOLE, FORM_NEXT);
        plain_item(maker, ITEM_ACTION, "next_turn", WHOLE, FORM_NEXT_TURN);
    }
    make_action(maker, ITEM_ACTION, common);
    make_action(maker, ITEM_ACTION, common);
    for (int left = between(maker, 2, 5); left > 0; left--) {
        maker->in_variant = left == 1;
        make_trigger(maker);
    }
    for (int left = QUESTIONS; left > 0; left--) {
        make_question(maker);
    }
    plan->base_text = arena_format(arena, "pack made\n%s", buffer_text(&maker->texts[0]));
    plan->variant_text = arena_format(arena, "pack changed\nuse made\n%s", buffer_text(&maker->texts[1]));
    return plan;
}
