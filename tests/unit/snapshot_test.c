// Snapshots: the fixtures of format 1, bytes that cannot be trusted, and what the fingerprints tell apart.
#include <string.h>

#include "run/game.h"
#include "support/games.h"
#include "support/testing.h"

enum { BESIEGER, GARRISON };
enum { WORD_FORMAT = 1, WORD_STATE = 13, ROOM = 4096 };

static const char SIEGE[] = "tests/fixtures/snapshot_1.rules";

typedef struct {
    unsigned char bytes[ROOM];
    size_t size;
} Snapshot;

static Snapshot read_fixture(const Host *host, const char *path) {
    Snapshot snapshot = {0};
    FileContents file = {.path = path};
    assert_int_equal(file_read(host->context->arena, &file, ROOM - 1), 0);
    memcpy(snapshot.bytes, file.bytes, snapshot.size = file.length);
    return snapshot;
}

static Snapshot save(const Host *host) {
    Snapshot snapshot = {0};
    assert_int_equal(hr_save(host->game, snapshot.bytes, ROOM, &snapshot.size), HR_OK);
    return snapshot;
}

static hr_status load(const Host *host, const Snapshot *snapshot) {
    return hr_load(host->game, snapshot->bytes, snapshot->size);
}

static void put_word(Snapshot *snapshot, size_t word, uint32_t value) {
    for (size_t byte = 0; byte < 4; byte++) {
        snapshot->bytes[4 * word + byte] = (unsigned char)(value >> 8 * byte);
    }
}

// Changes a word, and makes the checksum fit.
static Snapshot forge(Snapshot snapshot, size_t word, uint32_t value) {
    put_word(&snapshot, word, value);
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * (snapshot.size - 4); bit++) {
        sum = (sum ^ (uint32_t)snapshot.bytes[bit / 8] >> bit % 8) & 1 ? sum >> 1 ^ 0xEDB88320 : sum >> 1;
    }
    put_word(&snapshot, snapshot.size / 4 - 1, ~sum);
    return snapshot;
}

// The game of the fixtures: seed 42, whose dice are 4, 3, then 2 on a d2; then a real 1 and 2.
static void play_siege(const Host *host, Snapshot *between, Snapshot *waiting) {
    int32_t storm = host_rule(host, "storm");
    assert_int_equal(hr_start(host->game, 42), HR_OK);
    assert_int_equal(hr_do(host->game, storm, ARGUMENTS(8)), HR_NEEDS_ANSWER);
    assert_int_equal(hr_reply(host->game, false), HR_OK);
    *between = save(host);
    hr_use_real_dice(host->game, true);
    assert_int_equal(hr_do(host->game, storm, ARGUMENTS(9)), HR_NEEDS_DIE);
    assert_int_equal(hr_reply(host->game, 1), HR_NEEDS_DIE);
    assert_int_equal(hr_reply(host->game, 7), HR_INVALID);
    assert_int_equal(hr_reply(host->game, 2), HR_NEEDS_ANSWER);
    *waiting = save(host);
}

TEST(format_1_opens_and_is_written_the_same) {
    Host *host = host_open(SIEGE);
    Snapshot between = read_fixture(host, "tests/fixtures/snapshot_1_between.bin");
    Snapshot waiting = read_fixture(host, "tests/fixtures/snapshot_1_waiting.bin");
    Snapshot fresh[2];
    play_siege(host, &fresh[0], &fresh[1]);
    assert_memory_equal(&fresh[0], &between, sizeof between);
    assert_memory_equal(&fresh[1], &waiting, sizeof waiting);

    assert_int_equal(load(host, &between), HR_OK);
    assert_int_equal(host_get(host, "men", BESIEGER), 12);
    assert_int_equal(host_get(host, "men", GARRISON), 17);
    assert_int_equal(host_get(host, "morale", 0), 3);

    host->game = game_new(host->context->arena, host->program, 0);
    host_heard(host);
    assert_int_equal(load(host, &waiting), HR_NEEDS_ANSWER);
    assert_string_equal(host_heard(host), "");
    assert_int_equal(host_get(host, "men", GARRISON), 16);
    assert_int_equal(hr_reply(host->game, true), HR_OK);
    assert_string_equal(host_heard(host), "answer>1 yes; ");
    assert_int_equal(host_get(host, "men", BESIEGER), 3);
    host_free(host);
}

TEST(damage_is_seen_and_changes_nothing) {
    Host *host = host_open(SIEGE);
    Snapshot between;
    Snapshot waiting;
    play_siege(host, &between, &waiting);
    for (size_t bit = 0; bit < 8 * between.size; bit++) {
        Snapshot damaged = between;
        damaged.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        assert_int_equal(load(host, &damaged), HR_DAMAGED);
        assert_int_equal(hr_load(host->game, between.bytes, bit / 8), HR_DAMAGED);
    }
    Snapshot later = forge(between, WORD_FORMAT, 2);
    Snapshot out_of_range = forge(between, WORD_STATE + 1, 100);
    assert_int_equal(load(host, &later), HR_OTHER_FORMAT);
    assert_int_equal(load(host, &out_of_range), HR_DAMAGED);
    Snapshot after = save(host);
    assert_memory_equal(&after, &waiting, sizeof after);
    host_free(host);
}

