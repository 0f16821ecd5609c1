// The cheapest routes that have changed in a new game.
//
// The runtime prices each link in both versions. Only where a price differs can a route, so that is all the
// work for a cost that plays the same. Totals between all zones then pick the routes for it to find.
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "diff/comparison.h"
#include "run/game.h"

enum {
    MOST_ZONES = 80,       // for totals between all of them
    MOST_ROUTES = 40,      // for one set of arguments
    MOST_ON_LARGE_MAP = 5, // likewise
    MOST_SETS = 3,         // of arguments that are shown
    MOST_PRICINGS = 4096,  // of links, after which no further arguments are tried
    NUMBERS_TRIED = 12,
    OWN_PARAMETERS = 3, // come after `link`, `from` and `to`
};

#define NO_WAY (INT64_MAX / 4)

typedef struct {
    const Program *program;
    hr_game *game;
    const Rule *cost;
    int32_t *arguments; // the two zones, then its own
    bool faulted;
} Traveller;

// Two zones, in each version's numbers.
typedef struct {
    int32_t from[2], to[2];
    int64_t total[2];
    double size;
    size_t order;
} Journey;
typedef LIST(Journey) JourneyList;

typedef struct {
    Comparison *comparison;
    Arena *arena;
    Traveller traveller[2];
} Tour;

static int64_t ask_total(Traveller *traveller, int32_t number, int32_t from, int32_t to, hr_way *way) {
    int32_t total = 0;
    traveller->arguments[0] = from;
    traveller->arguments[1] = to;
    hr_status status = traveller->faulted ? HR_FAULT
                       : way              ? hr_route(traveller->game, number, traveller->arguments, way)
                                          : hr_call(traveller->game, number, traveller->arguments, &total);
    traveller->faulted = status != HR_OK && status != HR_REFUSED;
    return status != HR_OK ? NO_WAY : way ? way->total : total;
}

static int64_t step_price(Traveller *traveller, int32_t from, int32_t to) {
    return from < 0 || to < 0
               ? NO_WAY
               : ask_total(traveller, lowered(traveller->program, traveller->cost)->step, from, to, NULL);
}

static bool same_total(const Tour *tour, const int64_t total[2]) {
    if (total[BEFORE] == NO_WAY || total[AFTER] == NO_WAY) {
        return total[BEFORE] == total[AFTER];
    }
    return total[BEFORE] <= INT32_MAX && total[AFTER] <= INT32_MAX &&
           total[BEFORE] * tour->traveller[AFTER].cost->type.denominator ==
               total[AFTER] * tour->traveller[BEFORE].cost->type.denominator;
}

// Each step that a link of either version allows, once, with its price in both.
static JourneyList price_steps(Tour *tour) {
    JourneyList steps = {0};
    for (int side = AFTER; side >= BEFORE; side--) {
        const ZoneMap *map = tour->traveller[side].cost->map;
        const int32_t *zones = enum_pairing(tour->comparison, side, map->zones)->places;
        const int32_t *links = enum_pairing(tour->comparison, side, map->links)->places;
        EACH (link, map->link_list) {
            int32_t place = links[link - map->link_list.items];
            const Link *later = side == BEFORE && place >= 0
                                    ? &tour->traveller[AFTER].cost->map->link_list.items[place]
                                    : NULL;
            bool is_priced = later && later->a == zones[link->a] && later->b == zones[link->b];
            for (int back = 0; back < 2 && !is_priced; back++) {
                Journey step = {0};
                step.from[side] = back ? link->b : link->a;
                step.to[side] = back ? link->a : link->b;
                step.from[!side] = zones[step.from[side]];
                step.to[!side] = zones[step.to[side]];
                for (int each = BEFORE; each <= AFTER; each++) {
                    step.total[each] = step_price(&tour->traveller[each], step.from[each], step.to[each]);
                }
                PUSH(tour->arena, steps, step);
            }
        }
    }
    return steps;
}

// By Floyd and Warshall's method.
static const int64_t *all_totals(const Tour *tour, int side, JourneyList steps) {
    size_t count = tour->traveller[side].cost->map->zones->members.count;
    int64_t *totals = NEW_ARRAY(tour->arena, int64_t, count * count);
    for (size_t i = 0; i < count * count; i++) {
        totals[i] = i % (count + 1) ? NO_WAY : 0;
    }
    EACH (step, steps) {
        if (step->total[side] != NO_WAY) {
            int64_t *total = &totals[(size_t)step->from[side] * count + (size_t)step->to[side]];
            *total = smaller(*total, step->total[side]);
        }
    }
    for (size_t by = 0; by < count; by++) {
        for (int64_t *row = totals; row < totals + count * count; row += count) {
            for (size_t to = 0; row[by] != NO_WAY && to < count; to++) {
                row[to] = smaller(row[to], row[by] + totals[by * count + to]);
            }
        }
    }
    return totals;
}

