// A map as a Mermaid diagram, which GitHub and many editors draw where it stands in Markdown.
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "sheet/map/map.h"

enum { MOST_ZONES = 100, MOST_LINKS = 400 };

// Mermaid reads `#59;` as a character, which keeps a label from being read as its own syntax or as HTML.
static void mermaid_text(Buffer *out, const char *text) {
    for (text = text_printable(out->arena, text); *text; text++) {
        unsigned char byte = (unsigned char)*text;
        buffer_format(out, byte >= 0x80 || isalnum(byte) || strchr(" .,+/", byte) ? "%c" : "#%d;", byte);
    }
}

const char *map_as_mermaid(Arena *arena, const ZoneMap *map, const char **figures) {
    if (map->zones->members.count > MOST_ZONES || map->link_list.count > MOST_LINKS) {
        return NULL;
    }
    Type zones = enum_type(arena, map->zones);
    Type kinds = enum_type(arena, map->kinds);
    Buffer out = {.arena = arena};
    buffer_add(&out, "```mermaid\nflowchart LR\n");
    for (size_t zone = 0; zone < map->zones->members.count; zone++) {
        buffer_format(&out, "  z%zu[\"", zone);
        mermaid_text(&out, capitalized(arena, spoken_value(arena, &zones, (int64_t)zone)));
        buffer_add(&out, "\"]\n");
    }
    for (size_t i = 0; i < map->link_list.count; i++) {
        const Link *link = &map->link_list.items[i];
        buffer_format(&out, "  z%d %s|\"", link->a, link->one_way ? "-->" : "---");
        mermaid_text(&out, spoken_value(arena, &kinds, link->kind));
        buffer_add(&out, figures[i] ? ": " : "");
        mermaid_text(&out, figures[i] ? figures[i] : "");
        buffer_format(&out, "\"| z%d\n", link->b);
    }
    buffer_add(&out, "```\n");
    return buffer_text(&out);
}
