// Finding a member by what a chart prints for it.
#include <string.h>

#include "base/text.h"
#include "check/checker.h"

typedef struct {
    Map exact, loose;
} Labels;

static void add_label(Arena *arena, Map *map, const char *text, int32_t member) {
    void **slot = map_slot(arena, map, text, strlen(text));
    int32_t *found = NEW(arena, int32_t);
    *found = *slot ? SEVERAL_MEMBERS : member;
    *slot = found;
}

static const Labels *labels_of(Checker *checker, const Enum *enumeration) {
    Arena *arena = checker->arena;
    void **slot = map_slot_at(arena, &checker->labels, enumeration);
    if (!*slot) {
        Labels *labels = *slot = NEW(arena, Labels);
        for (size_t i = 0; i < enumeration->members.count; i++) {
            const char *label = enumeration->members.items[i].label;
            if (label) {
                add_label(arena, &labels->exact, label, (int32_t)i);
                add_label(arena, &labels->loose, text_loosen(arena, label), (int32_t)i);
            }
        }
    }
    return *slot;
}

int32_t find_by_label(Checker *checker, const Enum *enumeration, const char *text, size_t length) {
    const Labels *labels = labels_of(checker, enumeration);
    const int32_t *exact = map_get(&labels->exact, text, length);
    if (exact && *exact >= 0) {
        return *exact;
    }
    Name name = context_name(checker->context, text, length, (Span){0});
    int32_t named = enum_find(enumeration, name.symbol);
    if (named >= 0) {
        return named;
    }
    const char *loosened = text_loosen(checker->arena, name.text);
    const int32_t *loose = map_get(&labels->loose, loosened, strlen(loosened));
    return loose ? *loose : NO_MEMBER;
}
