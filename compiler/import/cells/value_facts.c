// Reading a cell as a value: a number, dice, a truth, a word for "nothing" or "not allowed", or a label.
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "import/cells/facts.h"
#include "syntax/parse.h"

enum { LONGEST_KNOWN = 16 };

static const struct {
    ValueKind kind;
    const char *stands_for;
    const char *words; // each between bars
} KNOWN_WORDS[] = {
    {VALUE_NOTHING, "0", "|-|--|---|ne|n/e|n.e.|no effect|none|nil|.|·|•|"},
    {VALUE_BARRED, "never", "|p|np|na|n/a|n.a.|prohibited|not allowed|not permitted|impassable|"},
    {VALUE_TRUTH, "yes", "|y|✓|✔|"},
    {VALUE_TRUTH, "no", "|n|✗|✘|"},
    {VALUE_TRUTH, NULL, "|yes|no|true|false|"},
    {VALUE_NEVER, NULL, "|never|"},
};

static bool read_known_word(const char *plain, ValueFacts *facts) {
    if (isdigit((unsigned char)*plain) || strchr(plain, '|')) {
        return false;
    }
    char wanted[LONGEST_KNOWN + 3];
    if (snprintf(wanted, sizeof wanted, "|%s|", plain) >= (int)sizeof wanted) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(KNOWN_WORDS); i++) {
        if (strstr(KNOWN_WORDS[i].words, wanted)) {
            facts->kind = KNOWN_WORDS[i].kind;
            facts->stands_for = KNOWN_WORDS[i].stands_for;
            return true;
        }
    }
    return false;
}

static bool totals_of_dice(const DiceSyntax *dice, Interval *totals) {
    if (dice->sides <= 0 || (dice->count && dice->count->kind != NODE_NUMBER)) {
        return false;
    }
    double count = dice->count ? (double)dice->count->number.numerator : 1;
    bool allowed = count >= 1 && count <= LIMIT_DICE && dice->sides <= LIMIT_FACES;
    count = dice->keep == KEEP_ALL ? count : fmin(count, (double)dice->kept);
    *totals = (Interval){.low = count * (dice->sides == 66 ? 11 : 1), .high = count * (double)dice->sides};
    return allowed;
}

// What a tree from try_cell can come to.
static bool measure(const Node *node, Interval *values, ValueFacts *facts) {
    if (node->kind == NODE_NUMBER) {
        values->low = values->high = (double)node->number.numerator / (double)node->number.denominator;
        facts->denominator = joint_denominator(1, node->number.denominator);
        return true;
    }
    if (node->kind == NODE_DICE) {
        return totals_of_dice(node->dice, values);
    }
    Interval constant = {0};
    if ((node->kind != NODE_UNARY && node->kind != NODE_BINARY) ||
        !measure(node->operation.left, values, facts) ||
        (node->kind == NODE_BINARY && !measure(node->operation.right, &constant, facts))) {
        return false;
    }
    double added = node->operation.operator== OPERATOR_SUBTRACT ? -constant.low : constant.low;
    bool negated = node->operation.operator== OPERATOR_NEGATE;
    *values = negated ? (Interval){.low = -values->high, .high = -values->low}
                      : (Interval){.low = values->low + added, .high = values->high + added};
    return true;
}

static bool parse_number(Spread *spread, const char *text, Interval *values, ValueFacts *facts) {
    Span span = scratch_span(spread, text);
    const Node *node = try_cell(spread->scratch, span);
    return node && measure(node, values, facts);
}

static bool read_number(Spread *spread, const char *text, ValueFacts *facts) {
    Interval values = {0};
    if (!read_whole_number(text, &values) && !parse_number(spread, text, &values, facts)) {
        return false;
    }
    facts->kind = VALUE_NUMBER;
    facts->low = values.low;
    facts->high = values.high;
    facts->spelling = *facts->mark ? arena_format(spread->arena, "%s%s", text, facts->mark) : text;
    return true;
}

bool dice_totals(Spread *spread, const char *text, Interval *totals) {
    if (!may_be_notation(text)) {
        return false;
    }
    Span span = scratch_span(spread, text);
    const Node *node = try_cell(spread->scratch, span);
    return node && node->kind == NODE_DICE && totals_of_dice(node->dice, totals);
}

// `50%` loses its sign, `1.5E+02` becomes `150`, and `1 1/2` becomes `3/2`.
static const char *respell_number(Spread *spread, const char *plain, ValueFacts *facts) {
    char *text = arena_format(spread->arena, "%s", plain_digits(spread, plain, &facts->mend));
    size_t length = strlen(text);
    if (length > 1 && strchr("%+", text[length - 1]) && text[length - 2] != 'd') {
        text[length - 1 - (text[length - 2] == ' ')] = '\0';
        facts->has_unit = true;
        facts->mend = MEND_UNIT;
    }
    char *at = text;
    double number = strstr(text, "e+") || strstr(text, "e-") ? strtod(text, &at) : 0;
    if (at > text && !*at) {
        return arena_format(spread->arena, "%.15g", number);
    }
    at = text;
    long whole = length < 10 && isdigit((unsigned char)*at) ? strtol(at, &at, 10) : 0;
    long parts = whole && *at == ' ' && isdigit((unsigned char)at[1]) ? strtol(at, &at, 10) : 0;
    long of = parts && *at == '/' ? strtol(at + 1, &at, 10) : 0;
    return of > parts && !*at ? arena_format(spread->arena, "%ld/%ld", whole * of + parts, of) : text;
}

static const char *read_half(const char *text, int32_t *number, bool *has_dash) {
    size_t digits = strspn(text, "0123456789");
    *number = digits && digits <= 4 ? (int32_t)strtol(text, NULL, 10) : 0;
    *has_dash |= *text == '-';
    return digits && digits <= 4 ? text + digits : *text == '-' ? text + 1 : NULL;
}

static void read_pair(const char *plain, ValueFacts *facts) {
    const char *sign = read_half(plain, &facts->pair[0], &facts->pair_has_dash);
    sign = sign ? sign + (*sign == ' ') : "";
    if (*sign == '/' || *sign == '-') {
        const char *end = read_half(sign + 1 + (sign[1] == ' '), &facts->pair[1], &facts->pair_has_dash);
        facts->pair_sign = (char)(end && !*end && (*sign == '/' || !facts->pair_has_dash) ? *sign : 0);
    }
}

const ValueFacts *value_facts(Spread *spread, Word *word) {
    if (word->value) {
        return word->value;
    }
    ValueFacts *facts = NEW(spread->arena, ValueFacts);
    word->value = facts;
    *facts = (ValueFacts){
        .bare = word->text, .mark = closing_mark(word->text), .mend = MEND_SPELLING, .denominator = 1};
    if (*facts->mark) {
        size_t length = word->length - strlen(facts->mark);
        facts->bare =
            arena_text(spread->arena, word->text, length - (length > 1 && word->text[length - 1] == ' '));
    }
    if (!may_be_notation(facts->bare)) {
        return facts;
    }
    const char *plain = plain_signs(spread->arena, facts->bare);
    if (read_known_word(plain, facts) || (isalpha((unsigned char)*plain) && *plain != 'd')) {
        return facts;
    }
    read_pair(plain, facts);
    bool has_point = strchr(plain, '.') != NULL; // which may part thousands
    if ((has_point || !read_number(spread, facts->bare, facts)) && strpbrk(plain, "0123456789")) {
        read_number(spread, respell_number(spread, plain, facts), facts);
    }
    return facts;
}
