// Saying which expressions and clauses of a rule have changed.
#include "diff/code/telling.h"

enum { LONGEST_PLACE = 50 };

Sense part_sense(const Telling *telling, const void *part) {
    return part ? kept_sense(&telling->comparison->parts, part) : 0;
}

bool exprs_agree(const Telling *telling, const Expr *before, const Expr *after) {
    return part_sense(telling, before) == part_sense(telling, after) ||
           (before && after && before->node && after->node && same_source(before->span, after->span));
}

const char *place_within(const Telling *telling, const char *place, const char *part) {
    return *place
               ? arena_format(telling->arena, "%s, %s", text_clip(telling->arena, place, LONGEST_PLACE), part)
               : part;
}

// ---- Expressions

// The one operand in which two expressions of one shape differ; SIZE_MAX if there is no such.
static size_t only_difference(const Telling *telling, const Expr *before, const Expr *after) {
    size_t found = SIZE_MAX;
    bool names_rule = before->kind == EXPR_STATE || before->kind == EXPR_SEES ||
                      (before->kind >= EXPR_CALL && before->kind <= EXPR_ROUTE_STEP);
    if (before->kind != after->kind || before->operands.count != after->operands.count ||
        (names_rule && pairing_of(telling->comparison, BEFORE, before->rule)->partner != after->rule)) {
        return SIZE_MAX;
    }
    for (size_t i = 0; i < before->operands.count; i++) {
        if (part_sense(telling, before->operands.items[i]) != part_sense(telling, after->operands.items[i])) {
            if (found != SIZE_MAX || !without_scale(before->operands.items[i])->node ||
                !without_scale(after->operands.items[i])->node) {
                return SIZE_MAX;
            }
            found = i;
        }
    }
    return found;
}

void compare_exprs(const Telling *telling, const char *what, const Expr *before, const Expr *after) {
    before = without_scale(before);
    after = without_scale(after);
    if (exprs_agree(telling, before, after)) {
        return;
    }
    // Go down to the part that differs, as long as that still says something by itself.
    const Expr *shown[2] = {before, after};
    while (before && after) {
        if (before->kind == EXPR_MATCH && after->kind == EXPR_MATCH) {
            compare_arms(telling, what, (const Statement *const[]){NULL, NULL},
                         (const Expr *const[]){before, after});
            return;
        }
        size_t room = shown[AFTER]->kind == EXPR_AND ? SHORT_ENOUGH / 2 : SHORT_ENOUGH;
        if (span_length(shown[AFTER]->span) > room && (before->operands.count || after->operands.count)) {
            shown[BEFORE] = before;
            shown[AFTER] = after;
        }
        size_t at = only_difference(telling, before, after);
        if (at == SIZE_MAX) {
            break;
        }
        before = without_scale(before->operands.items[at]);
        after = without_scale(after->operands.items[at]);
    }
    Detail *detail =
        add_code(telling->comparison, telling->difference, what, quote_expr(telling->arena, shown[BEFORE]),
                 quote_expr(telling->arena, shown[AFTER]));
    bool unmodified = false;
    Rational earlier = passing_chance(telling->comparison, BEFORE, shown[BEFORE], &unmodified);
    Rational later = earlier ? passing_chance(telling->comparison, AFTER, shown[AFTER], &unmodified) : NULL;
    detail->chance[BEFORE] = later ? earlier : NULL;
    detail->chance[AFTER] = later;
    detail->unmodified = later && unmodified;
}

// ---- Rules

static const char *occasion_text(Arena *arena, const Rule *trigger) {
    Buffer out = {.arena = arena};
    EACH (action, trigger->actions) {
        buffer_format(&out, "%s%s",
                      out.length             ? ", "
                      : trigger->runs_before ? "before "
                                             : "on ",
                      (*action)->name.text);
    }
    return buffer_text(&out);
}

static Sense occasion_sense(Comparison *comparison, int side, const Rule *trigger) {
    size_t from = comparison->words.count;
    EACH (action, trigger->actions) {
        add_word(comparison, pairing_of(comparison, side, *action)->identity);
    }
    sort_words(comparison, from);
    add_word(comparison, trigger->runs_before);
    return seal_words(comparison, from);
}

// `--set` on some indexes wraps the starting value in an `if` for each.
static const char *start_text(Arena *arena, const Expr *start) {
    Buffer out = {.arena = arena};
    for (; start->kind == EXPR_IF && !start->node; start = start->operands.items[2]) {
        const Source *setting = start->span.source;
        buffer_format(&out, "%s, ", quote_span(arena, (Span){setting, 0, setting->length}));
    }
    buffer_format(&out, "%s%s", out.length ? "otherwise " : "", quote_expr(arena, start));
    return buffer_text(&out);
}

static void compare_starts(const Telling *telling, const Rule *const rule[2]) {
    const Expr *before = rule[BEFORE]->value;
    const Expr *after = rule[AFTER]->value;
    if (!exprs_agree(telling, before, after)) {
        add_code(telling->comparison, telling->difference,
                 rule[AFTER]->kind == RULE_OPTION ? "default" : "starts as",
                 start_text(telling->arena, before), start_text(telling->arena, after));
    }
}

static void compare_secrecy(const Telling *telling, const Expr *before, const Expr *after) {
    const char *text[2];
    for (int side = BEFORE; side <= AFTER; side++) {
        const Expr *test = side ? after : before;
        text[side] = !test ? "public"
                     : test->kind == EXPR_CONSTANT && test->value
                         ? "secret"
                         : arena_format(telling->arena, "secret if %s", quote_expr(telling->arena, test));
    }
    if (!exprs_agree(telling, before, after)) {
        add_code(telling->comparison, telling->difference, "secrecy", text[BEFORE], text[AFTER]);
    }
}

void compare_code(Comparison *comparison, Difference *difference, const Rule *const rule[2]) {
    Arena *arena = comparison->arena;
    const Telling telling = {comparison, arena, difference};
    const Rule *before = rule[BEFORE];
    const Rule *after = rule[AFTER];
    if (occasion_sense(comparison, BEFORE, before) != occasion_sense(comparison, AFTER, after)) {
        add_code(comparison, difference, "fires", occasion_text(arena, before), occasion_text(arena, after));
    }
    compare_exprs(&telling, "by", before->by, after->by);
    compare_exprs(&telling,
                  is_stored(after)             ? "seen when"
                  : after->kind == RULE_CHOICE ? "where"
                                               : "when",
                  before->when, after->when);
    compare_secrecy(&telling, before->secret, after->secret);
    if (is_stored(before) && is_stored(after)) {
        compare_starts(&telling, rule);
    } else {
        compare_exprs(&telling, after->kind == RULE_COST ? "price" : "", before->value, after->value);
    }
    compare_blocks(&telling, "", before->body, after->body);
}
