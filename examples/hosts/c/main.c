/* Blockade Runner in a terminal, as the runner sees it.
 *
 *     blockade FILE [SEED]
 *
 * Without a seed you roll real dice for the ship, and the program rolls the navy's in secret. End the input
 * at any prompt to keep the game in FILE, and the next run takes it up there. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "blockade.h"

enum { PLAYER = BLOCKADE_SIDE_RUNNER };

static void print_event(hr_game *game, const hr_event *event, void *context) {
    char text[200];
    (void)context;
    hr_describe(game, event, text, sizeof text);
    if (hr_reaches(event, PLAYER) && event->kind == HR_EVENT_ROLL) {
        printf("[%s] %s rolls %d.\n", event->rule->case_number, text, (int)event->values[0]);
    } else if (hr_reaches(event, PLAYER) &&
               (event->kind == HR_EVENT_MESSAGE || event->kind == HR_EVENT_REFUSED)) {
        puts(text);
    }
}

/* False at the end of the input. */
static bool read_number(int32_t *number) {
    char line[100];
    for (char *end = line; fflush(stdout) == 0 && fgets(line, sizeof line, stdin);) {
        const long typed = strtol(line, &end, 10);
        if (end != line && typed >= 0 && typed < 100) {
            *number = (int32_t)typed;
            return true;
        }
        puts("Type one of the numbers.");
    }
    return false;
}

/* The game waits for a die or an answer. One that will not do leaves it waiting. */
static bool reply(hr_game *game) {
    const hr_event request = hr_request(game);
    int32_t value = HR_ROLL_FOR_ME;
    if (hr_reaches(&request, PLAYER)) {
        char text[200];
        hr_describe(game, &request, text, sizeof text);
        printf(request.kind == HR_EVENT_DIE ? "Roll %s.\n" : "%s (1 yes, 0 no)\n", text);
        if (!read_number(&value)) {
            return false;
        }
    }
    hr_reply(game, value);
    return true;
}

/* Lists the passages from here, and marks the one that starts the cheapest way home. */
static bool give_order(hr_game *game) {
    const int32_t ship = blockade_get_ship(game, PLAYER);
    const int32_t cargo = blockade_get_cargo(game, PLAYER);
    hr_leg legs[BLOCKADE_COUNT_OF_COAST];
    hr_way home = {legs, BLOCKADE_COUNT_OF_COAST, 0, 0};
    const bool has_way = blockade_route_passage(game, ship, BLOCKADE_COAST_PORT, cargo, &home) == HR_OK;

    printf("\n%s, with %d bales and %d coal.\n  0 Look out\n", blockade_label_coast(ship), (int)cargo,
           (int)blockade_get_coal(game, PLAYER));
    for (int32_t zone = 0, coal = 0; zone < BLOCKADE_COUNT_OF_COAST; zone++) {
        if (blockade_step_passage(game, ship, zone, cargo, &coal) == HR_OK) {
            const int32_t patrolled = blockade_get_patrolled(game, PLAYER, zone); /* HR_NEVER while hidden */
            printf("  %d %s, %d coal%s%s\n", (int)zone + 1, blockade_label_coast(zone), (int)coal,
                   patrolled == true ? ", patrolled" : "",
                   has_way && zone == legs[0].zone ? ", for home" : "");
        }
    }
    int32_t order = 0;
    if (!read_number(&order)) {
        return false;
    }
    if ((order == 0 ? blockade_do_look_out(game) : blockade_do_sail(game, order - 1)) == HR_INVALID) {
        puts("There is no such place.");
    }
    return true;
}

static bool save(const hr_game *game, const char *path) {
    unsigned char bytes[BLOCKADE_SNAPSHOT_SIZE];
    size_t size = 0;
    FILE *file = hr_save(game, bytes, sizeof bytes, &size) == HR_OK ? fopen(path, "wb") : NULL;
    const bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

static hr_status load_or_start(hr_game *game, const char *path, uint64_t seed) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        blockade_set_bales(game, 6);
        return hr_start(game, seed);
    }
    unsigned char bytes[BLOCKADE_SNAPSHOT_SIZE];
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return hr_load(game, bytes, size);
}

int main(int count, char **words) {
    static blockade_memory memory;
    hr_game *game = blockade_new(&memory);
    if (count != 2 && count != 3) {
        fputs("Usage: blockade FILE [SEED]\n", stderr);
        return EXIT_FAILURE;
    }
    const char *path = words[1];
    const hr_status status =
        load_or_start(game, path, count == 3 ? strtoull(words[2], NULL, 10) : (uint64_t)time(NULL));
    if (status != HR_OK && !hr_is_waiting(status)) {
        fprintf(stderr, "%s is not a saved game of these rules.\n", path);
        return EXIT_FAILURE;
    }
    hr_use_real_dice(game, count == 2);
    hr_listen(game, print_event, NULL);

    while (blockade_get_fate(game, PLAYER) == BLOCKADE_FATE_AT_SEA) {
        if (!(hr_is_waiting(hr_status_of(game)) ? reply(game) : give_order(game))) {
            const bool saved = save(game, path);
            printf(saved ? "The game is kept in %s.\n" : "Cannot write %s.\n", path);
            return saved ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }
    remove(path);
    return EXIT_SUCCESS;
}