static int compare_journeys(const void *first, const void *second) {
    const Journey *a = first;
    const Journey *b = second;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size)
                              : (a->order > b->order) - (a->order < b->order);
}

// The way back is left out where it has the same totals.
static JourneyList changed_journeys(const Tour *tour, JourneyList steps) {
    const Rule *cost[2] = {tour->traveller[BEFORE].cost, tour->traveller[AFTER].cost};
    const int32_t *zones = enum_pairing(tour->comparison, AFTER, cost[AFTER]->map->zones)->places;
    const int64_t *totals[2] = {all_totals(tour, BEFORE, steps), all_totals(tour, AFTER, steps)};
    int32_t count[2] = {(int32_t)cost[BEFORE]->map->zones->members.count,
                        (int32_t)cost[AFTER]->map->zones->members.count};
    JourneyList journeys = {0};
    for (int32_t pair = 0; pair < count[AFTER] * count[AFTER]; pair++) {
        int32_t from = pair / count[AFTER];
        int32_t to = pair % count[AFTER];
        Journey journey = {{zones[from], from}, {zones[to], to}, .order = (size_t)pair};
        bool is_way_back = from > to;
        for (int side = BEFORE; side <= AFTER && zones[from] >= 0 && zones[to] >= 0; side++) {
            journey.total[side] = totals[side][journey.from[side] * count[side] + journey.to[side]];
            is_way_back &=
                journey.total[side] == totals[side][journey.to[side] * count[side] + journey.from[side]];
            journey.size = (double)journey.total[side] / cost[side]->type.denominator - journey.size;
        }
        journey.size = journey.size < 0 ? -journey.size : journey.size;
        if (!is_way_back && !same_total(tour, journey.total)) {
            PUSH(tour->arena, journeys, journey);
        }
    }
    if (journeys.count > 1) {
        qsort(journeys.items, journeys.count, sizeof(Journey), compare_journeys);
    }
    return journeys;
}

static void add_route(Tour *tour, const Journey *journey, RouteChange route) {
    Arena *arena = tour->arena;
    int64_t total[2];
    route.both_ways = true;
    for (int side = BEFORE; side <= AFTER; side++) {
        Traveller *traveller = &tour->traveller[side];
        const Enum *zones = traveller->cost->map->zones;
        Type zone = enum_type(arena, zones);
        int32_t number = lowered(traveller->program, traveller->cost)->number;
        hr_way way = {.legs = NEW_ARRAY(arena, hr_leg, zones->members.count),
                      .capacity = zones->members.count};
        total[side] = ask_total(traveller, number, journey->from[side], journey->to[side], &way);
        route.total[side] =
            total[side] == NO_WAY ? "never" : value_text(arena, &traveller->cost->type, total[side]);
        for (size_t leg = 0; total[side] != NO_WAY && leg + 1 < way.count; leg++) {
            PUSH(arena, route.way[side], name_value(arena, &zone, way.legs[leg].zone));
        }
        route.from = name_value(arena, &zone, journey->from[side]);
        route.to = name_value(arena, &zone, journey->to[side]);
        route.both_ways &=
            ask_total(traveller, number, journey->to[side], journey->from[side], NULL) == total[side];
    }
    bool is_told = false;
    EACH (known, tour->comparison->diff->routes) {
        is_told |= route.both_ways && known->arguments.items == route.arguments.items &&
                   known->cost == route.cost && known->from.name == route.to.name &&
                   known->to.name == route.from.name;
    }
    if (!is_told && !same_total(tour, total) && !tour->traveller[BEFORE].faulted &&
        !tour->traveller[AFTER].faulted) {
        PUSH(arena, tour->comparison->diff->routes, route);
    }
}

static void add_note_on(const Tour *tour, const char *text) {
    Diff *diff = tour->comparison->diff;
    const char *note = arena_format(tour->arena, "%s: %s", tour->traveller[AFTER].cost->name.text, text);
    if (!diff->route_notes.count || !same_words(LAST(diff->route_notes), note)) {
        PUSH(tour->arena, diff->route_notes, note);
    }
}

