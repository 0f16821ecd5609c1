// Comparing the links of two maps.
#include "diff/comparison.h"

static const char *link_text(Arena *arena, const ZoneMap *map, const Link *link) {
    const Member *zones = map->zones->members.items;
    const char *kind = map->kinds->members.items[link->kind].name.text;
    Buffer out = {.arena = arena};
    buffer_format(&out, "%s %s %s", zones[link->a].name.text, link->one_way ? "->" : "<->",
                  zones[link->b].name.text);
    if (!same_words(kind, "plain")) {
        buffer_format(&out, " by %s", kind);
    }
    if (link->length != map->length_denominator) {
        buffer_format(&out, " length %s", text_fraction(arena, link->length, map->length_denominator));
    }
    return buffer_text(&out);
}

static bool same_link(const Comparison *comparison, const ZoneMap *const map[2], const Link *before,
                      const Link *after) {
    const int32_t *zones = enum_pairing(comparison, BEFORE, map[BEFORE]->zones)->places;
    return zones[before->a] == after->a && zones[before->b] == after->b &&
           before->one_way == after->one_way &&
           enum_pairing(comparison, BEFORE, map[BEFORE]->kinds)->places[before->kind] == after->kind &&
           (int64_t)before->length * map[AFTER]->length_denominator ==
               (int64_t)after->length * map[BEFORE]->length_denominator;
}

void compare_links(Comparison *comparison, Difference *difference, const ZoneMap *const map[2]) {
    Arena *arena = comparison->arena;
    const int32_t *places = enum_pairing(comparison, BEFORE, map[BEFORE]->links)->places;
    EACH (link, map[BEFORE]->link_list) {
        int32_t place = places[link - map[BEFORE]->link_list.items];
        const Link *later = place < 0 ? NULL : &map[AFTER]->link_list.items[place];
        if (!later) {
            doubt_rename(comparison, map[BEFORE]->zones, link->a);
            doubt_rename(comparison, map[BEFORE]->zones, link->b);
        }
        if (!later || !same_link(comparison, map, link, later)) {
            add_code(comparison, difference, "link", link_text(arena, map[BEFORE], link),
                     later ? link_text(arena, map[AFTER], later) : NULL);
        }
    }
    places = enum_pairing(comparison, AFTER, map[AFTER]->links)->places;
    EACH (link, map[AFTER]->link_list) {
        if (places[link - map[AFTER]->link_list.items] < 0) {
            add_code(comparison, difference, "link", NULL, link_text(arena, map[AFTER], link));
        }
    }
}
