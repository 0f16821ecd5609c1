/* A Gate of Hell: a starting position, a route, choices, and a snapshot taken in mid-action. */
#include <stdio.h>

#include "gate_of_hell.h"
#include "table.h"

static int32_t decide(const hr_event *choice) {
    if (choice->rule_number == gate_of_hell_choice_david_offer) {
        return GATE_OF_HELL_DAVID_OFFER_BUY;
    }
    return false; /* the attack fails */
}

static void ship_reinforcements(const Table *table, hr_game *game) {
    hr_leg legs[GATE_OF_HELL_COUNT_OF_ZONE];
    hr_way way = {legs, GATE_OF_HELL_COUNT_OF_ZONE, 0, 0};
    finish(table, game, gate_of_hell_do_reinforce(game, 12, 0));
    finish(table, game,
           gate_of_hell_route_transport(game, GATE_OF_HELL_ZONE_PORT_ROYAL, GATE_OF_HELL_ZONE_BATTLEFIELD, 12,
                                        false, &way));
    for (size_t leg = 0; leg < way.count; leg++) {
        printf("    12 units reach %s for %d MSP.\n", gate_of_hell_label_zone(legs[leg].zone),
               (int)legs[leg].total);
    }
    finish(
        table, game,
        gate_of_hell_do_ship(game, GATE_OF_HELL_ZONE_PORT_ROYAL, GATE_OF_HELL_ZONE_BATTLEFIELD, 12, false));
}

/* The players break off at the question, and take the game up again from its bytes. */
static void attack_over_two_evenings(const Table *table, hr_game *game) {
    unsigned char snapshot[GATE_OF_HELL_SNAPSHOT_SIZE];
    size_t size = 0;
    hr_status status = gate_of_hell_do_david_attack(game);
    if (hr_is_waiting(status) && hr_save(game, snapshot, sizeof snapshot, &size) == HR_OK) {
        printf("    (saved in %u bytes, and loaded again)\n", (unsigned)size);
        status = hr_load(game, snapshot, size);
    }
    finish(table, game, status);
}

void play_gate_of_hell(uint64_t seed) {
    static gate_of_hell_memory memory;
    hr_game *game = gate_of_hell_new(&memory);
    Table table = {HR_REFEREE, decide};
    gate_of_hell_set_turn(game, GATE_OF_HELL_TURN_SEPTEMBER_I);
    sit_down(&table, game, "A Gate of Hell", seed);

    for (int round = 0; round < 3; round++) {
        finish(&table, game, gate_of_hell_do_next(game));
        printf("  %s\n", gate_of_hell_label_turn(gate_of_hell_get_turn(game, HR_EVERYONE)));
        finish(&table, game, gate_of_hell_do_next(game));
        if (round < 2) {
            ship_reinforcements(&table, game);
        }
        finish(&table, game, gate_of_hell_do_next(game));
        if (gate_of_hell_get_david(game, HR_EVERYONE) == GATE_OF_HELL_DAVID_AFLOAT) {
            attack_over_two_evenings(&table, game);
        }
        finish(&table, game, gate_of_hell_do_next(game));
    }
    printf("  The Union has %d MSP, and the David is %s.\n",
           (int)gate_of_hell_get_msp(game, HR_EVERYONE, GATE_OF_HELL_SIDE_UNION),
           gate_of_hell_label_david(gate_of_hell_get_david(game, HR_EVERYONE)));
}
