// Saying which conditions, arms and statements of a rule have changed.
#include <string.h>

#include "diff/comparison.h"

// An expression up to this long is shown whole. Blocks are lined up exactly up to this many pairs of lines.
enum { SHORT_ENOUGH = 60, MOST_PAIRS = 250000, LONGEST_PLACE = 50 };

typedef struct {
    Comparison *comparison;
    Arena *arena;
    Difference *difference;
} Telling;

// An arm of a statement or of an expression.
typedef struct Choice {
    ValueSet values;
    const Expr *value;
    Block body;
    Sense sense;
    struct Choice *partner;
} Choice;
typedef LIST(Choice) ChoiceList;

static void compare_exprs(const Telling *telling, const char *what, const Expr *before, const Expr *after);
static void compare_blocks(const Telling *telling, const char *place, Block before, Block after);

static Sense part_sense(const Telling *telling, const void *part) {
    return part ? kept_sense(&telling->comparison->parts, part) : 0;
}

static bool same_expr(const Telling *telling, const Expr *before, const Expr *after) {
    return part_sense(telling, before) == part_sense(telling, after) ||
           (before && after && before->node && after->node &&
            same_source(telling->arena, before->span, after->span));
}

static const char *within(const Telling *telling, const char *place, const char *part) {
    return *place
               ? arena_format(telling->arena, "%s, %s", text_clip(telling->arena, place, LONGEST_PLACE), part)
               : part;
}

// ---- Arms

// Arms that do the same count as one.
static void add_choice(const Telling *telling, ChoiceList *list, Map *known, Choice choice) {
    void **slot = map_slot(telling->arena, known, &choice.sense, sizeof choice.sense);
    if (*slot) {
        Choice *first = *slot;
        first->values = values_union(telling->arena, first->values, choice.values);
    } else if (choice.values.count) {
        list->items[list->count] = choice;
        *slot = &list->items[list->count++];
    }
}

static ChoiceList choices_of(const Telling *telling, const Statement *statement, const Expr *match,
                             Map *known) {
    size_t count = statement ? statement->arms.count : match->operands.count - 1;
    ChoiceList list = {.items = NEW_ARRAY(telling->arena, Choice, count)};
    for (size_t i = 0; i < count; i++) {
        const Arm *arm = statement ? &statement->arms.items[i] : NULL;
        const Expr *value = statement ? NULL : match->operands.items[i + 1];
        add_choice(
            telling, &list, known,
            arm ? (Choice){.values = arm->keys.values, .body = arm->body, .sense = part_sense(telling, arm)}
                : (Choice){
                      .values = match->arms[i].values, .value = value, .sense = part_sense(telling, value)});
    }
    return list;
}

static Sense keys_sense(const Telling *telling, int side, const Type *subject, const Choice *choice) {
    Comparison *comparison = telling->comparison;
    size_t from = comparison->words.count;
    EACH (run, choice->values) {
        int32_t step = run->parity == PARITY_ANY ? 1 : 2;
        for (int32_t value = run->low; subject->kind == TYPE_ENUM && value <= run->high; value += step) {
            add_word(comparison, value_sense(comparison, side, subject, value));
        }
        if (subject->kind != TYPE_ENUM) {
            Sense low = value_sense(comparison, side, subject, run->low);
            Sense high = value_sense(comparison, side, subject, run->high);
            add_word(comparison, SENSE(comparison, low, high, low == high ? 1 : step));
        }
    }
    sort_words(comparison, from);
    return seal_words(comparison, from);
}

