// Lowering maps and costs: the exits of each zone, the search for a route, and the cheapest single link.
#include "base/arithmetic.h"
#include "lower/lowering.h"
#include "machine.h"

enum { COST_LINK, COST_FROM, COST_TO, COST_OWN }; // a cost's parameters

static int32_t add_map_array(Lowering *lowering, const ZoneMap *map, const char *role, int32_t *values,
                             size_t count, size_t width) {
    return add_array(
        lowering,
        (Array){
            .name = map->zones->name.text, .role = role, .values = values, .count = count, .width = width});
}

// A zone's exits stand in the order of their links, which settles ties.
static const MapArrays *exits_of(Lowering *lowering, const ZoneMap *map) {
    MapArrays *arrays = &lowering->maps[map->index];
    if (arrays->exits != arrays->first_exit) {
        return arrays;
    }
    size_t zones = map->zones->members.count;
    int32_t *first = NEW_ARRAY(lowering->arena, int32_t, zones + 2);
    EACH (link, map->link_list) {
        first[link->a + 2]++;
        first[link->b + 2] += !link->one_way;
    }
    for (size_t zone = 0; zone < zones; zone++) {
        arrays->most_from_one = (int32_t)larger(arrays->most_from_one, first[zone + 2]);
        first[zone + 2] += first[zone + 1];
    }
    arrays->exit_count = first[zones + 1];
    int32_t *exits = NEW_ARRAY(lowering->arena, int32_t, 3 * (size_t)arrays->exit_count);
    EACH (link, map->link_list) {
        for (int back = 0; back < (link->one_way ? 1 : 2); back++) {
            int32_t *exit = exits + 3 * (size_t)first[(back ? link->b : link->a) + 1]++;
            exit[0] = (int32_t)(link - map->link_list.items);
            exit[1] = back ? link->a : link->b;
            exit[2] = link->kind;
        }
    }
    arrays->first_exit = add_map_array(lowering, map, "first_exits", first, zones + 1, 0);
    arrays->exits = add_map_array(lowering, map, "exits", exits, 3 * (size_t)arrays->exit_count, 3);
    LAST(lowering->program->arrays).row_names = map->links;
    return arrays;
}

void lower_link_field(Lowering *lowering, const Expr *expr) {
    static const char *const ROLES[] = {
        [LINK_A] = "link_a", [LINK_B] = "link_b", [LINK_KIND] = "link_kind", [LINK_LENGTH] = "link_length"};
    const Expr *link = expr->operands.items[0];
    int32_t at = lowering->top;
    int32_t value = operand(lowering, link);
    if (link->type.kind != TYPE_ENUM) {
        return;
    }
    const ZoneMap *map = link->type.enumeration->map;
    int32_t *array = &lowering->maps[map->index].fields[expr->link_field];
    if (*array == 0) {
        int32_t *values = NEW_ARRAY(lowering->arena, int32_t, map->link_list.count);
        EACH (each, map->link_list) {
            const int32_t fields[] = {[LINK_A] = each->a,
                                      [LINK_B] = each->b,
                                      [LINK_KIND] = each->kind,
                                      [LINK_LENGTH] = each->length};
            values[each - map->link_list.items] = fields[expr->link_field];
        }
        *array = 1 + add_map_array(lowering, map, ROLES[expr->link_field], values, map->link_list.count, 0);
    }
    put(lowering, HR_OP_FETCH, at, value, *array - 1);
}

static void check_price(Lowering *lowering, int32_t at, ValueSet values, const Rule *cost) {
    Type allowed = number_type(lowering->arena, 0, INT32_MAX, cost->type.denominator);
    check_range(lowering, at, values, &allowed, "the price of a link in '%s'", cost->name.text);
}

static void give_price(Lowering *lowering, const Expr *value, const void *data) {
    int32_t next_link = *(const int32_t *)data;
    const Rule *cost = lowering->origin.rule;
    if (value->kind == EXPR_NEVER) {
        put(lowering, HR_OP_JUMP, 0, 0, next_link);
        return;
    }
    lowering->origin.span = value->span.source ? value->span : cost->span;
    mark(lowering, "", NULL);
    int32_t at = operand(lowering, value);
    check_result(lowering, at, &value->type, cost);
    check_price(lowering, at, value->type.values, cost);
    put(lowering, HR_OP_PRICE, at, lowering->code.items[next_link].b, next_link);
}

// Both routines take the two zones and then the cost's own arguments.
static void take_arguments(Lowering *lowering, const Rule *cost) {
    lowering->top = 0;
    reserve(lowering, 2);
    for (size_t index = COST_OWN; index < cost->parameters.count; index++) {
        bind_local(lowering, cost->parameters.items[index], reserve(lowering, 1));
    }
}

static void return_total(Lowering *lowering, const Rule *cost, int32_t total, const char *what) {
    const Type *zone = &cost->parameters.items[COST_FROM]->type;
    Label found = {0};
    put_jump(lowering, HR_OP_IF_IS_NOT, total, HR_NEVER, &found);
    mark(lowering,
         arena_format(lowering->arena, "'%s' finds no %s from %s to %s", cost->name.text, what,
                      pattern_value(lowering, 0, zone), pattern_value(lowering, 1, zone)),
         NULL);
    put(lowering, HR_OP_NEVER, 0, 2, 0);
    put_label(lowering, &found);
    put(lowering, HR_OP_RETURN, total, 1, 0);
}

