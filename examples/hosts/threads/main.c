/* Thousands of games of two packs at once. Packs are constant and games share nothing, so there is no lock,
 * and the totals are the same on any number of threads: `tournament [THREADS]`. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "blockade.h"
#include "gate_of_hell.h"

enum { GAMES = 6000, MOST_THREADS = 64 };

typedef struct {
    pthread_t thread;
    unsigned first_seed, stride;
    unsigned ships_home, davids_afloat;
} Table;

/* Answers each choice of an action alike. */
static hr_status finish(hr_game *game, hr_status status, int32_t answer) {
    while (status == HR_NEEDS_ANSWER) {
        status = hr_reply(game, answer);
    }
    return status;
}

static bool gets_home_by_the_cape(uint64_t seed) {
    static const blockade_enum_coast course[] = {BLOCKADE_COAST_STREAM, BLOCKADE_COAST_CAPE,
                                                 BLOCKADE_COAST_PORT};
    blockade_memory memory;
    hr_game *game = blockade_new(&memory);
    hr_status status = hr_start(game, seed);
    for (size_t leg = 0; status == HR_OK && leg < sizeof course / sizeof *course; leg++) {
        status = finish(game, blockade_do_sail(game, course[leg]), false);
    }
    return blockade_get_fate(game, HR_REFEREE) == BLOCKADE_FATE_LANDED;
}

static bool keeps_the_david_afloat(uint64_t seed) {
    gate_of_hell_memory memory;
    hr_game *game = gate_of_hell_new(&memory);
    gate_of_hell_set_turn(game, GATE_OF_HELL_TURN_SEPTEMBER_I);
    hr_start(game, seed);
    finish(game, gate_of_hell_do_next_turn(game), GATE_OF_HELL_DAVID_OFFER_BUY);
    return gate_of_hell_get_david(game, HR_REFEREE) == GATE_OF_HELL_DAVID_AFLOAT;
}

static void *play(void *argument) {
    Table *table = argument;
    for (unsigned seed = table->first_seed; seed < GAMES; seed += table->stride) {
        table->ships_home += gets_home_by_the_cape(seed);
        table->davids_afloat += keeps_the_david_afloat(seed);
    }
    return NULL;
}

int main(int count, char **words) {
    const long threads = count > 1 ? strtol(words[1], NULL, 10) : 4;
    if (threads < 1 || threads > MOST_THREADS) {
        fprintf(stderr, "Usage: tournament [1 to %d]\n", MOST_THREADS);
        return EXIT_FAILURE;
    }
    Table tables[MOST_THREADS];
    for (unsigned i = 0; i < threads; i++) {
        tables[i] = (Table){.first_seed = i, .stride = (unsigned)threads};
        if (pthread_create(&tables[i].thread, NULL, play, &tables[i]) != 0) {
            fputs("Cannot start a thread.\n", stderr);
            exit(EXIT_FAILURE);
        }
    }
    unsigned ships_home = 0;
    unsigned davids_afloat = 0;
    for (unsigned i = 0; i < threads; i++) {
        pthread_join(tables[i].thread, NULL);
        ships_home += tables[i].ships_home;
        davids_afloat += tables[i].davids_afloat;
    }
    printf("Blockade Runner: %u of %d ships get home by the Cape.\n", ships_home, GAMES);
    printf("A Gate of Hell: %u of %d games have the David afloat after a turn.\n", davids_afloat, GAMES);
    return EXIT_SUCCESS;
}
