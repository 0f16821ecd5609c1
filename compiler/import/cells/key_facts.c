// Reading a cell as a key: as it stands if the language can, and otherwise respelled.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "import/cells/facts.h"
#include "syntax/parse.h"

// Words round a number, and the sign that goes before it in their place.
typedef struct {
    const char *before, *after, *sign;
} Bound;

static const Bound BOUNDS[] = {
    {"less than ", "", "<"}, {"fewer than ", "", "<"},   {"under ", "", "<"},    {"below ", "", "<"},
    {"more than ", "", ">"}, {"greater than ", "", ">"}, {"over ", "", ">"},     {"above ", "", ">"},
    {"up to ", "", "<="},    {"at most ", "", "<="},     {"=<", "", "<="},       {"<=", "", "<="},
    {"at least ", "", ">="}, {"=>", "", ">="},           {">=", "", ">="},       {">", "", ">"},
    {"", "+", ">="},         {"", " less", "<="},        {"", " lower", "<="},   {"", " fewer", "<="},
    {"", " below", "<="},    {"", " under", "<="},       {"", " worse", "<="},   {"", "-", "<="},
    {"", " more", ">="},     {"", " higher", ">="},      {"", " greater", ">="}, {"", " above", ">="},
    {"", " over", ">="},     {"", " better", ">="},      {"", " up", ">="},      {"", " plus", ">="},
};

// Each line spells one unit.
static const char *const UNITS[][8] = {{"\"", "”", "″", "''", "inches", "inch", "in"},
                                       {"%"},
                                       {"cm"},
                                       {"km"},
                                       {"m"},
                                       {"hexes", "hex"},
                                       {"yards", "yds"},
                                       {"feet", "ft"},
                                       {"points", "pts", "sps", "sp"}};
static const char *const THROUGH[] = {" through ", " thru ", "...", "…", "~", "〜", "--"};

static size_t match_any(const char *text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count && words[i]; i++) {
        size_t length = strlen(words[i]);
        if (strncmp(text, words[i], length) == 0 &&
            !(isalpha((unsigned char)*words[i]) && isalpha((unsigned char)text[length]))) {
            return length;
        }
    }
    return 0;
}

static size_t take_unit(const char *text, KeyFacts *facts) {
    for (size_t unit = 0; unit < COUNT_OF(UNITS); unit++) {
        size_t length = match_any(text, UNITS[unit], COUNT_OF(*UNITS));
        if (length) {
            facts->mend = MEND_UNIT;
            facts->units |= 1U << unit;
            return length;
        }
    }
    return 0;
}

// Leaves out units, and has a dash for each way of saying "through".
static const char *simplify(Arena *arena, const char *text, KeyFacts *facts) {
    Buffer out = {.arena = arena};
    for (const char *at = text; *at;) {
        bool after_number = at > text && (isdigit((unsigned char)at[-1]) || at[-1] == '+');
        size_t unit = after_number ? take_unit(at + (*at == ' '), facts) : 0;
        size_t through = out.length ? match_any(at, THROUGH, COUNT_OF(THROUGH)) : 0;
        if (unit) {
            at += unit + (*at == ' ');
        } else if (through) {
            buffer_char(&out, '-');
            at += through;
        } else {
            buffer_char(&out, *at++);
        }
    }
    out.length -= out.length > 1 && out.bytes[out.length - 1] == '.';
    return buffer_text(&out);
}

static const char *take_bound(Arena *arena, const char *text, const char **sign) {
    static const char *const joints[] = {" or", " and", " &", " "};
    for (size_t i = 0; i < COUNT_OF(BOUNDS); i++) {
        size_t before = strlen(BOUNDS[i].before);
        size_t after = strlen(BOUNDS[i].after);
        if (strlen(text) > before + after && strncmp(text, BOUNDS[i].before, before) == 0 &&
            path_has_ending(text, BOUNDS[i].after)) {
            char *core = arena_text(arena, text + before, strlen(text) - before - after);
            for (size_t j = 0; j < COUNT_OF(joints); j++) {
                if (path_has_ending(core, joints[j])) {
                    core[strlen(core) - strlen(joints[j])] = '\0';
                }
            }
            *sign = BOUNDS[i].sign;
            return core + (*core == ' ');
        }
    }
    *sign = "";
    return text;
}

static double number_of(Fraction fraction) {
    return (double)fraction.numerator / (double)fraction.denominator;
}

static bool add_interval(Spread *spread, const Key *key, KeyFacts *facts) {
    const Node *last = key->last ? key->last : key->first;
    if (key->first->kind != NODE_NUMBER || last->kind != NODE_NUMBER) {
        return false;
    }
    double first = number_of(key->first->number);
    double second = number_of(last->number);
    Interval interval = {fmin(first, second), fmax(first, second), key->kind == KEY_ABOVE,
                         key->kind == KEY_BELOW};
    if (key->kind == KEY_BELOW || key->kind == KEY_AT_MOST) {
        interval.low = -INFINITY;
    } else if (key->kind == KEY_ABOVE || key->kind == KEY_AT_LEAST) {
        interval.high = INFINITY;
    }
    facts->backward |= first > second;
    facts->denominator = joint_denominator(
        joint_denominator(facts->denominator, key->first->number.denominator), last->number.denominator);
    PUSH(spread->arena, facts->intervals, interval);
    return true;
}

