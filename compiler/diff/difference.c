// Putting a difference together.
#include "diff/comparison.h"

const char *level_word(Level level) {
    static const char *const words[] = {"wording", "play", "breaking"};
    return words[level];
}

const char *fate_word(Fate fate) {
    static const char *const words[] = {"added", "removed", "changed", "renamed"};
    return words[fate];
}

size_t count_differences(const Diff *diff, Level at_least) {
    size_t count = 0;
    EACH (difference, diff->differences) {
        count += (*difference)->level >= at_least;
    }
    return count;
}

Difference *new_difference(Comparison *comparison, const char *kind, const Name *before, const Name *after,
                           const Preamble *preamble) {
    Difference *difference = NEW(comparison->arena, Difference);
    difference->kind = kind;
    difference->name = after ? after->text : before ? before->text : "";
    difference->fate = !before                        ? FATE_ADDED
                       : !after                       ? FATE_REMOVED
                       : names_agree(*before, *after) ? FATE_CHANGED
                                                      : FATE_RENAMED;
    difference->old_name = before && difference->fate == FATE_RENAMED ? before->text : NULL;
    difference->title = preamble->documentation.count ? preamble->documentation.items[0] : NULL;
    difference->case_number = preamble->case_number;
    return difference;
}

void keep_difference(Comparison *comparison, Difference *difference) {
    if (difference->fate != FATE_CHANGED || difference->level > LEVEL_WORDING || difference->details.count) {
        PUSH(comparison->arena, comparison->diff->differences, difference);
    }
}

Detail *add_detail(Comparison *comparison, Difference *difference, Level level, const char *what,
                   const char *before, const char *after) {
    difference->level = level > difference->level ? level : difference->level;
    PUSH(comparison->arena, difference->details,
         (Detail){.level = level, .what = what, .text = {before, after}});
    return &LAST(difference->details);
}

Detail *add_code(Comparison *comparison, Difference *difference, const char *what, const char *before,
                 const char *after) {
    Detail *detail = add_detail(comparison, difference, LEVEL_PLAY, what, before, after);
    detail->is_code = true;
    return detail;
}

void add_break(Comparison *comparison, Difference *difference, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(comparison->arena, format, arguments);
    va_end(arguments);
    difference->level = LEVEL_BREAKING;
    EACH (known, difference->breaks) {
        if (same_words(*known, text)) {
            return;
        }
    }
    PUSH(comparison->arena, difference->breaks, text);
}
