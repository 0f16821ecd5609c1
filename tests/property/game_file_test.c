// A game file that is cut anywhere, damaged anywhere or forged, and a game that is stopped anywhere.
#include <stdlib.h>
#include <string.h>

#include "support/compile.h"
#include "support/sittings.h"
#include "support/testing.h"

static const char RULES[] = "pack tally\n"
                            "sides { blue, red }\n"
                            "enum Chit { low, high }\n"
                            "state steps: 0.. = 0\n"
                            "state total[Side]: 0.. by 1/2 = 0\n"
                            "choice again(die: 1..6) by red -> bool \"Keep the {die}?\"\n"
                            "action step(side: Side) by side { steps += 1; total[side] += 2d6 / 2 }\n"
                            "action gamble by red secret {\n"
                            "  while not again(1d6) { say \"Again.\" }\n"
                            "  require pick(c in Chit: 1) == high else \"Low.\"\n"
                            "  total[red] += 1\n"
                            "}\n";

static const char *const LINES[] = {"step(blue)\n", "step(red)\n", "gamble\n", "yes\n",
                                    "no\n",         "undo\n",      "undo\n",   "set total[red] = 1/2\n"};

static const char *random_lines(Arena *arena, uint64_t *seed, int count) {
    Buffer lines = {.arena = arena};
    for (; count > 0; count--) {
        buffer_add(&lines, LINES[random_between(seed, 0, COUNT_OF(LINES) - 1)]);
    }
    return buffer_text(&lines);
}

static const char *replayed(TestGame *game) {
    take_heard(game);
    assert_null(replay_of(game, REFEREE).reader.damage);
    return take_heard(game);
}

static long steps_shown(TestGame *game) {
    take_heard(game);
    assert_int_equal(sit_at(game, NULL, "show steps\n"), SITTING_GOES_ON);
    const char *shown = strstr(take_heard(game), "steps = ");
    assert_non_null(shown);
    return shown ? strtol(shown + strlen("steps = "), NULL, 10) : -1;
}

// Long enough to pass checkpoints, and with runs of `undo` that reach back over them and over sittings.
TEST(a_game_is_the_same_however_often_it_is_stopped) {
    for (uint64_t round = 0; round < 6; round++) {
        Context *context = context_new();
        uint64_t seed = round;
        TestGame whole = test_game(context, RULES, round);
        TestGame broken = test_game_from(&whole, context->arena, "", 0);
        Buffer all = {.arena = context->arena};
        for (int sitting = 0; sitting < 200; sitting++) {
            const char *lines = sitting >= 180
                                    ? "undo\nundo\nundo\nundo\nundo\nundo\nundo\n"
                                    : random_lines(context->arena, &seed, random_between(&seed, 0, 9));
            assert_int_equal(sit_at(&broken, NULL, lines), SITTING_GOES_ON);
            buffer_add(&all, lines);
        }
        sit_at(&whole, NULL, buffer_text(&all));
        assert_non_null(strstr(buffer_text(&broken.file), " checkpoint\n"));
        assert_string_equal(replayed(&whole), replayed(&broken));
        context_free(context);
    }
}

TEST(a_file_cut_anywhere_keeps_every_whole_action) {
    Context *context = context_new();
    TestGame game = test_game(context, RULES, 7);
    sit_at(&game, NULL, "step(blue)\nstep(red)\nstep(red)\nstep(blue)\n");
    const char *file = buffer_text(&game.file);
    for (size_t length = 0; length <= game.file.length; length++) {
        Arena *arena = arena_new();
        TestGame cut = test_game_from(&game, arena, file, length);
        long whole = -1; // the start ends as an action does
        for (const char *at = buffer_text(&cut.file); (at = strstr(at, " end done")); at++) {
            whole++;
        }
        whole = whole < 0 ? 0 : whole;
        assert_int_equal(steps_shown(&cut), whole);
        sit_at(&cut, NULL, "step(red)\n");
        assert_int_equal(steps_shown(&cut), whole + 1);
        replayed(&cut);
        arena_free(arena);
    }
    context_free(context);
}