static void add_routes(Tour *tour, JourneyList steps) {
    const Traveller *later = &tour->traveller[AFTER];
    RouteChange route = {.cost = later->cost->name.text};
    for (size_t i = OWN_PARAMETERS; i < later->cost->parameters.count; i++) {
        const Local *parameter = later->cost->parameters.items[i];
        PUSH(tour->arena, route.parameters, parameter->name.text);
        PUSH(tour->arena, route.arguments,
             value_text(tour->arena, &parameter->type, later->arguments[i - 1]));
    }
    bool is_small = later->cost->map->zones->members.count <= MOST_ZONES &&
                    tour->traveller[BEFORE].cost->map->zones->members.count <= MOST_ZONES;
    JourneyList journeys = is_small ? changed_journeys(tour, steps) : steps;
    size_t left = is_small ? MOST_ROUTES : 2 * MOST_ON_LARGE_MAP;
    EACH (journey, journeys) {
        bool has_ends = journey->from[BEFORE] >= 0 && journey->from[AFTER] >= 0 && journey->to[BEFORE] >= 0 &&
                        journey->to[AFTER] >= 0;
        if (left && has_ends && !same_total(tour, journey->total)) {
            add_route(tour, journey, route);
            left--;
        }
    }
    if (!is_small) {
        add_note_on(tour, "the map is large, so only routes across its first changed links were compared");
    } else if (journeys.count > MOST_ROUTES) {
        add_note_on(tour, arena_format(tour->arena, "only the %d largest changes are listed", MOST_ROUTES));
    }
}

// The values to try: the default first, then the lowest few. A number's highest stands for the rest.
static ValueList values_to_try(Arena *arena, const Local *parameter) {
    ValueList values = {0};
    int32_t high = values_high(parameter->type.values);
    int32_t low = (int32_t)clamped(1, values_low(parameter->type.values), high);
    low = parameter->type.kind == TYPE_NUMBER ? low : 0;
    bool has_default = parameter->fallback && parameter->fallback->kind == EXPR_CONSTANT;
    if (has_default) {
        PUSH(arena, values, parameter->fallback->value);
    }
    int64_t last =
        parameter->type.kind == TYPE_NUMBER ? smaller(high, (int64_t)low + NUMBERS_TRIED - 1) : high;
    for (int64_t value = low; value <= last; value++) {
        if (!has_default || value != values.items[0]) {
            PUSH(arena, values, (int32_t)value);
        }
    }
    if (high > last && type_is_bounded(&parameter->type)) {
        PUSH(arena, values, high);
    }
    return values;
}

// Gives the earlier cost the later one's arguments. False if it can't take them.
static bool pass_arguments_back(Tour *tour) {
    const Rule *const cost[2] = {tour->traveller[BEFORE].cost, tour->traveller[AFTER].cost};
    for (size_t i = OWN_PARAMETERS; i < cost[BEFORE]->parameters.count; i++) {
        const Local *parameter = cost[BEFORE]->parameters.items[i];
        size_t later = later_parameter(cost, i);
        int64_t value = 0;
        if (later == SIZE_MAX || later < OWN_PARAMETERS) {
            value = values_to_try(tour->arena, parameter).items[0];
        } else {
            const Type *type = &cost[AFTER]->parameters.items[later]->type;
            value = tour->traveller[AFTER].arguments[later - 1];
            value = type->enumeration
                        ? enum_pairing(tour->comparison, AFTER, type->enumeration)->places[value]
                        : value * parameter->type.denominator / type->denominator;
        }
        if (!values_has(parameter->type.values, value)) {
            return false;
        }
        tour->traveller[BEFORE].arguments[i - 1] = (int32_t)value;
    }
    return true;
}

// What differs in the prices, or 0. Arguments that give the same have nothing new to show.
static Sense price_changes(const Tour *tour, JourneyList steps) {
    Comparison *comparison = tour->comparison;
    size_t from = comparison->words.count;
    EACH (step, steps) {
        if (!same_total(tour, step->total)) {
            add_word(comparison,
                     SENSE(comparison, step - steps.items, step->total[BEFORE], step->total[AFTER]));
        }
    }
    return seal_words(comparison, from);
}

static Sense routes_sense(Comparison *comparison, size_t first) {
    size_t from = comparison->words.count;
    for (size_t i = first; i < comparison->diff->routes.count; i++) {
        const RouteChange *route = &comparison->diff->routes.items[i];
        for (int side = BEFORE; side <= AFTER; side++) {
            add_word(comparison, text_sense(comparison, (side ? route->to : route->from).name));
            add_word(comparison, text_sense(comparison, route->total[side]));
            add_word(comparison, route->both_ways);
        }
    }
    return seal_words(comparison, from);
}

