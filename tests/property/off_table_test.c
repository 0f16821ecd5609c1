// A random pack with no `off-table` warning never falls off a table when it is run.
//
// The packs can fault in no other way. Each has one lookup on a table `t`, whose axis is as narrow as
// the warnings let it be, so that any value that they overlook is off the table.
#include "base/buffer.h"
#include "run/game.h"
#include "run/problem.h"
#include "support/compile.h"
#include "support/testing.h"
#include "warn/warn.h"

enum { PACKS = 600, RUNS = 400, WIDEST = 1 << 14 };

typedef struct {
    Buffer out;
    uint64_t *seed;
    int names; // how many of NAMES are in scope
    bool may_roll, has_lookup;
} Writer;

static const char *const NAMES[] = {"p", "q", "s", "o", "slot[0]", "slot[p mod 2]", "v", "k"};
enum { IN_DEFS = 6, IN_ACTION = 8 };

static int chance(Writer *writer, int high) {
    return random_between(writer->seed, 0, high);
}

static void write_form(Writer *writer, const char *form, int depth);

static void write_number(Writer *writer, int depth) {
    static const char *const forms[] = {"(N + N)",
                                        "(N - N)",
                                        "(N - N)",
                                        "(-N)",
                                        "abs(N)",
                                        "min(N, N)",
                                        "max(N, N)",
                                        "(2 * N)",
                                        "round_down(N / 2)",
                                        "round_up(N * 1/3)",
                                        "(N mod 3)",
                                        "(if T then N else N)",
                                        "clamp(N, -2, 5)",
                                        "(match N { <0: N; 0-2: N; else: N })",
                                        "sum(i in 1..2: N + i)",
                                        "count(i in 0..3: T)",
                                        "small(N)",
                                        "small(N shifted C)",
                                        "pair(N).b",
                                        "f(A, A)",
                                        "g(A, A)",
                                        "m(A, A)"};
    static const char *const rolls[] = {"1d6", "2d3", "d{0,3,4}", "(abs(V))d2", "count(3d6 > V)"};
    int callable = (int)COUNT_OF(forms) - (writer->names == IN_ACTION ? 1 : 4);
    if (depth > 0 && chance(writer, 2)) {
        write_form(writer, forms[chance(writer, callable)], depth - 1);
    } else if (writer->may_roll && chance(writer, 5) == 0) {
        write_form(writer, rolls[chance(writer, COUNT_OF(rolls) - 1)], 0);
    } else {
        write_form(writer, chance(writer, 4) ? "V" : "C", 0);
    }
}

static void write_test(Writer *writer, int depth) {
    static const char *const forms[] = {
        "V < C",           "V >= C",           "V == C",    "V != C",     "V <= V", "V > V",
        "V in { C, 2-4 }", "V not in { odd }", "V + V < C", "V - V > C",  "N <= N", "abs(V) < 3",
        "(T and T)",       "(T or T)",         "(not T)",   "near(A, A)", "early"};
    int last = (int)COUNT_OF(forms) - (writer->names == IN_ACTION ? 1 : 3);
    write_form(writer, forms[chance(writer, depth > 0 ? last : 9)], depth - 1);
}

static void write_statements(Writer *writer, int depth) {
    static const char *const forms[] = {"s = A",
                                        "v = A",
                                        "slot[0] = A",
                                        "slot[q mod 2] = A",
                                        "if v < 6 { v += 1 }",
                                        "if s > -3 { s -= 1 }",
                                        "require T else \"no\"",
                                        "do bump",
                                        "if T {\nS} else {\nS}",
                                        "if T {\nS}",
                                        "repeat 2 {\nS}",
                                        "for j in 0..2 where T {\nS}",
                                        "match N {\n<=0: {\nS}\n1+: {\nS}\n}",
                                        "while v > C and 1d2 == 1 {\nS}"};
    for (int count = 1 + chance(writer, 2); count > 0; count--) {
        if (!writer->has_lookup && chance(writer, 5) == 0) {
            writer->has_lookup = true;
            write_form(writer, chance(writer, 2) ? "seen = t(V)" : "seen = t(N)", 2);
        } else {
            write_form(writer, forms[chance(writer, depth > 0 ? COUNT_OF(forms) - 1 : 7)], depth - 1);
        }
        buffer_char(&writer->out, '\n');
    }
}

// Capitals stand for parts: a Number, a Test, a Variable, a Constant, an Argument that fits -3..6, and
// Statements.
static void write_form(Writer *writer, const char *form, int depth) {
    for (; *form; form++) {
        switch (*form) {
        case 'N': write_number(writer, depth); break;
        case 'T': write_test(writer, depth); break;
        case 'V': buffer_add(&writer->out, NAMES[chance(writer, writer->names - 1)]); break;
        case 'C': buffer_format(&writer->out, "%d", chance(writer, 7) - 2); break;
        case 'A': write_form(writer, chance(writer, 1) ? "V" : "clamp(N, -3, 6)", depth); break;
        case 'S': write_statements(writer, depth); break;
        default: buffer_char(&writer->out, *form); break;
        }
    }
}

