// Writing a small pack from patterns.
#include "support/small_pack.h"

#include "base/buffer.h"
#include "support/compile.h"

enum { DEF_COUNT = 3, WAYS_IN_A_DEF = 24, WAYS_IN_A_STEP = 1500 };

// In its text, $e is a number, $t a test, $s a statement, $v a variable, $k a digit from 0 to 3, and $f an
// earlier def. `ways` is the most ways that its own dice can fall.
typedef struct {
    const char *text;
    unsigned ways;
} Pattern;

static const Pattern LEAVES[] = {{"$k", 1},
                                 {"$v", 1},
                                 {"$v", 1},
                                 {"n", 1},
                                 {"1d2", 2},
                                 {"1d3", 3},
                                 {"1d4", 4},
                                 {"2d2", 4},
                                 {"(min($v, 2))d2", 4},
                                 {"2d3kh1", 9},
                                 {"3d2kl2", 8},
                                 {"d{0,0,1}", 3},
                                 {"d{-1..1}", 3},
                                 {"count(2d3 >= $v)", 9},
                                 {"count(3d2 == 1)", 8},
                                 {"pick(c in 0..2: c + $v)", 3},
                                 {"pick(c in 1..3: if c <= $v + $k then c else 0)", 3}};

static const Pattern NUMBERS[] = {{"($e + $e)", 1},
                                  {"($e - $e)", 1},
                                  {"($e * $e)", 1},
                                  {"max($e, $e)", 1},
                                  {"round_down($e / 2)", 1},
                                  {"(if $t then $e else $e)", 1},
                                  {"match $e { odd: $e; even: $e }", 1},
                                  {"chart($e, $v)", 2},
                                  {"$f($v)", WAYS_IN_A_DEF},
                                  {"$f(($e) mod 4)", WAYS_IN_A_DEF},
                                  {"sum(c in 1..2: c * 1d2)", 4}};

static const Pattern TESTS[] = {
    {"$e < $e", 1},    {"$e == $e", 1},  {"$e >= $e", 1},         {"($t and $t)", 1},
    {"($t or $t)", 1}, {"offer($v)", 1}, {"$e in { 0, 2-3 }", 1}, {"any(c in 1..2: 1d2 == c)", 4}};

static const Pattern STATEMENTS[] = {{"$v = ($e) mod 4", 1},
                                     {"$v = ($e) mod 4", 1},
                                     {"$v = ($v + $e) mod 4", 1},
                                     {"$v = clamp($v + $e - 1, 0, 3)", 1},
                                     {"spent += abs($e)", 1},
                                     {"if $t { $s } else { $s }", 1},
                                     {"if $t { $s; $s }", 1},
                                     {"roll $e { <=1: { $s }; else: { $s } }", 1},
                                     {"if $v == $k and $t { $v += 1 }", 1},
                                     {"if $v == $k { require $t else \"No.\" }", 1},
                                     {"if $v == $k and $t { pay 1 from $v }", 1},
                                     {"repeat 2 { $v = ($v + 1d2) mod 4; spent += 1 }", 4}};

typedef struct {
    Buffer out;
    uint64_t random;
    unsigned ways_left;
    unsigned defs; // that may be called
} Author;

static unsigned below(Author *author, size_t bound) {
    return (unsigned)random_between(&author->random, 0, (int32_t)bound - 1);
}

static void write_text(Author *author, const char *text, int depth);

static void write_one_of(Author *author, const Pattern *patterns, size_t count, int depth) {
    const Pattern *pattern = &patterns[below(author, count)];
    while (pattern->ways > author->ways_left || (pattern->text[1] == 'f' && author->defs == 0)) {
        pattern = &patterns[below(author, count)];
    }
    author->ways_left /= pattern->ways;
    write_text(author, pattern->text, depth - 1);
}

// Below a depth of 1 it takes only the first patterns of each kind, which do not nest.
static void write_text(Author *author, const char *text, int depth) {
    for (; *text; text++) {
        switch (*text == '$' ? *++text : 0) {
        case 'e':
            if (depth < 1 || below(author, 3) == 0) {
                write_one_of(author, LEAVES, COUNT_OF(LEAVES), depth);
            } else {
                write_one_of(author, NUMBERS, COUNT_OF(NUMBERS), depth);
            }
            break;
        case 't': write_one_of(author, TESTS, depth < 1 ? 3 : COUNT_OF(TESTS), depth); break;
        case 's': write_one_of(author, STATEMENTS, depth < 1 ? 5 : COUNT_OF(STATEMENTS), depth); break;
        case 'v': buffer_char(&author->out, "ab"[below(author, 2)]); break;
        case 'k': buffer_format(&author->out, "%u", below(author, 4)); break;
        case 'f': buffer_format(&author->out, "f%u", below(author, author->defs)); break;
        default: buffer_char(&author->out, *text);
        }
    }
}

const char *small_pack(Arena *arena, uint64_t seed) {
    Author author = {.out = {.arena = arena}, .random = seed * UINT64_C(0x9E3779B97F4A7C15)};
    write_text(&author,
               "pack small\noption n: 0..3 = $k\n"
               "state a: 0..3 = $k\nstate b: 0..3 = $k\nstate t: 0..2 = 0\nstate spent: 0.. = $k\n"
               "table chart(die: 1..3 clamp; column: 0..3) -> int {\n"
               "  | Die | 0-1 | 2   | 3     |\n"
               "  | 1   | $k  | $k  | never |\n"
               "  | 2-3 | $k  | 1d2 | $k    |\n"
               "}\n"
               "choice offer(n: 0..3) -> bool \"Take {n}?\"\n"
               "def wish(n: 0..3) = n + $v > $k\n"
               "def keep = a + $k != b + $k\n"
               "def over = t == 2 or ($v == $k and a + b >= $k and not stalled)\n"
               "def stalled = a == $k and b == $k\n",
               0);
    for (; author.defs < DEF_COUNT; author.defs++) {
        author.ways_left = WAYS_IN_A_DEF;
        buffer_format(&author.out, "def f%u(n: 0..3) -> int ", author.defs);
        write_text(&author,
                   below(&author, 2) ? "= $e\n" : "{ let x = $e; if $t { return x }; return x + $e }\n", 2);
    }
    // Every step rolls, as a loop that does not is a fault and not endless.
    author.ways_left = WAYS_IN_A_STEP / 2;
    write_text(&author, "action step {\n  let n = 1d1 * $e\n  $s\n  $s\n  $s\n", 2);
    write_text(&author, below(&author, 3) ? "}\n" : "  t += 1\n}\n", 0);
    author.ways_left = 2;
    write_text(&author,
               "trigger after on step when $v == $k { $s }\n"
               "question q {\n"
               "  policy offer(n) = wish(n)\n"
               "  while not over { do step }\n"
               "  given keep\n"
               "  report a\n  report b + 1d2\n  report mean(spent)\n"
               "}\n",
               1);
    return buffer_text(&author.out);
}