// Other prices may still give the same routes, which are then not told again.
static void add_new_routes(Tour *tour, JourneyList steps, Sense *told, size_t told_count) {
    size_t first = tour->comparison->diff->routes.count;
    add_routes(tour, steps);
    told[told_count] = routes_sense(tour->comparison, first);
    for (size_t i = 0; i < told_count; i++) {
        if (told[i] == told[told_count]) {
            tour->comparison->diff->routes.count = first;
        }
    }
}

static void compare_cost(Tour *tour) {
    Traveller *later = &tour->traveller[AFTER];
    size_t count = later->cost->parameters.count - OWN_PARAMETERS;
    ValueList *values = NEW_ARRAY(tour->arena, ValueList, count);
    size_t *tried = NEW_ARRAY(tour->arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = values_to_try(tour->arena, later->cost->parameters.items[OWN_PARAMETERS + i]);
    }
    Sense shown[MOST_SETS] = {0};
    Sense told[MOST_SETS] = {0};
    size_t shown_count = 0;
    bool more = true;
    for (size_t pricings = 0; more && pricings < MOST_PRICINGS;
         pricings += 2 * later->cost->map->link_list.count + 1) {
        for (size_t i = 0; i < count; i++) {
            later->arguments[2 + i] = values[i].items[tried[i]];
        }
        JourneyList steps = pass_arguments_back(tour) ? price_steps(tour) : (JourneyList){0};
        Sense changes = price_changes(tour, steps);
        for (size_t i = 0; i < shown_count; i++) {
            changes = shown[i] == changes ? 0 : changes;
        }
        if (changes && shown_count == MOST_SETS) {
            add_note_on(tour, "prices differ for other arguments too");
            return;
        }
        if (changes && !later->faulted && !tour->traveller[BEFORE].faulted) {
            add_new_routes(tour, steps, told, shown_count);
            shown[shown_count++] = changes;
        }
        if (later->faulted || tour->traveller[BEFORE].faulted) {
            add_note_on(tour, "a price faults in a new game, so not all routes were compared");
            return;
        }
        more = false;
        for (size_t i = 0; i < count && !more; i++) {
            tried[i] = (tried[i] + 1) % values[i].count;
            more = tried[i] != 0;
        }
    }
}

// Marks the later rules whose results may differ: by a change of their own, or in what they use.
static const bool *find_touched(const Comparison *comparison) {
    const Model *model = comparison->version[AFTER].model;
    bool *touched = NEW_ARRAY(comparison->arena, bool, model->rules.count);
    bool types_differ = false;
    EACH (difference, comparison->diff->differences) {
        types_differ |=
            (*difference)->level >= LEVEL_PLAY && !(*difference)->rule[BEFORE] && !(*difference)->rule[AFTER];
    }
    RuleList waiting = {0};
    EACH (rule, model->rules) {
        if (types_differ || pairing_of(comparison, AFTER, *rule)->differs) {
            touched[(*rule)->index] = true;
            PUSH(comparison->arena, waiting, *rule);
        }
    }
    for (size_t i = 0; i < waiting.count; i++) {
        EACH (user, pairing_of(comparison, AFTER, waiting.items[i])->users) {
            if (!touched[(*user)->index]) {
                touched[(*user)->index] = true;
                PUSH(comparison->arena, waiting, *user);
            }
        }
    }
    return touched;
}

static bool set_out(Tour *tour, int side, const Rule *cost) {
    Traveller *traveller = &tour->traveller[side];
    if (!traveller->cost) {
        traveller->program = lower_model(tour->arena, tour->comparison->version[side].model, 0);
        traveller->game = traveller->program ? game_new(tour->arena, traveller->program, 0) : NULL;
        traveller->game = traveller->game && hr_start(traveller->game, 0) == HR_OK ? traveller->game : NULL;
    }
    traveller->cost = cost;
    traveller->arguments = NEW_ARRAY(tour->arena, int32_t, cost->parameters.count);
    traveller->faulted = false;
    return traveller->game != NULL;
}

void compare_routes(Comparison *comparison) {
    Tour tour = {.comparison = comparison, .arena = comparison->arena};
    const bool *touched = find_touched(comparison);
    EACH (rule, comparison->version[AFTER].model->rules) {
        const Rule *earlier = pairing_of(comparison, AFTER, *rule)->partner;
        if ((*rule)->kind != RULE_COST || !earlier || earlier->kind != RULE_COST ||
            !touched[(*rule)->index] ||
            enum_pairing(comparison, BEFORE, earlier->map->zones)->partner != (*rule)->map->zones) {
            continue;
        }
        if (set_out(&tour, AFTER, *rule) && set_out(&tour, BEFORE, earlier)) {
            compare_cost(&tour);
        } else {
            add_note_on(&tour, "a new game can't be set up, so no routes were compared");
        }
    }
}