// An arm's other version does the same, or else has the same keys, or else is the next left over.
static void pair_choices(const Telling *telling, ChoiceList list[2], const Expr *const subject[2],
                         const Map *earlier) {
    Map by_keys = {0};
    for (int pass = 0; pass < 3; pass++) {
        size_t next = 0;
        EACH (choice, list[BEFORE]) {
            if (pass == 1 && !choice->partner) {
                Sense keys = keys_sense(telling, BEFORE, &subject[BEFORE]->type, choice);
                *map_slot(telling->arena, &by_keys, &keys, sizeof keys) = choice;
            }
        }
        EACH (choice, list[AFTER]) {
            if (choice->partner) {
                continue;
            }
            while (next < list[BEFORE].count && list[BEFORE].items[next].partner) {
                next++;
            }
            Sense key = pass == 1 ? keys_sense(telling, AFTER, &subject[AFTER]->type, choice) : choice->sense;
            Choice *partner = pass < 2 ? map_get(pass ? &by_keys : earlier, &key, sizeof key) : NULL;
            if (pass == 2 && next < list[BEFORE].count &&
                values_common(telling->arena, list[BEFORE].items[next].values, choice->values).count) {
                partner = &list[BEFORE].items[next];
            }
            if (partner && !partner->partner) {
                partner->partner = choice;
                choice->partner = partner;
            }
        }
    }
}

static const char *choice_text(const Telling *telling, const Choice *choice) {
    return choice->value ? quote_expr(telling->arena, choice->value)
                         : quote_block(telling->arena, choice->body);
}

static void compare_choice(const Telling *telling, const char *place, const Expr *const subject[2],
                           const KnownRoll *const roll[2], const Choice *const choice[2]) {
    Arena *arena = telling->arena;
    const char *keys[2] = {NULL, NULL};
    Rational chance[2] = {NULL, NULL};
    for (int side = BEFORE; side <= AFTER; side++) {
        keys[side] = choice[side] ? keys_text(arena, &subject[side]->type, choice[side]->values) : NULL;
        if (roll[BEFORE] && roll[AFTER]) {
            chance[side] =
                roll_chance(arena, &roll[side]->odds, choice[side] ? choice[side]->values : (ValueSet){0});
        }
    }
    bool both = choice[BEFORE] && choice[AFTER];
    bool same_keys = both && keys_sense(telling, BEFORE, &subject[BEFORE]->type, choice[BEFORE]) ==
                                 keys_sense(telling, AFTER, &subject[AFTER]->type, choice[AFTER]);
    if (!same_keys || (chance[BEFORE] && !mpq_equal(chance[BEFORE], chance[AFTER]))) {
        const char *does = choice_text(telling, choice[choice[AFTER] ? AFTER : BEFORE]);
        Detail *detail = add_code(telling->comparison, telling->difference, place, keys[BEFORE], keys[AFTER]);
        detail->arm = text_clip(arena, does, 2 * (size_t)SHORT_ENOUGH);
        detail->unmodified = chance[BEFORE] && (roll[BEFORE]->unmodified || roll[AFTER]->unmodified);
        memcpy(detail->chance, chance, sizeof chance);
    }
    if (both && choice[BEFORE]->sense != choice[AFTER]->sense) {
        const char *inner = within(telling, place, arena_format(arena, "on %s", keys[AFTER]));
        compare_exprs(telling, inner, choice[BEFORE]->value, choice[AFTER]->value);
        compare_blocks(telling, inner, choice[BEFORE]->body, choice[AFTER]->body);
    }
}

static void compare_arms(const Telling *telling, const char *place, const Statement *const statement[2],
                         const Expr *const match[2]) {
    Map known[2] = {{0}};
    ChoiceList list[2];
    const Expr *subject[2];
    const KnownRoll *roll[2];
    for (int side = BEFORE; side <= AFTER; side++) {
        list[side] = choices_of(telling, statement[side], match[side], &known[side]);
        subject[side] = statement[side] ? statement[side]->value : match[side]->operands.items[0];
        roll[side] = known_roll(telling->comparison, side, subject[side]);
    }
    const char *word = statement[AFTER] && statement[AFTER]->is_roll ? "roll" : "match";
    compare_exprs(telling, within(telling, place, word), subject[BEFORE], subject[AFTER]);
    if (subject[AFTER]->node) {
        place = arena_format(telling->arena, "%s %s", word, quote_expr(telling->arena, subject[AFTER]));
    }
    pair_choices(telling, list, subject, &known[BEFORE]);
    EACH (choice, list[BEFORE]) {
        compare_choice(telling, place, subject, roll, (const Choice *const[]){choice, choice->partner});
    }
    EACH (choice, list[AFTER]) {
        if (!choice->partner) {
            compare_choice(telling, place, subject, roll, (const Choice *const[]){NULL, choice});
        }
    }
}

