/* Plays the rulesets and the example pack at random, and hashes all that a host can see of it: each status,
 * each event's text, and a snapshot after each call. It needs no C library but to print. */
#include "blockade.h"
#include "gate_of_hell.h"
#include "house_divided.h"
#include "skirmish.h"

enum { CALLS = 3000, CALLS_A_GAME = 300, MOST_ARGUMENTS = 16 };

static const hr_pack *const PACKS[] = {&blockade_pack, &gate_of_hell_pack, &house_divided_pack,
                                       &skirmish_pack};

static union {
    blockade_memory blockade;
    gate_of_hell_memory gate_of_hell;
    house_divided_memory house_divided;
    skirmish_memory skirmish;
} memory;

typedef struct {
    uint32_t hash, dice;
} Record;

/* FNV-1a */
static void mix(Record *record, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        record->hash = (record->hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    }
}

static void hear(hr_game *game, const hr_event *event, void *context) {
    Record *record = context;
    char text[500];
    const size_t length = hr_describe(game, event, text, sizeof text);
    mix(record, text, length < sizeof text ? length : sizeof text);
    mix(record, event->values, (size_t)event->value_count * sizeof *event->values);
    record->dice += event->kind == HR_EVENT_DIE;
}

/* The hash is the source of chance too, so that one difference changes all that follows. */
static int32_t any_of(Record *record, int32_t low, int32_t high) {
    const uint32_t span = (uint32_t)high - (uint32_t)low;
    mix(record, "?", 1);
    return low + (int32_t)((record->hash >> 8) % (span < 1000 ? span + 1 : 1000));
}

static hr_status act(Record *record, hr_game *game, const hr_pack *pack) {
    if (hr_is_waiting(hr_status_of(game))) {
        const hr_type *type = hr_request(game).type;
        return hr_reply(game, any_of(record, type->low, type->high));
    }
    int32_t action = 0;
    while (pack->rules[action].kind != HR_RULE_ACTION) {
        action = any_of(record, 0, pack->rule_count - 1);
    }
    int32_t arguments[MOST_ARGUMENTS] = {0};
    for (int32_t i = 0; i < pack->rules[action].parameter_count; i++) {
        const hr_range *range = &pack->parameters[pack->rules[action].parameters + i];
        arguments[i] = any_of(record, range->low, range->high);
    }
    return hr_do(game, action, arguments);
}

/* The number of dice rolled, and then the hash. */
__attribute__((visibility("default"))) uint64_t play(int32_t pack, uint64_t seed) {
    static unsigned char snapshot[sizeof memory];
    Record record = {2166136261U, 0};
    hr_game *game = NULL;
    for (uint64_t call = 0; call < CALLS; call++) {
        if (call % CALLS_A_GAME == 0) {
            game = hr_new(&memory, sizeof memory, PACKS[pack]);
            if (PACKS[pack] == &skirmish_pack) {
                skirmish_set_urban(game, true); /* or random play would never roll */
            }
            hr_listen(game, hear, &record);
            hr_start(game, seed + call);
        }
        const int32_t status = (int32_t)act(&record, game, PACKS[pack]);
        size_t size = 0;
        mix(&record, &status, sizeof status);
        if (hr_save(game, snapshot, sizeof snapshot, &size) == HR_OK) {
            mix(&record, snapshot, size);
        }
    }
    return (uint64_t)record.dice << 32 | record.hash;
}

#if __STDC_HOSTED__
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    for (int word = 1; word < count; word++) {
        for (int32_t pack = 0; pack < (int32_t)(sizeof PACKS / sizeof *PACKS); pack++) {
            printf("%llu\n", (unsigned long long)play(pack, strtoull(words[word], NULL, 10)));
        }
    }
    return EXIT_SUCCESS;
}
#endif
