// Putting lines together.
#include <string.h>

#include "base/text.h"
#include "diff/format/errata.h"

Line *start_line(Errata *errata, LineKind kind) {
    PUSH(errata->arena, errata->lines, (Line){.kind = kind});
    return &LAST(errata->lines);
}

void add_scrap(Errata *errata, Tone tone, bool is_code, const char *text) {
    if (*text) {
        PUSH(errata->arena, LAST(errata->lines).scraps, (Scrap){tone, is_code, text});
    }
}

void add_phrase(Errata *errata, Tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_scrap(errata, tone, false, arena_vformat(errata->arena, format, arguments));
    va_end(arguments);
}

void add_old_and_new(Errata *errata, const char *before, const char *after, bool is_code) {
    add_scrap(errata, TONE_OLD, is_code, before);
    add_scrap(errata, TONE_PLAIN, false, " → ");
    add_scrap(errata, TONE_NEW, is_code, after);
}

void add_chances(Errata *errata, const Rational chance[2], bool with_percent) {
    Arena *arena = errata->arena;
    const char *exact[2] = {fraction_if_short(arena, chance[BEFORE]),
                            fraction_if_short(arena, chance[AFTER])};
    const char *percent[2] = {percent_text(arena, chance[BEFORE]), percent_text(arena, chance[AFTER])};
    bool is_short = *exact[BEFORE] && *exact[AFTER];
    const char *const *shown = is_short ? exact : percent;
    if (mpq_equal(chance[BEFORE], chance[AFTER])) {
        add_scrap(errata, TONE_QUIET, false, shown[AFTER]);
        return;
    }
    add_old_and_new(errata, shown[BEFORE], shown[AFTER], false);
    if (is_short && with_percent) {
        add_phrase(errata, TONE_QUIET, " (%s → %s)", percent[BEFORE], percent[AFTER]);
    }
}

const char *outcome_text(Naming outcome) {
    if (!outcome.label) {
        return "off the table";
    }
    int32_t first = 0;
    size_t length = text_next(outcome.label, strlen(outcome.label), &first);
    return !outcome.label[length] && (is_dash(first) || first == '.') ? outcome.name : outcome.label;
}

// One more is no longer than the line that would stand for it.
size_t shown_of(const Errata *errata, size_t count, size_t most) {
    return errata->style.all || count <= most + 1 ? count : most;
}

void add_left_out(Errata *errata, LineKind kind, size_t count, const char *what) {
    if (count) {
        start_line(errata, kind);
        add_phrase(errata, TONE_QUIET, "and %zu more %s%s", count, what,
                   errata->style.all ? "" : " (--all shows them)");
    }
}
