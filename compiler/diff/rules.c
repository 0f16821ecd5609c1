// Comparing each rule with its other version.
#include "diff/comparison.h"

static Difference *start_difference(Comparison *comparison, const Rule *before, const Rule *after) {
    static const Preamble none = {0};
    const Rule *rule = after ? after : before;
    bool is_track = rule == comparison->version[after ? AFTER : BEFORE].model->turn;
    Difference *difference =
        new_difference(comparison, is_track ? "turns" : rule_kind_word(rule->kind),
                       before ? &before->name : NULL, after ? &after->name : NULL, &rule->preamble);
    // A replacement seldom repeats the heading of what it replaces.
    const Difference *earlier =
        new_difference(comparison, "", NULL, NULL, before ? &before->preamble : &none);
    difference->title = difference->title ? difference->title : earlier->title;
    difference->case_number = difference->case_number ? difference->case_number : earlier->case_number;
    difference->rule[BEFORE] = before;
    difference->rule[AFTER] = after;
    return difference;
}

// What `turns` stands for follows from the turn track and the phases, which are shown instead. A question is
// no part of play.
static void settle(Comparison *comparison, Difference *difference) {
    const Rule *rule = difference->rule[difference->rule[AFTER] ? AFTER : BEFORE];
    bool was_written = difference->rule[BEFORE] && !difference->rule[BEFORE]->built_in;
    if (rule->kind == RULE_QUESTION) {
        difference->level = LEVEL_WORDING;
        EACH (detail, difference->details) {
            detail->level = LEVEL_WORDING;
        }
    }
    if (!rule->built_in || was_written || same_words(difference->kind, "turns")) {
        keep_difference(comparison, difference);
    } else if (difference->level >= LEVEL_PLAY) {
        PUSH(comparison->arena, comparison->echoes, difference);
    }
}

static void report_lone_rule(Comparison *comparison, int side, const Rule *rule) {
    Difference *difference = start_difference(comparison, side ? NULL : rule, side ? rule : NULL);
    difference->level = LEVEL_PLAY;
    compare_interface(comparison, difference, false);
    settle(comparison, difference);
}

static size_t play_details(const Difference *difference) {
    size_t count = difference->table ? difference->table->cells.count : 0;
    EACH (detail, difference->details) {
        count += detail->level >= LEVEL_PLAY;
    }
    return count;
}

// Says whether the two are the same after all, as tables may be.
static bool explain(Comparison *comparison, Difference *difference, const Rule *const rule[2]) {
    bool same = false;
    if (rule[BEFORE]->table && rule[AFTER]->table) {
        same = compare_tables(comparison, difference, rule);
    } else if (rule[BEFORE]->kind == RULE_MODIFIERS && rule[AFTER]->kind == RULE_MODIFIERS) {
        compare_modifiers(comparison, difference, rule);
        return false;
    } else if (!rule[BEFORE]->table && !rule[AFTER]->table) {
        compare_code(comparison, difference, rule);
    }
    const Rule *base[2] = {base_form(rule[BEFORE]), base_form(rule[AFTER])};
    bool is_spliced = rule[AFTER]->kind >= RULE_ACTION; // compare_code has looked inside `do base`
    if (!same && !is_spliced && base[BEFORE] && base[AFTER] &&
        rule_sense(comparison, BEFORE, base[BEFORE]) != rule_sense(comparison, AFTER, base[AFTER])) {
        explain(comparison, difference, base);
    }
    return same;
}

// The senses differ, and no part shows why.
static void report_unexplained(Comparison *comparison, Difference *difference) {
    Arena *arena = comparison->arena;
    const Rule *before = difference->rule[BEFORE];
    const Rule *after = difference->rule[AFTER];
    if (same_source(before->span, after->span) || difference->fate == FATE_RENAMED) {
        if (after->kind != RULE_QUESTION) {
            Difference *echo = start_difference(comparison, before, after);
            add_detail(comparison, echo, LEVEL_PLAY,
                       "it reads the same, but its names stand for other things", NULL, NULL);
            PUSH(arena, comparison->echoes, echo);
        }
    } else if (before->table || after->table) {
        add_detail(comparison, difference, LEVEL_PLAY, "it is rewritten, and can't be compared cell by cell",
                   NULL, NULL);
    } else {
        add_code(comparison, difference, "rewritten", quote_span(arena, before->span),
                 quote_span(arena, after->span));
    }
}

static void compare_pair(Comparison *comparison, const Rule *before, const Rule *after) {
    Difference *difference = start_difference(comparison, before, after);
    pair_messages(comparison, difference->rule);
    bool same = rule_sense(comparison, BEFORE, before) == rule_sense(comparison, AFTER, after);
    compare_interface(comparison, difference, same);
    if (!same) {
        note_parts(comparison, difference->rule);
        same = explain(comparison, difference, difference->rule);
    }
    if (!same && play_details(difference) == 0) {
        report_unexplained(comparison, difference);
    }
    pairing_of(comparison, AFTER, after)->differs = !same;
    compare_wording(comparison, difference);
    settle(comparison, difference);
}

static Difference *requirement_difference(Comparison *comparison, const Rule *before, const Rule *after) {
    Difference *difference = start_difference(comparison, before, after);
    difference->name = quote_expr(comparison->arena, (after ? after : before)->body.items[0]->value);
    return difference;
}

// Those outside any rule have no names, so they are paired by their senses.
static void compare_requirements(Comparison *comparison) {
    Arena *arena = comparison->arena;
    Map earlier = {0};
    for (int side = BEFORE; side <= AFTER; side++) {
        EACH (rule, comparison->version[side].model->rules) {
            if ((*rule)->kind != RULE_REQUIRE) {
                continue;
            }
            Sense sense = rule_sense(comparison, side, *rule);
            void **slot = map_slot(arena, &earlier, &sense, sizeof sense);
            RuleList *alike = *slot = *slot ? *slot : NEW(arena, RuleList);
            if (side == BEFORE) {
                PUSH(arena, *alike, *rule);
                continue;
            }
            const Rule *partner = alike->count ? alike->items[--alike->count] : NULL;
            Difference *difference = requirement_difference(comparison, partner, *rule);
            if (partner) {
                pairing_of(comparison, BEFORE, partner)->partner = *rule;
                compare_wording(comparison, difference);
            } else {
                difference->level = LEVEL_PLAY;
            }
            keep_difference(comparison, difference);
        }
    }
    EACH (rule, comparison->version[BEFORE].model->rules) {
        if ((*rule)->kind == RULE_REQUIRE && !pairing_of(comparison, BEFORE, *rule)->partner) {
            Difference *difference = requirement_difference(comparison, *rule, NULL);
            difference->level = LEVEL_PLAY;
            keep_difference(comparison, difference);
        }
    }
}

void compare_rules(Comparison *comparison) {
    for (int side = AFTER; side >= BEFORE; side--) {
        EACH (rule, comparison->version[side].model->rules) {
            const Rule *partner = pairing_of(comparison, side, *rule)->partner;
            if (is_named(*rule) && !partner) {
                report_lone_rule(comparison, side, *rule);
            } else if (is_named(*rule) && side == AFTER) {
                compare_pair(comparison, partner, *rule);
            }
        }
    }
    compare_requirements(comparison);
}
