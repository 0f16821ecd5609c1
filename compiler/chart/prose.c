// Styled text, and names and values as a reader would say them.
#include "chart/prose.h"

#include <inttypes.h>
#include <string.h>
#include <utf8proc.h>

#include "base/arithmetic.h"
#include "base/escape.h"
#include "base/text.h"

enum { LONGEST_INITIALS = 3 };
enum { LONGEST_NAME = 200, MOST_LISTED = 12, SHORTEST_RANGE_OF_MEMBERS = 5, AS_GOOD_AS_OPEN = 1000000000 };

void prose_add(Arena *arena, Prose *prose, Style style, const char *text) {
    if (*text) {
        PUSH(arena, *prose, (Words){style, text, NULL});
    }
}

Prose prose_of(Arena *arena, Style style, const char *text) {
    Prose prose = {0};
    prose_add(arena, &prose, style, text);
    return prose;
}

void prose_append(Arena *arena, Prose *prose, Prose more) {
    EACH (words, more) {
        PUSH(arena, *prose, *words);
    }
}

const char *prose_text(Arena *arena, Prose prose) {
    Buffer text = {.arena = arena};
    EACH (words, prose) {
        buffer_add(&text, words->text);
    }
    return buffer_text(&text);
}

void prose_html(Buffer *out, Prose prose) {
    static const struct {
        const char *open, *close;
    } tags[] = {
        [STYLE_PLAIN] = {"", ""},
        [STYLE_TERM] = {"<b>", "</b>"},
        [STYLE_VARIABLE] = {"<var>", "</var>"},
        [STYLE_MEMBER] = {"<span class=\"member\">", "</span>"},
        [STYLE_DICE] = {"<span class=\"dice\">", "</span>"},
        [STYLE_SPEECH] = {"<span class=\"speech\">", "</span>"},
        [STYLE_ASIDE] = {"<span class=\"aside\">", "</span>"},
        [STYLE_QUIET] = {"<span class=\"quiet\">", "</span>"},
        [STYLE_CHANCE] = {"<span class=\"chance\">", "</span>"},
        [STYLE_LEAD] = {"<strong>", "</strong>"},
    };
    EACH (words, prose) {
        if (words->anchor) {
            buffer_add(out, "<a href=\"#");
            buffer_html(out, words->anchor);
            buffer_add(out, "\">");
        }
        buffer_add(out, tags[words->style].open);
        buffer_html(out, words->text);
        buffer_add(out, tags[words->style].close);
        buffer_add(out, words->anchor ? "</a>" : "");
    }
}

void prose_markdown(Buffer *out, Prose prose) {
    // Plain words are escaped together, since markup could otherwise be pieced together across them.
    Buffer plain = {.arena = out->arena};
    EACH (words, prose) {
        bool strong = words->style == STYLE_TERM || words->style == STYLE_LEAD;
        if (!strong && words->style != STYLE_VARIABLE) {
            buffer_add(&plain, words->text);
            continue;
        }
        buffer_markdown(out, buffer_text(&plain));
        plain = (Buffer){.arena = out->arena};
        buffer_add(out, strong ? "**" : "*");
        buffer_markdown(out, words->text);
        buffer_add(out, strong ? "**" : "*");
    }
    buffer_markdown(out, buffer_text(&plain));
}

const char *brief(Arena *arena, const char *text) {
    size_t length = strnlen(text, LONGEST_NAME + 1);
    if (length <= LONGEST_NAME) {
        return text;
    }
    for (length = LONGEST_NAME; length > 0 && is_continuation_byte(text[length]);) {
        length--;
    }
    return arena_format(arena, "%s…", arena_text(arena, text, length));
}

// A short word with no vowel, such as "crt" or "vp", but not a unit of measure.
static bool is_initials(const char *word, size_t length) {
    static const char *const small[] = {"cm", "mm",  "km",  "kg", "ft", "lb", "lbs",
                                        "hr", "hrs", "pts", "vs", "st", "nth"};
    for (size_t i = 0; i < COUNT_OF(small); i++) {
        if (strlen(small[i]) == length && memcmp(small[i], word, length) == 0) {
            return false;
        }
    }
    return length > 1 && length <= LONGEST_INITIALS && strspn(word, "bcdfghjklmnpqrstvwxz") == length;
}

const char *spoken_name(Arena *arena, const char *name) {
    name = brief(arena, name);
    char *spoken = arena_text(arena, name, strlen(name));
    for (size_t at = strspn(name, "_"); name[at]; at++) {
        if (name[at] == '_' && name[at + 1]) {
            spoken[at] = ' ';
        }
    }
    for (char *word = spoken; *word; word += *word == ' ') {
        bool is_raised = is_initials(word, strcspn(word, " "));
        for (; *word && *word != ' '; word++) {
            *word = (char)(is_raised ? utf8proc_toupper(*word) : *word);
        }
    }
    return spoken;
}

