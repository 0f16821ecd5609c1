/* What page.js calls: one game of Blockade Runner, as the runner sees it. Text goes out as pointers to UTF-8.
 */
#include "blockade.h"

#define EXPORT __attribute__((visibility("default")))

/* page.js supplies these. */
void show_message(const char *case_number, const char *text);
void show_roll(const char *case_number, const char *dice, int32_t total);

enum { PLAYER = BLOCKADE_SIDE_RUNNER };

static blockade_memory memory;
static hr_game *game;

static const char *describe(const hr_event *event) {
    static char text[200];
    hr_describe(game, event, text, sizeof text);
    return text;
}

static void tell_page(hr_game *heard, const hr_event *event, void *context) {
    (void)heard;
    (void)context;
    if (!hr_reaches(event, PLAYER)) {
        return;
    }
    if (event->kind == HR_EVENT_ROLL) {
        show_roll(event->rule->case_number, describe(event), event->values[0]);
    } else if (event->kind == HR_EVENT_MESSAGE || event->kind == HR_EVENT_REFUSED) {
        show_message(event->rule->case_number, describe(event));
    }
}

EXPORT void start(uint64_t seed, int32_t bales, bool full_moon) {
    game = blockade_new(&memory);
    blockade_set_bales(game, bales);
    blockade_set_full_moon(game, full_moon);
    hr_listen(game, tell_page, NULL);
    hr_start(game, seed);
}

EXPORT void sail(int32_t zone) {
    blockade_do_sail(game, zone);
}

EXPORT void look_out(void) {
    blockade_do_look_out(game);
}

/* NULL unless the game waits for an answer. */
EXPORT const char *question(void) {
    const hr_event request = hr_request(game);
    return hr_status_of(game) == HR_NEEDS_ANSWER ? describe(&request) : NULL;
}

EXPORT void answer(bool yes) {
    hr_reply(game, yes);
}

/* The coal for one link; 0 if there is none that a ship with this cargo may take. */
EXPORT int32_t passage(int32_t from, int32_t to, int32_t bales) {
    int32_t coal = 0;
    return blockade_step_passage(game, from, to, bales, &coal) == HR_OK ? coal : 0;
}

EXPORT const char *zone_label(int32_t zone) {
    return blockade_label_coast(zone);
}

EXPORT int32_t watch(int32_t zone) {
    return blockade_table_watch(zone);
}

/* Negative while it is hidden. */
EXPORT int32_t patrolled(int32_t zone) {
    return blockade_get_patrolled(game, PLAYER, zone);
}

EXPORT int32_t ship(void) {
    return blockade_get_ship(game, PLAYER);
}

EXPORT int32_t cargo(void) {
    return blockade_get_cargo(game, PLAYER);
}

EXPORT int32_t coal(void) {
    return blockade_get_coal(game, PLAYER);
}

EXPORT bool at_sea(void) {
    return blockade_get_fate(game, PLAYER) == BLOCKADE_FATE_AT_SEA;
}

EXPORT const char *fate(void) {
    return blockade_label_fate(blockade_get_fate(game, PLAYER));
}