// ---- Expressions

static const Expr *unscaled(const Expr *expr) {
    return expr && expr->kind == EXPR_SCALE ? expr->operands.items[0] : expr;
}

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
            if (found != SIZE_MAX || !unscaled(before->operands.items[i])->node ||
                !unscaled(after->operands.items[i])->node) {
                return SIZE_MAX;
            }
            found = i;
        }
    }
    return found;
}

static bool is_telling(const Expr *expr) {
    return expr->operands.count > 0;
}

static void compare_exprs(const Telling *telling, const char *what, const Expr *before, const Expr *after) {
    before = unscaled(before);
    after = unscaled(after);
    if (same_expr(telling, before, after)) {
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
        if (span_length(shown[AFTER]->span) > SHORT_ENOUGH && (is_telling(before) || is_telling(after))) {
            shown[BEFORE] = before;
            shown[AFTER] = after;
        }
        size_t at = only_difference(telling, before, after);
        if (at == SIZE_MAX) {
            break;
        }
        before = unscaled(before->operands.items[at]);
        after = unscaled(after->operands.items[at]);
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

// ---- Statements

// The line that opens a statement with a body.
static const char *opening_of(const Telling *telling, const Statement *statement) {
    const Expr *last = statement->value ? statement->value : statement->high;
    Span span = statement->span;
    if (statement->kind == STATEMENT_FOR && !statement->value) {
        const char *brace = memchr(span_start(span), '{', span_length(span));
        span.end = brace ? span.begin + (uint32_t)(brace - span_start(span)) : span.end;
    } else if (last->span.source == span.source) {
        span.end = last->span.end;
    }
    return quote_span(telling->arena, span);
}

static void compare_statements(const Telling *telling, const char *place, const Statement *before,
                               const Statement *after) {
    Arena *arena = telling->arena;
    size_t told = telling->difference->details.count;
    if (before->kind == STATEMENT_MATCH) {
        compare_arms(telling, place, (const Statement *const[]){before, after},
                     (const Expr *const[]){NULL, NULL});
    } else if (before->kind >= STATEMENT_IF && before->kind <= STATEMENT_WHILE) {
        const char *opening = opening_of(telling, after);
        if (before->kind == STATEMENT_IF) {
            compare_exprs(telling, within(telling, place, "if"), before->value, after->value);
        } else if (!same_words(opening_of(telling, before), opening)) {
            add_code(telling->comparison, telling->difference, place, opening_of(telling, before), opening);
        }
        compare_blocks(telling, opening, before->body, after->body);
        compare_blocks(telling, within(telling, opening, "else"), before->otherwise, after->otherwise);
    } else if (!same_source(arena, before->span, after->span)) {
        const Expr *value = unscaled(after->value);
        if (before->kind == STATEMENT_REQUIRE || (value && value->kind == EXPR_MATCH) ||
            (span_length(after->span) > 2 * (size_t)SHORT_ENOUGH &&
             same_expr(telling, before->target, after->target))) {
            const char *part = before->kind == STATEMENT_REQUIRE ? "require"
                               : after->local                    ? after->local->name.text
                               : after->target                   ? quote_expr(arena, after->target)
                                                                 : NULL;
            compare_exprs(telling, part ? within(telling, place, part) : place, before->value, after->value);
        }
        if (told == telling->difference->details.count ||
            !same_expr(telling, before->target, after->target)) {
            add_code(telling->comparison, telling->difference, place, quote_span(arena, before->span),
                     quote_span(arena, after->span));
        }
    }
}

// With the old body in the place of each `do base`.
static void splice(Arena *arena, Block *spliced, Block block, Map *entered) {
    EACH (statement, block) {
        const Rule *base = (*statement)->kind == STATEMENT_DO ? (*statement)->value->rule : NULL;
        void **once = base && base->replaced ? map_slot_at(arena, entered, base) : NULL;
        if (once && !*once) {
            *once = *statement;
            splice(arena, spliced, base->body, entered);
        } else {
            PUSH(arena, *spliced, *statement);
        }
    }
}

// How well two statements go together: best if they are the same, and a little if they are of a kind.
static unsigned likeness(const Statement *before, const Statement *after, bool same) {
    if (same || before->kind != after->kind) {
        return same ? 8 : 0;
    }
    const Expr *a = before->target;
    const Expr *b = after->target;
    bool same_subject =
        (before->local && after->local && names_agree(before->local->name, after->local->name)) ||
        (a && b && a->kind == EXPR_STATE && b->kind == EXPR_STATE &&
         names_agree(a->rule->name, b->rule->name));
    return same_subject ? 2 : 1;
}

// For each later statement, the earlier one that it stands for, or SIZE_MAX: the best alignment in order.
static size_t *line_up(const Telling *telling, const Block block[2]) {
    size_t rows = block[BEFORE].count;
    size_t columns = block[AFTER].count;
    size_t *partners = NEW_ARRAY(telling->arena, size_t, columns);
    bool too_many = rows * columns > MOST_PAIRS;
    for (size_t j = 0; j < columns; j++) {
        bool fits = too_many && j < rows && block[BEFORE].items[j]->kind == block[AFTER].items[j]->kind;
        partners[j] = fits ? j : SIZE_MAX;
    }
    if (too_many) {
        return partners;
    }
    Sense *later = NEW_ARRAY(telling->arena, Sense, columns);
    for (size_t j = 0; j < columns; j++) {
        later[j] = part_sense(telling, block[AFTER].items[j]);
    }
    size_t width = columns + 1;
    unsigned *best = NEW_ARRAY(telling->arena, unsigned, (rows + 1) * width);
    for (size_t i = rows; i-- > 0;) {
        Sense earlier = part_sense(telling, block[BEFORE].items[i]);
        for (size_t j = columns; j-- > 0;) {
            unsigned *here = &best[i * width + j];
            unsigned paired = here[width + 1] +
                              likeness(block[BEFORE].items[i], block[AFTER].items[j], earlier == later[j]);
            *here = here[1] > here[width] ? here[1] : here[width];
            *here = paired > *here ? paired : *here;
        }
    }
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        const unsigned *here = &best[i * width + j];
        if (*here == here[width]) {
            i++;
        } else if (*here == here[1]) {
            j++;
        } else {
            partners[j++] = i++;
        }
    }
    return partners;
}

static void trim_same_ends(const Telling *telling, Block block[2]) {
    for (int at_end = 0; at_end < 2; at_end++) {
        while (block[BEFORE].count && block[AFTER].count &&
               part_sense(telling, block[BEFORE].items[at_end ? block[BEFORE].count - 1 : 0]) ==
                   part_sense(telling, block[AFTER].items[at_end ? block[AFTER].count - 1 : 0])) {
            for (int side = BEFORE; side <= AFTER; side++) {
                block[side].items += !at_end;
                block[side].count--;
            }
        }
    }
}

static void compare_blocks(const Telling *telling, const char *place, Block before, Block after) {
    Arena *arena = telling->arena;
    Block block[2] = {{0}};
    splice(arena, &block[BEFORE], before, &(Map){0});
    splice(arena, &block[AFTER], after, &(Map){0});
    trim_same_ends(telling, block);
    const size_t *partners = line_up(telling, block);
    size_t next = 0;
    for (size_t j = 0, ahead = 0; j <= block[AFTER].count; j++) {
        while (ahead < block[AFTER].count && (ahead < j || partners[ahead] == SIZE_MAX)) {
            ahead++;
        }
        for (; next < (ahead < block[AFTER].count ? partners[ahead] : block[BEFORE].count); next++) {
            add_code(telling->comparison, telling->difference, place,
                     quote_span(arena, block[BEFORE].items[next]->span), NULL);
        }
        const Statement *later = j < block[AFTER].count ? block[AFTER].items[j] : NULL;
        const Statement *earlier = later && partners[j] != SIZE_MAX ? block[BEFORE].items[next++] : NULL;
        if (later && !earlier) {
            add_code(telling->comparison, telling->difference, place, NULL, quote_span(arena, later->span));
        } else if (later && part_sense(telling, earlier) != part_sense(telling, later)) {
            compare_statements(telling, place, earlier, later);
        }
    }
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
    if (!same_expr(telling, before, after)) {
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
    if (!same_expr(telling, before, after)) {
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
