// Any bytes as a snapshot. The first byte chooses the pack, and the second how far they are helped: not at
// all, with a true checksum, or as a recipe for a forgery that has all but its values right.
#include <string.h>
#include <zlib.h>

#include "fuzz/fuzz.h"
#include "run/game.h"

enum { AS_IT_IS, WITH_CHECKSUM, FORGED, WAYS };

// The words of docs/snapshots.md.
enum { WORD_GENERATOR = 6, WORD_WAITING = 9, WORD_ACTION, WORD_ARGUMENT_COUNT, WORD_REPLY_COUNT, WORD_STATE };

static const char *const PACKS[] = {"tests/fixtures/snapshot_1.rules",
                                    "tests/fuzz/ambush.rules",
                                    "tests/emit/machine.rules",
                                    "tests/emit/tables.rules",
                                    "rulesets/gate_of_hell/variant.rules",
                                    "rulesets/house_divided/optional.rules"};

// Mostly small, as the values of a game are.
static int32_t take_value(Input *input) {
    int32_t first = take_byte(input);
    if (first < 255) {
        return first < 240 ? first % 80 : 239 - first;
    }
    uint32_t word = 0;
    for (int byte = 0; byte < 4; byte++) {
        word = word << 8 | take_byte(input);
    }
    return (int32_t)word;
}

static void put_word(Buffer *snapshot, size_t index, int32_t word) {
    buffer_repeat(snapshot, 0, 4 * index + 4 > snapshot->length ? 4 * index + 4 - snapshot->length : 0);
    for (size_t byte = 0; byte < 4; byte++) {
        snapshot->bytes[4 * index + byte] = (char)((uint32_t)word >> 8 * byte);
    }
}

// Empty if the game has more replies than it can remember.
static Buffer save(Arena *arena, const hr_game *game) {
    Buffer snapshot = {.arena = arena};
    hr_save(game, NULL, 0, &snapshot.length);
    snapshot.bytes = arena_alloc(arena, snapshot.length, 1);
    snapshot.capacity = snapshot.length;
    PROMISE(!snapshot.length || hr_save(game, snapshot.bytes, snapshot.length, &snapshot.length) == HR_OK);
    return snapshot;
}

static bool are_same(Buffer left, Buffer right) {
    return left.length == right.length && memcmp(left.bytes, right.bytes, left.length) == 0;
}

static void forge(const hr_pack *pack, Buffer *snapshot, Input *recipe) {
    int32_t waiting = take_byte(recipe) % 3;
    int32_t action = take_byte(recipe) % pack->rule_count;
    int32_t arguments = waiting ? pack->rules[action].parameter_count : 0;
    int32_t replies = waiting ? take_byte(recipe) % 32 : 0;
    put_word(snapshot, WORD_GENERATOR, take_value(recipe));
    put_word(snapshot, WORD_WAITING, waiting);
    put_word(snapshot, WORD_ACTION, action);
    put_word(snapshot, WORD_ARGUMENT_COUNT, arguments);
    put_word(snapshot, WORD_REPLY_COUNT, replies);
    size_t words = WORD_STATE + (size_t)pack->saved_cells;
    for (int32_t left = arguments + replies; left > 0; left--) {
        put_word(snapshot, words++, take_value(recipe));
    }
    put_word(snapshot, words, 0);
    for (int changes = take_byte(recipe) % 16; changes > 0; changes--) {
        size_t index = take_byte(recipe);
        index += (size_t)256 * take_byte(recipe);
        put_word(snapshot, index % words, take_value(recipe));
    }
}

static void describe(hr_game *game, const hr_event *event, void *context) {
    char text[40];
    (void)context;
    hr_describe(game, event, text, sizeof text);
}

// Whatever was let in must be a game that can be played, and saved and loaded at every stop.
static void play_on(Arena *arena, const Program *program, hr_game *game, Input moves) {
    const hr_pack *pack = &program->pack;
    hr_game *other = game_new(arena, program, 0);
    int32_t *arguments = NEW_ARRAY(arena, int32_t, LIMIT_PARAMETERS);
    hr_listen(game, describe, NULL);
    for (int turn = 0; turn < 8; turn++) {
        Buffer snapshot = save(arena, game);
        PROMISE(!snapshot.length || hr_load(other, snapshot.bytes, snapshot.length) == hr_status_of(game));
        PROMISE(!snapshot.length || are_same(save(arena, other), snapshot));
        if (hr_is_waiting(hr_status_of(game))) {
            hr_event request = hr_request(game);
            describe(game, &request, NULL);
            hr_reply(game, take_value(&moves));
        } else if (moves.length) {
            int32_t rule = take_byte(&moves) % pack->rule_count;
            for (int32_t index = 0; index < pack->rules[rule].parameter_count; index++) {
                arguments[index] = take_value(&moves);
            }
            hr_do(game, rule, arguments);
        } else {
            return;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const Program *programs[COUNT_OF(PACKS)];
    Input input = {(const char *)bytes, length};
    size_t chosen = take_byte(&input) % COUNT_OF(PACKS);
    if (!programs[chosen]) {
        Context *context = context_new();
        programs[chosen] = lower_model(context->arena, checkout_pack(context, PACKS[chosen]), 0);
    }
    const Program *program = programs[chosen];
    Arena *arena = arena_new();
    hr_game *game = game_new(arena, program, 0);
    PROMISE(hr_start(game, 1) == HR_OK);
    Buffer before = save(arena, game);
    Buffer snapshot = {.arena = arena};
    int way = take_byte(&input) % WAYS;
    buffer_bytes(&snapshot, way == FORGED ? before.bytes : input.bytes,
                 way == FORGED ? before.length : input.length);
    if (way == FORGED) {
        forge(&program->pack, &snapshot, &input);
    }
    if (way != AS_IT_IS && snapshot.length >= 4) {
        size_t last = snapshot.length / 4 - 1;
        put_word(&snapshot, last, (int32_t)crc32_z(0, (const Bytef *)snapshot.bytes, 4 * last));
    }
    Input exact = exact_copy(arena, (Input){snapshot.bytes, snapshot.length});
    hr_status status = hr_load(game, exact.bytes, exact.length);
    if (status == HR_OK || hr_is_waiting(status)) {
        PROMISE(hr_status_of(game) == status);
        play_on(arena, program, game, input);
    } else if (hr_status_of(game) == HR_NOT_NOW) {
        PROMISE(status == HR_DAMAGED && hr_start(game, 1) == HR_OK);
    }
    PROMISE(status == HR_OK || hr_is_waiting(status) || are_same(save(arena, game), before));
    arena_free(arena);
    return 0;
}
