/* A House Divided: costs in fractions that follow the state, and a real die. */
#include <stdio.h>

#include "house_divided.h"
#include "table.h"

static void enter_phase(const Table *table, hr_game *game, house_divided_enum_phase phase) {
    do {
        finish(table, game, house_divided_do_next(game));
    } while (house_divided_get_phase(game, HR_EVERYONE) != phase);
}

static void show_rail_journey(hr_game *game) {
    int32_t marches = 0;
    if (house_divided_cost_march_cost(game, HOUSE_DIVIDED_BOX_BALTIMORE, HOUSE_DIVIDED_BOX_MANASSAS,
                                      HOUSE_DIVIDED_PIECE_UNION_FOOT_1, &marches) == HR_OK) {
        printf("    Union infantry needs %g of a march from Baltimore to Manassas.\n",
               (double)marches / HOUSE_DIVIDED_COST_MARCH_COST_SCALE);
    }
}

static void raid_the_railway(const Table *table, hr_game *game) {
    finish(table, game, house_divided_do_march(game, HOUSE_DIVIDED_BOX_GORDONSVILLE));
    finish(table, game,
           house_divided_do_move(game, HOUSE_DIVIDED_PIECE_REBEL_HORSE, HOUSE_DIVIDED_BOX_MANASSAS));
    finish(table, game,
           house_divided_do_move(game, HOUSE_DIVIDED_PIECE_REBEL_HORSE, HOUSE_DIVIDED_BOX_WASHINGTON));
    finish(table, game, house_divided_do_march(game, HOUSE_DIVIDED_BOX_WASHINGTON));
    finish(table, game,
           house_divided_do_break_rail(game, HOUSE_DIVIDED_PIECE_REBEL_HORSE,
                                       HOUSE_DIVIDED_BOX_LINK_WASHINGTON_MANASSAS));
}

void play_house_divided(uint64_t seed) {
    static house_divided_memory memory;
    hr_game *game = house_divided_new(&memory);
    Table table = {HR_REFEREE, NULL};
    sit_down(&table, game, "A House Divided", seed);

    printf("  Turn 1\n");
    enter_phase(&table, game, HOUSE_DIVIDED_PHASE_CONFEDERATE_START);
    show_rail_journey(game);
    /* The Confederate rolls for marches on the table, and gets a 4. */
    hr_use_real_dice(game, true);
    if (house_divided_do_next(game) == HR_NEEDS_DIE) {
        finish(&table, game, hr_reply(game, 4));
    }
    hr_use_real_dice(game, false);
    raid_the_railway(&table, game);
    show_rail_journey(game);

    for (int turn = 2; turn <= 3; turn++) {
        enter_phase(&table, game, HOUSE_DIVIDED_PHASE_UNION_START);
        printf("  Turn %d\n", (int)house_divided_get_turn(game, HR_EVERYONE));
        enter_phase(&table, game, HOUSE_DIVIDED_PHASE_UNION_MOVEMENT);
        finish(&table, game, house_divided_do_repair_rail(game, HOUSE_DIVIDED_BOX_LINK_WASHINGTON_MANASSAS));
        show_rail_journey(game);
    }
}