static bool read_numbers(Spread *spread, const char *text, KeyFacts *facts) {
    Interval whole = {0};
    if (read_whole_number(text, &whole)) {
        facts->intervals.count = 0;
        PUSH(spread->arena, facts->intervals, whole);
        facts->is_point = true;
        return true;
    }
    Keys keys = {0};
    Span span = scratch_span(spread, text);
    if (!try_keys(spread->scratch, span, &keys) || keys.list.count == 0) {
        return false;
    }
    KeyFacts read = {.denominator = 1};
    EACH (key, keys.list) {
        if (!add_interval(spread, key, &read)) {
            return false;
        }
    }
    const Key *first = keys.list.items;
    facts->intervals = read.intervals;
    facts->denominator = read.denominator;
    facts->backward = read.backward;
    facts->is_point =
        keys.list.count == 1 && !first->last && (first->kind == KEY_VALUE || first->kind == KEY_AT_LEAST);
    return true;
}

static bool read_ratio(Spread *spread, const char *text, KeyFacts *facts) {
    RatioKey ratio;
    Span span = scratch_span(spread, text);
    if (!try_ratio(spread->scratch, span, &ratio) || ratio.attack.numerator <= 0 ||
        ratio.defence.numerator <= 0) {
        return false;
    }
    facts->attack = number_of(ratio.attack) - (ratio.below ? 1e-9 : 0);
    facts->defence = number_of(ratio.defence);
    return true;
}

// The highest odds take all above them anyway, and `clamp` does the same for the lowest.
static const char *respell_ratio(Spread *spread, const char *core, const char *sign, KeyFacts *facts) {
    char *text = arena_format(spread->arena, "%s%s", strcmp(sign, "<") == 0 ? "<" : "", core);
    char *slash = strpbrk(text, "-:") ? NULL : strchr(text, '/');
    if (slash) {
        *slash = ':';
    }
    if (!read_ratio(spread, text, facts) || (strcmp(sign, ">") == 0 && facts->defence != 1)) {
        return NULL;
    }
    // Odds are rounded down, so what is more than 4:1 is 5:1.
    if (strcmp(sign, ">") == 0) {
        facts->attack = floor(facts->attack) + 1;
        text = arena_format(spread->arena, "%.0f:1", facts->attack);
    }
    facts->slashed = slash != NULL;
    facts->or_less = strcmp(sign, "<=") == 0;
    return text;
}

static void respell(Spread *spread, const char *bare, KeyFacts *facts) {
    Arena *arena = spread->arena;
    const char *sign = NULL;
    const char *core = take_bound(arena, simplify(arena, plain_signs(arena, bare), facts), &sign);
    Mend of_digits = facts->mend;
    const char *digits = plain_digits(spread, core, &of_digits);
    // `1,2` is a list unless the flag says otherwise; the axis as a whole may still show that it is none.
    bool is_list = of_digits == MEND_DECIMAL && spread->request->decimal != ',';
    const char *numbers = is_list ? core : digits;
    facts->mend = is_list ? facts->mend : of_digits;
    bool has_long_dash = facts->backward && isdigit((unsigned char)*bare) && strstr(bare, "--");
    if (!facts->as_numbers || has_long_dash || facts->mend == MEND_THOUSANDS || facts->mend == MEND_DECIMAL) {
        const char *text = strcmp(sign, ">=") == 0 ? arena_format(arena, "%s+", numbers)
                                                   : arena_format(arena, "%s%s", sign, numbers);
        facts->as_numbers = read_numbers(spread, text, facts) ? text : NULL;
    }
    if (!facts->as_ratio) {
        facts->as_ratio = respell_ratio(spread, digits, sign, facts);
    }
}

static void read_key(Spread *spread, const Word *word, KeyFacts *facts) {
    Arena *arena = spread->arena;
    const char *mark = closing_mark(word->text);
    const char *bare = *mark ? arena_text(arena, word->text, word->length - strlen(mark)) : word->text;
    if (!strpbrk(bare, "0123456789\xC2\xE2\xEF")) {
        const char *plain = plain_signs(arena, bare);
        facts->is_wild = strcmp(plain, "odd") == 0 || strcmp(plain, "even") == 0 || strcmp(plain, "any") == 0;
        facts->is_truth = strcmp(plain, "yes") == 0 || strcmp(plain, "no") == 0 ||
                          strcmp(plain, "true") == 0 || strcmp(plain, "false") == 0;
        return;
    }
    facts->as_numbers = read_numbers(spread, bare, facts) ? bare : NULL;
    if (!facts->as_numbers || bare[strspn(bare, "0123456789")]) {
        facts->as_ratio = read_ratio(spread, bare, facts) ? bare : NULL;
        respell(spread, bare, facts);
    }
    if (*mark && facts->as_numbers) {
        facts->as_numbers = arena_format(arena, "%s%s", facts->as_numbers, mark);
    }
    if (*mark && facts->as_ratio) {
        facts->as_ratio = arena_format(arena, "%s%s", facts->as_ratio, mark);
    }
}

const KeyFacts *key_facts(Spread *spread, Word *word) {
    if (!word->key) {
        KeyFacts *facts = NEW(spread->arena, KeyFacts);
        *facts = (KeyFacts){.denominator = 1, .mend = MEND_SPELLING};
        if (may_be_notation(word->text)) {
            read_key(spread, word, facts);
        }
        word->key = facts;
    }
    return word->key;
}

bool looks_like_key(Spread *spread, Word *word) {
    DateParts date;
    const KeyFacts *facts = key_facts(spread, word);
    return facts->as_numbers || facts->as_ratio || date_read(word->text, &date);
}