TEST(a_changed_byte_is_named_by_its_line) {
    Context *context = context_new();
    uint64_t seed = 3;
    TestGame game = test_game(context, RULES, 7);
    sit_at(&game, NULL, random_lines(context->arena, &seed, 12));
    size_t line = 1;
    for (size_t at = 0; at + 1 < game.file.length; line += game.file.bytes[at++] == '\n') {
        Arena *arena = arena_new();
        TestGame damaged = test_game_from(&game, arena, game.file.bytes, game.file.length);
        damaged.file.bytes[at] = (char)(damaged.file.bytes[at] == '~' ? '!' : '~');
        assert_int_equal(sit_at(&damaged, NULL, "step(red)\n"), SITTING_TROUBLE);
        assert_non_null(strstr(take_heard(&damaged), arena_format(arena, "main.game:%zu: error", line)));
        assert_int_equal(damaged.file.length, game.file.length);
        Replay replay = replay_of(&damaged, REFEREE);
        assert_int_equal(damaged_line(&replay.reader), line);
        arena_free(arena);
    }
    context_free(context);
}

enum { BEFORE_TEXT = sizeof "01234567 " - 1 };

static TextList texts_of(Arena *arena, const char *file) {
    TextList texts = {0};
    for (const char *at = strchr(file, '\n') + 1; *at; at = strchr(at, '\n') + 1) {
        PUSH(arena, texts, arena_text(arena, at + BEFORE_TEXT, strcspn(at, "\n") - BEFORE_TEXT));
    }
    return texts;
}

static TestGame forged_from(const TestGame *game, Arena *arena, TextList texts) {
    TestGame forged = test_game_from(game, arena, "", 0);
    uint32_t check = 0;
    write_first_line(&forged.file, &check);
    EACH (text, texts) {
        check = line_check(check, *text, strlen(*text));
        buffer_format(&forged.file, "%08x %s\n", (unsigned)check, *text);
    }
    return forged;
}

// Lines are spliced and the checksums made good again. A forgery may be a fair game, but one that replay
// passes must also be playable.
TEST(a_forged_file_is_turned_away_or_plays) {
    Context *context = context_new();
    uint64_t seed = 11;
    TestGame game = test_game(context, RULES, 7);
    sit_at(&game, NULL, random_lines(context->arena, &seed, 25));
    size_t turned_away = 0;
    for (int round = 0; round < 3000; round++) {
        Arena *arena = arena_new();
        TextList texts = texts_of(arena, buffer_text(&game.file));
        const char **target = &texts.items[random_between(&seed, 0, (int32_t)texts.count - 1)];
        const char *other = texts.items[random_between(&seed, 0, (int32_t)texts.count - 1)];
        int kept = round % 3 ? random_between(&seed, 0, (int32_t)strlen(*target)) : 0;
        int32_t skipped = round % 3 ? random_between(&seed, 0, (int32_t)strlen(other) - 1) : 0;
        *target = arena_format(arena, "%.*s%s", kept, *target, other + skipped);
        TestGame forged = forged_from(&game, arena, texts);
        bool sound = !replay_of(&forged, REFEREE).reader.damage;
        SittingState outcome = sit_at(&forged, NULL, "undo\nundo\nyes\nstep(red)\nshow\n");
        bool same_rules = !strstr(take_heard(&forged), "the rules have changed");
        assert_true(outcome == SITTING_GOES_ON || (outcome == SITTING_TROUBLE && !(sound && same_rules)));
        turned_away += !sound;
        arena_free(arena);
    }
    assert_in_range(turned_away, 1500, 2999);
    context_free(context);
}

TEST(replay_finds_a_better_roll_behind_good_checksums) {
    Context *context = context_new();
    TestGame game = test_game(context, RULES, 7);
    sit_at(&game, NULL, "step(blue)\n");
    TextList texts = texts_of(context->arena, buffer_text(&game.file));
    size_t action_line = 0;
    EACH (text, texts) {
        action_line = strcmp(*text, "do step(blue)") == 0 ? (size_t)(text - texts.items) + 2 : action_line;
        if (strncmp(*text, "  rolled ", strlen("  rolled ")) == 0) {
            *text = strcmp(*text, "  rolled 6 6") == 0 ? "  rolled 1 1" : "  rolled 6 6";
        }
    }
    TestGame forged = forged_from(&game, context->arena, texts);
    Replay replay = replay_of(&forged, REFEREE);
    assert_non_null(replay.reader.damage);
    assert_int_equal(damaged_line(&replay.reader), action_line);
    context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_game_is_the_same_however_often_it_is_stopped),
                                       cmocka_unit_test(a_file_cut_anywhere_keeps_every_whole_action),
                                       cmocka_unit_test(a_changed_byte_is_named_by_its_line),
                                       cmocka_unit_test(a_forged_file_is_turned_away_or_plays),
                                       cmocka_unit_test(replay_finds_a_better_roll_behind_good_checksums)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