const char *capitalized(Arena *arena, const char *text) {
    if (!*text) {
        return text;
    }
    int32_t first = 0;
    size_t length = text_next(text, strnlen(text, 4), &first);
    Buffer out = {.arena = arena};
    buffer_character(&out, utf8proc_totitle(first));
    buffer_add(&out, text + length);
    return buffer_text(&out);
}

static const char *spoken_number(Arena *arena, int64_t scaled, int64_t denominator) {
    static const char *const parts[5][4] = {[2] = {"", "½"}, [3] = {"", "⅓", "⅔"}, [4] = {"", "¼", "", "¾"}};
    int64_t divisor = common_divisor(scaled, denominator);
    int64_t size = larger(scaled, -scaled) / divisor;
    const char *sign = scaled < 0 ? "−" : "";
    denominator /= divisor;
    if (denominator < 2 || denominator > 4) {
        return arena_format(arena, "%s%s", sign, text_fraction(arena, size, denominator));
    }
    const char *whole = size < denominator ? "" : arena_format(arena, "%" PRId64, size / denominator);
    return arena_format(arena, "%s%s%s", sign, whole, parts[denominator][size % denominator]);
}

static const char *spoken_member(Arena *arena, const Member *member) {
    return member->label && *member->label ? brief(arena, member->label)
                                           : spoken_name(arena, member->name.text);
}

// A link that has no name of its own goes by its ends.
static const char *spoken_link(Arena *arena, const Enum *links, size_t index) {
    const Link *link = &links->map->link_list.items[index];
    const Member *a = &links->map->zones->members.items[link->a];
    const Member *b = &links->map->zones->members.items[link->b];
    const Member *own = &links->members.items[index];
    const char *usual = arena_format(arena, "%s_%s", brief(arena, a->name.symbol->folded),
                                     brief(arena, b->name.symbol->folded));
    return strcmp(own->name.symbol->folded, usual) == 0
               ? arena_format(arena, "%s–%s", spoken_member(arena, a), spoken_member(arena, b))
               : spoken_member(arena, own);
}

const char *spoken_value(Arena *arena, const Type *type, int64_t value) {
    if (type->kind == TYPE_ENUM && value >= 0 && (size_t)value < type->enumeration->members.count) {
        return type->enumeration->kind == ENUM_LINKS
                   ? spoken_link(arena, type->enumeration, (size_t)value)
                   : spoken_member(arena, &type->enumeration->members.items[value]);
    }
    return type->kind == TYPE_NUMBER ? spoken_number(arena, value, type->denominator)
                                     : value_text(arena, type, value);
}

static const char *spoken_range(Arena *arena, const Type *type, Run run) {
    const char *low = spoken_value(arena, type, run.low);
    const char *high = spoken_value(arena, type, run.high);
    bool open_below = run.low < -AS_GOOD_AS_OPEN;
    bool open_above = run.high > AS_GOOD_AS_OPEN;
    const char *parity = run.parity == PARITY_ANY ? "" : run.parity == PARITY_ODD ? "odd" : "even";
    if (open_below && open_above) {
        return *parity ? parity : "any number";
    }
    const char *before = *parity ? arena_format(arena, "%s, ", parity) : "";
    if (open_below || open_above) {
        return arena_format(arena, "%s%s or %s", before, open_below ? high : low,
                            open_below ? "less" : "more");
    }
    return arena_format(arena, "%s%s%s%s", before, low,
                        run.low < 0 || type->kind != TYPE_NUMBER ? " to " : "–", high);
}

const char *spoken_values(Arena *arena, const Type *type, ValueSet values) {
    TextList items = {0};
    size_t shown = 0;
    for (; shown < values.count && items.count < MOST_LISTED; shown++) {
        Run run = values.items[shown];
        int64_t size = values_size((ValueSet){&run, 1});
        bool is_range = type->kind != TYPE_NUMBER  ? size >= SHORTEST_RANGE_OF_MEMBERS
                        : run.parity == PARITY_ANY ? size > 1
                                                   : size > 3;
        for (int64_t i = 0; i < (is_range ? 1 : size); i++) {
            PUSH(arena, items,
                 is_range ? spoken_range(arena, type, run)
                          : spoken_value(arena, type, run.low + i * (run.parity == PARITY_ANY ? 1 : 2)));
        }
    }
    if (shown < values.count) {
        ValueSet rest = {values.items + shown, values.count - shown};
        PUSH(arena, items, arena_format(arena, "%" PRId64 " others", values_size(rest)));
    }
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < items.count; i++) {
        buffer_separate(&out, i, items.count, "or");
        buffer_add(&out, items.items[i]);
    }
    return items.count ? buffer_text(&out) : "nothing";
}