// Whether nobody could tell if the instructions from `first` on were not run for some link.
static bool is_harmless(const Lowering *lowering, int32_t first) {
    for (int32_t index = first; index < here(lowering); index++) {
        switch (lowering->code.items[index].operation) {
        case HR_OP_CHECK:
        case HR_OP_FAULT:
        case HR_OP_STEP:
        case HR_OP_CALL:
        case HR_OP_TELL: return false;
        default: break;
        }
    }
    return !lowering->may_overflow;
}

void lower_search(Lowering *lowering, const Rule *cost) {
    const MapArrays *arrays = exits_of(lowering, cost->map);
    int32_t zones = (int32_t)cost->map->zones->members.count;
    int32_t search = (int32_t)lowering->searches.count;
    PUSH(lowering->arena, lowering->searches, (hr_search){zones, arrays->first_exit, arrays->exits, 0, 0});
    lowering->drafts.items[lowering->routine].search = search;
    lowering->drafts.items[lowering->routine].search_cells =
        HR_SEARCH_CELLS(zones, arrays->exit_count, arrays->most_from_one);

    take_arguments(lowering, cost);
    int32_t handler = reserve(lowering, 3);
    int32_t link = reserve(lowering, 4);
    for (int32_t index = COST_LINK; index < COST_OWN; index++) {
        bind_local(lowering, cost->parameters.items[index], link + index);
    }
    if (wants(lowering, LOWER_TRACES)) {
        put(lowering, HR_OP_TELL, 0, 0, TRACE_SEARCH);
    }
    put_copy(lowering, link + 1, 0);
    put_copy(lowering, link + 2, 1);
    put(lowering, HR_OP_SEARCH, link, search, 0);
    // A `never` closes one link: it comes back here, to set the trap again and take the next.
    put(lowering, HR_OP_TRY, handler, 0, here(lowering));
    Label over = {0};
    int32_t next_link = here(lowering);
    put_jump(lowering, HR_OP_NEXT_LINK, link, search, &over);
    lowering->search_link = cost->parameters.items[COST_LINK];
    lowering->search_kind = link + 3;
    lowering->may_overflow = false;
    lower_tail(lowering, cost->value, give_price, &next_link);
    lowering->searches.items[search].harmless = is_harmless(lowering, next_link);
    lowering->search_link = NULL;
    lowering->origin.span = cost->name.span;
    put_label(lowering, &over);
    mark(lowering, "", NULL);
    put(lowering, HR_OP_END_TRY, handler, 0, 0);
    if (wants(lowering, LOWER_TRACES)) {
        put_copy(lowering, link + 1, 0);
        put_copy(lowering, link + 2, 1);
        put(lowering, HR_OP_TELL, link, 3, TRACE_ROUTE);
    }
    return_total(lowering, cost, link, "way");
}

void lower_cheapest_link(Lowering *lowering, const Rule *cost) {
    const MapArrays *arrays = exits_of(lowering, cost->map);
    take_arguments(lowering, cost);
    int32_t argument_count = lowering->top;
    int32_t best = push_number(lowering, HR_NEVER);
    int32_t exit = reserve(lowering, 2);
    put(lowering, HR_OP_FETCH, exit, 0, arrays->first_exit);
    put(lowering, HR_OP_ADD_NUMBER, exit + 1, 0, 1);
    put(lowering, HR_OP_FETCH, exit + 1, exit + 1, arrays->first_exit);
    put(lowering, HR_OP_ADD_NUMBER, exit + 1, exit + 1, -1);
    Loop loop = begin_loop(lowering, NULL, exit);

    int32_t handler = reserve(lowering, 3);
    int32_t price = reserve(lowering, 1);
    int32_t link = reserve(lowering, 1);
    put(lowering, HR_OP_TIMES_NUMBER, link, exit, 3);
    put(lowering, HR_OP_ADD_NUMBER, price, link, 1);
    put(lowering, HR_OP_FETCH, price, price, arrays->exits);
    put_jump(lowering, HR_OP_IF_UNEQUAL, price, 1, &loop.next);
    put(lowering, HR_OP_FETCH, link, link, arrays->exits);
    for (int32_t argument = 0; argument < argument_count; argument++) {
        push_copy(lowering, argument);
    }
    put_jump(lowering, HR_OP_TRY, handler, 0, &loop.next);
    put_call(lowering, cost, ROLE_PRICE, price, 1 + argument_count);
    put(lowering, HR_OP_END_TRY, handler, 0, 0);
    check_price(lowering, price, cost->type.values, cost);
    Label first = {0};
    put_jump(lowering, HR_OP_IF_IS, best, HR_NEVER, &first);
    put(lowering, HR_OP_MIN, price, price, best);
    put_label(lowering, &first);
    put_copy(lowering, best, price);
    end_loop(lowering, &loop);
    return_total(lowering, cost, best, "open link");
}