static const char *write_rules(Arena *arena, uint64_t *seed) {
    Writer writer = {.out = {.arena = arena}, .seed = seed, .names = IN_DEFS, .may_roll = true};
    buffer_add(
        &writer.out,
        "option o: -3..6 = 2\nstate s: -3..6 = 0\nstate slot[0..1]: -3..6 = 0\nstate seen: bool = no\n"
        "table small(n: -1..4 clamp) -> -1..9 {\n| n | v |\n| <=0 | 7 |\n| 1-2 | = n |\n| 3+ | 4 |\n}\n"
        "table pair(n: int) -> (a: 0..9, b: 0..9) {\n| n | a | b |\n| odd | 1 | 2 |\n| even | 3 | 1d3 |\n}\n"
        "procedure bump { s = 1d6 }\n");
    write_form(&writer,
               "require o != 0 and o >= -1 else \"no\"\ndef f(p: -3..6, q: -3..6) = N\ndef near(p: -3..6, q: "
               "-3..6) = T and T\n"
               "def g(p: -3..6, q: -3..6) {\nif T { return N }\nreturn N\n}\nmodifiers m(p: -3..6, q: -3..6) "
               "{\n+N when T\n-1 when T\n}\n",
               1);
    write_form(&writer, "action act(p: -3..6, q: -3..6) {\nvar v: -3..6 = A\nlet k = A\nlet early = p < q\n",
               1);
    writer.names = IN_ACTION;
    write_form(&writer, "SS", 2);
    write_form(&writer, writer.has_lookup ? "}\n" : "seen = t(N)\n}\n", 2);
    return buffer_text(&writer.out);
}

static const char *with_axis(Arena *arena, const char *rules, int low, int high) {
    return arena_format(arena, "pack random\ntable t(n: %d..%d) -> bool {\n| n | v |\n| any | yes |\n}\n%s",
                        low, high, rules);
}

static bool warns(const char *rules, int low, int high) {
    Context *context = context_new();
    find_warnings(must_compile(context, with_axis(context->arena, rules, low, high)));
    bool warned = count_diagnostics(context, "off-table") > 0;
    context_free(context);
    return warned;
}

// The nearest end, from `safe` toward `other`, that gives no warning.
static int tighten(const char *rules, int safe, int other) {
    for (int near = other, step = safe < other ? 1 : -1; safe != near;) {
        int middle = safe + (near - safe + step) / 2;
        if (warns(rules, step > 0 ? middle : other, step > 0 ? other : middle)) {
            near = middle - step;
        } else {
            safe = middle;
        }
    }
    return safe;
}

// Returns how many runs made the lookup.
static int run_many(Context *context, const char *text, uint64_t *seed) {
    const Model *model = must_compile(context, text);
    const Program *program = lower_model(context->arena, model, 0);
    hr_game *game = game_new(context->arena, program, 0);
    int32_t act = program->rules[model_find(model, SPACE_ACTIONS, "act")->index].number;
    int32_t numbers[4];
    static const char *const state[] = {"o", "s", "slot", "seen"};
    for (size_t i = 0; i < COUNT_OF(state); i++) {
        numbers[i] = program->rules[model_find(model, SPACE_VALUES, state[i])->index].number;
    }
    int lookups = 0;
    for (int run = 0; run < RUNS; run++) {
        game = hr_new(game, game_size(program), &program->pack);
        for (int32_t i = 0; i < 4; i++) {
            hr_set(game, numbers[i < 2 ? i : 2], &(int32_t){i % 2}, random_between(seed, -3, 6));
        }
        int32_t arguments[] = {random_between(seed, -3, 6), random_between(seed, -3, 6)};
        if (hr_start(game, (uint64_t)run) == HR_OK && hr_do(game, act, arguments) == HR_FAULT) {
            fail_msg("%s\n%s", problem_text(context->arena, game), text);
        }
        int32_t seen = 0;
        lookups += hr_get(game, HR_REFEREE, numbers[3], NULL, &seen) == HR_OK && seen;
    }
    return lookups;
}

TEST(no_warning_means_no_fall) {
    uint64_t seed = 13;
    int exercised = 0;
    for (int round = 0; round < PACKS; round++) {
        Context *context = context_new();
        const char *rules = write_rules(context->arena, &seed);
        assert_false(warns(rules, -WIDEST, WIDEST));
        int low = tighten(rules, -WIDEST, WIDEST);
        int high = tighten(rules, WIDEST, low);
        exercised += run_many(context, with_axis(context->arena, rules, low, high), &seed) > 0;
        context_free(context);
    }
    assert_true(exercised > PACKS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_warning_means_no_fall)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