// Whatever a forger writes, a game that loads is a sound one.
TEST(forgeries_load_or_are_turned_away) {
    static const uint32_t VALUES[] = {0, 1, 2, 3, 7, 9, 21, 100, INT32_MAX, 0x80000000, UINT32_MAX};
    Host *host = host_open(SIEGE);
    Snapshot between;
    Snapshot waiting;
    play_siege(host, &between, &waiting);
    size_t loaded = 0;
    for (size_t word = 0; word < waiting.size / 4 - 1; word++) {
        for (size_t index = 0; index < COUNT_OF(VALUES); index++) {
            Snapshot forged = forge(waiting, word, VALUES[index]);
            hr_status status = load(host, &forged);
            if (hr_is_waiting(status)) {
                Snapshot again = save(host);
                assert_memory_equal(&again, &forged, sizeof again);
                loaded++;
            } else {
                assert_in_range(status, HR_DAMAGED, HR_OTHER_RULES);
            }
        }
    }
    assert_true(loaded > 0);
    host_free(host);
}

TEST(saving_needs_room_and_a_game) {
    Host *host = host_open("tests/emit/machine.rules");
    unsigned char bytes[ROOM];
    size_t size = 1;
    assert_int_equal(hr_save(host->game, bytes, ROOM, &size), HR_NOT_NOW);
    for (size_t spare = 0; spare < 2; spare++) {
        hr_game *game = game_new(host->context->arena, host->program, spare);
        hr_start(game, 0);
        hr_use_real_dice(game, true);
        hr_do(game, host_rule(host, "bucket"), ARGUMENTS(400));
        for (int die = 0; die < HR_REPLIES; die++) {
            hr_reply(game, 1);
        }
        assert_int_equal(hr_save(game, NULL, 0, &size), HR_NO_ROOM);
        assert_int_equal(size, HR_SNAPSHOT_SIZE(host->program->pack.saved_cells, 1));
        assert_int_equal(hr_reply(game, 1), HR_NEEDS_DIE);
        assert_int_equal(hr_save(game, bytes, ROOM, &size), spare ? HR_OK : HR_NOT_NOW);
    }
    host_free(host);
}

static void assert_loads(const char *text, hr_status between_status, hr_status waiting_status) {
    Host *first = host_compile("pack p\nstate a: 0..9 = 1\nstate b: bool = no\nchoice c -> bool \"Well?\"\n"
                               "table t(k: 1..6) -> 0..9 {\n| K | V |\n| 1-2 | 1 |\n| 3-6 | 2 |\n}\n"
                               "action go { let x = t(1d6); match x { 1: a = 2; else: b = c }; b = c }");
    Host *second = host_compile(text);
    hr_start(first->game, 0);
    Snapshot between = save(first);
    hr_do(first->game, host_rule(first, "go"), NULL);
    Snapshot waiting = save(first);
    assert_int_equal(load(second, &between), between_status);
    assert_int_equal(load(second, &waiting), waiting_status);
    if (between_status == HR_OK) {
        load(second, &between);
        assert_int_equal(host_get(second, "a", 0), 1);
    }
    host_free(first);
    host_free(second);
}

TEST(fingerprints_follow_meaning_not_wording) {
    static const char FORM[] =
        "pack q \"Title\"\n## Go\n[1] action GO { let y = t(d6); match y { 0, 2..9: b = c; 1: a = %s }; b = "
        "c }\n"
        "table t(k: 1..6) -> 0..9 {\n| Key | Value |\n| 3+ | %s |\n| 1 or 2 | 1 |\n}\n"
        "choice c -> bool \"What now?\"\nstate b: bool = no\nstate a: %s = 1\nexample \"e\" { expect yes }";
    Arena *arena = arena_new();
    assert_loads(arena_format(arena, FORM, "2", "2", "0..9"), HR_OK, HR_NEEDS_ANSWER);
    assert_loads(arena_format(arena, FORM, "3", "2", "0..9"), HR_OK, HR_OTHER_RULES);
    assert_loads(arena_format(arena, FORM, "2", "3", "0..9"), HR_OK, HR_OTHER_RULES);
    assert_loads(arena_format(arena, FORM, "2", "2", "0..8"), HR_OTHER_LAYOUT, HR_OTHER_LAYOUT);
    arena_free(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(format_1_opens_and_is_written_the_same),
        cmocka_unit_test(damage_is_seen_and_changes_nothing),
        cmocka_unit_test(forgeries_load_or_are_turned_away),
        cmocka_unit_test(saving_needs_room_and_a_game),
        cmocka_unit_test(fingerprints_follow_meaning_not_wording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
