// Finding the other version of each enum and of each member.
#include <string.h>

#include "base/arithmetic.h"
#include "diff/comparison.h"

bool names_agree(Name a, Name b) {
    return a.symbol && b.symbol ? strcmp(a.symbol->folded, b.symbol->folded) == 0 : a.symbol == b.symbol;
}

bool same_words(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool is_part_of_map(const Enum *enumeration) {
    return enumeration->kind == ENUM_LINKS || enumeration->kind == ENUM_KINDS;
}

static void join(Comparison *comparison, const Enum *before, const Enum *after) {
    if (!before || !after || enum_pairing(comparison, BEFORE, before)->partner ||
        enum_pairing(comparison, AFTER, after)->partner ||
        ((before->map || after->map) && before->kind != after->kind)) {
        return;
    }
    enum_pairing(comparison, BEFORE, before)->partner = after;
    enum_pairing(comparison, AFTER, after)->partner = before;
    enum_pairing(comparison, AFTER, after)->identity = enum_pairing(comparison, BEFORE, before)->identity;
    if (before->kind == ENUM_ZONES) {
        join(comparison, before->map->kinds, after->map->kinds);
        join(comparison, before->map->links, after->map->links);
    }
}

// What two enums may have in common, the surest sign first. 0 is nothing.
typedef Sense Sign(Comparison *comparison, const Enum *enumeration);

static Sense by_name(Comparison *comparison, const Enum *enumeration) {
    return enumeration->kind == ENUM_IN_PLACE ? 0 : text_sense(comparison, enumeration->name.symbol->folded);
}

static Sense by_members(Comparison *comparison, const Enum *enumeration) {
    size_t from = comparison->words.count;
    EACH (member, enumeration->members) {
        add_word(comparison, text_sense(comparison, member->name.symbol->folded));
    }
    return seal_words(comparison, from);
}

static Sense by_members_in_place(Comparison *comparison, const Enum *enumeration) {
    return enumeration->kind == ENUM_IN_PLACE ? by_members(comparison, enumeration) : 0;
}

static Sense by_holder(Comparison *comparison, const Enum *enumeration) {
    return enumeration->kind == ENUM_IN_PLACE && enumeration->name.symbol
               ? text_sense(comparison, enumeration->name.symbol->folded)
               : 0;
}

static void join_by(Comparison *comparison, Sign *sign) {
    Map earlier = {0};
    for (int side = BEFORE; side <= AFTER; side++) {
        EACH (each, comparison->version[side].model->enums) {
            bool is_free = !enum_pairing(comparison, side, *each)->partner && !is_part_of_map(*each);
            Sense key = is_free ? sign(comparison, *each) : 0;
            void **slot = key ? map_slot(comparison->arena, &earlier, &key, sizeof key) : NULL;
            if (slot && side == BEFORE) {
                *slot = *slot ? *slot : *each;
            } else if (slot) {
                join(comparison, *slot, *each);
            }
        }
    }
}

static void join_by_use(Comparison *comparison) {
    EACH (rule, comparison->version[BEFORE].model->rules) {
        const Rule *partner = pairing_of(comparison, BEFORE, *rule)->partner;
        if (partner) {
            join(comparison, (*rule)->type.enumeration, partner->type.enumeration);
        }
    }
}

typedef struct {
    Comparison *comparison;
    const Enum *enumeration[2];
    int32_t *places[2];
    int32_t count[2];
} Members;

static bool join_members(const Members *members, int32_t before, int32_t after) {
    bool are_free = before >= 0 && after >= 0 && after < members->count[AFTER] &&
                    members->places[BEFORE][before] < 0 && members->places[AFTER][after] < 0;
    if (are_free) {
        members->places[BEFORE][before] = after;
        members->places[AFTER][after] = before;
    }
    return are_free;
}

static void join_members_by_name(const Members *members) {
    const Enum *after = members->enumeration[AFTER];
    Context *context = members->comparison->version[AFTER].model->context;
    int32_t next = 0;
    for (int32_t at = 0; at < members->count[BEFORE]; at++) {
        Name name = members->enumeration[BEFORE]->members.items[at].name;
        int32_t found =
            next < members->count[AFTER] && names_agree(name, after->members.items[next].name)
                ? next
                : enum_find(after, context_name(context, name.text, strlen(name.text), (Span){0}).symbol);
        next = join_members(members, at, found) ? found + 1 : next;
    }
}

// A new name where an old one stood is a rename, until its rows or links turn out to differ.
static void join_members_by_place(const Members *members) {
    int32_t next = 0;
    for (int32_t at = 0; at < members->count[BEFORE]; at++) {
        if (!map_get_at(members->comparison->not_renamed, &members->enumeration[BEFORE]->members.items[at])) {
            join_members(members, at, next);
        }
        next = members->places[BEFORE][at] >= 0 ? members->places[BEFORE][at] + 1 : next;
    }
}

// A link is named for its zones, and so is renamed with them.
static void join_links_by_ends(const Members *members) {
    Comparison *comparison = members->comparison;
    Map earlier = {0};
    for (int side = BEFORE; side <= AFTER; side++) {
        const ZoneMap *map = members->enumeration[side]->map;
        Type zone = enum_type(comparison->arena, map->zones);
        for (int32_t at = 0; at < members->count[side]; at++) {
            if (members->places[side][at] >= 0) {
                continue;
            }
            Link *link = &map->link_list.items[at];
            Sense a = value_sense(comparison, side, &zone, link->a);
            Sense b = value_sense(comparison, side, &zone, link->b);
            Sense ends[] = {smaller(a, b), larger(a, b)};
            void **slot = map_slot(comparison->arena, &earlier, ends, sizeof ends);
            if (side == BEFORE) {
                *slot = *slot ? *slot : link;
            } else if (*slot) {
                join_members(members,
                             (int32_t)((Link *)*slot - members->enumeration[BEFORE]->map->link_list.items),
                             at);
            }
        }
    }
}

static void pair_members(Comparison *comparison, const Enum *before) {
    EnumPairing *pairing[2] = {enum_pairing(comparison, BEFORE, before)};
    const Enum *after = pairing[BEFORE]->partner;
    if (!after) {
        return;
    }
    pairing[AFTER] = enum_pairing(comparison, AFTER, after);
    Members members = {comparison,
                       {before, after},
                       {pairing[BEFORE]->places, pairing[AFTER]->places},
                       {(int32_t)before->members.count, (int32_t)after->members.count}};
    join_members_by_name(&members);
    if (before->kind == ENUM_LINKS) {
        join_links_by_ends(&members);
    } else {
        join_members_by_place(&members);
    }
    bool steady = members.count[BEFORE] == members.count[AFTER];
    for (int32_t at = 0; at < members.count[BEFORE]; at++) {
        steady &= members.places[BEFORE][at] == at;
    }
    pairing[BEFORE]->steady = pairing[AFTER]->steady = steady;
}

void pair_enums(Comparison *comparison) {
    Sense identity = 0;
    for (int side = BEFORE; side <= AFTER; side++) {
        Version *version = &comparison->version[side];
        version->enums = NEW_ARRAY(comparison->arena, EnumPairing, version->model->enums.count);
        EACH (each, version->model->enums) {
            EnumPairing *pairing = enum_pairing(comparison, side, *each);
            pairing->identity = ++identity;
            pairing->places = NEW_ARRAY(comparison->arena, int32_t, (*each)->members.count + 1);
            memset(pairing->places, -1, (*each)->members.count * sizeof *pairing->places);
        }
    }
    join_by(comparison, by_name);
    join_by(comparison, by_members_in_place);
    join_by(comparison, by_members);
    join_by_use(comparison);
    join_by(comparison, by_holder);
    for (int links = 0; links < 2; links++) {
        EACH (each, comparison->version[BEFORE].model->enums) {
            if (((*each)->kind == ENUM_LINKS) == links) {
                pair_members(comparison, *each);
            }
        }
    }
}

void doubt_rename(Comparison *comparison, const Enum *earlier, int32_t member) {
    const EnumPairing *pairing = enum_pairing(comparison, BEFORE, earlier);
    if (pairing->places[member] < 0 || earlier->kind == ENUM_LINKS) {
        return;
    }
    Member *before = &earlier->members.items[member];
    const Member *after = &pairing->partner->members.items[pairing->places[member]];
    if (!names_agree(before->name, after->name) &&
        !(before->label && same_words(before->label, after->label))) {
        *map_slot_at(comparison->arena, comparison->not_renamed, before) = before;
        comparison->pair_again = true;
    }
}
