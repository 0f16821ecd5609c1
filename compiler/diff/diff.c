// The steps of a comparison, and what is compared of the packs as wholes.
#include "diff/comparison.h"

static bool stacks_on(const Model *variant, const Model *base) {
    EACH (pack, variant->packs) {
        if (names_agree((*pack)->name, base->main->name)) {
            return true;
        }
    }
    return false;
}

// A variant is bound to have another name and title than the pack that it stacks on, and the heading shows
// them.
static void compare_packs(Comparison *comparison) {
    const Model *const *model = comparison->diff->model;
    const Pack *before = model[BEFORE]->main;
    const Pack *after = model[AFTER]->main;
    Difference *difference =
        new_difference(comparison, "pack", &before->name, &after->name, &after->preamble);
    if (before->tree->declarations.count == 1 && !before->from_file) {
        return;
    }
    if (difference->fate == FATE_RENAMED) {
        if (stacks_on(model[AFTER], model[BEFORE]) || stacks_on(model[BEFORE], model[AFTER]) ||
            (after->tree->declarations.count == 1 && !after->from_file)) {
            return;
        }
        add_break(comparison, difference, "every C name: each starts with the pack's");
    }
    compare_words(comparison, difference, "title", before->title, after->title);
    compare_words(comparison, difference, "version", before->version, after->version);
    compare_words(comparison, difference, "author", before->author, after->author);
    compare_preambles(comparison, difference, &before->preamble, &after->preamble);
    keep_difference(comparison, difference);
}

// `sides { … }` is more than an enum called Side: secrets and viewers go by it.
static void compare_sides(Comparison *comparison) {
    const Enum *before = comparison->diff->model[BEFORE]->sides;
    const Enum *after = comparison->diff->model[AFTER]->sides;
    const Enum *sides = after ? after : before;
    if (!before != !after && enum_pairing(comparison, after ? AFTER : BEFORE, sides)->partner) {
        Difference *difference =
            new_difference(comparison, "enum", &sides->name, &sides->name, &sides->preamble);
        add_code(comparison, difference, "declared as", before ? "sides" : "enum", after ? "sides" : "enum");
        keep_difference(comparison, difference);
    }
}

static Comparison *compare(Arena *arena, const Model *before, const Model *after, Map *not_renamed) {
    Diff *diff = NEW(arena, Diff);
    Comparison *comparison = NEW(arena, Comparison);
    *diff = (Diff){.model = {before, after},
                   .source = {before->main->source->path, after->main->source->path},
                   .comparison = comparison};
    *comparison = (Comparison){.arena = arena,
                               .diff = diff,
                               .version = {{.model = before}, {.model = after}},
                               .not_renamed = not_renamed};
    survey_version(comparison, BEFORE);
    survey_version(comparison, AFTER);
    pair_rules_by_name(comparison);
    pair_enums(comparison);
    pair_renamed_rules(comparison);
    compare_packs(comparison);
    compare_types(comparison);
    compare_sides(comparison);
    compare_rules(comparison);
    compare_trigger_order(comparison);
    return comparison;
}

Diff *diff_models(Arena *arena, const Model *before, const Model *after) {
    Map *not_renamed = NEW(arena, Map);
    Comparison *comparison = compare(arena, before, after, not_renamed);
    if (comparison->pair_again) {
        comparison = compare(arena, before, after, not_renamed);
    }
    Diff *diff = comparison->diff;
    if (diff_is_same(diff)) {
        EACH (echo, comparison->echoes) {
            PUSH(arena, diff->differences, *echo);
        }
    }
    if (!diff_is_same(diff)) {
        find_reach(comparison);
        compare_routes(comparison);
    }
    return diff;
}
