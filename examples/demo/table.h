/* What the three games of the demo share: printing events, and seeing an action through. */
#ifndef DEMO_TABLE_H
#define DEMO_TABLE_H

#include "houserule.h"

/* Who is looking on, and who answers the choices. */
typedef struct {
    int32_t viewer;
    int32_t (*decide)(const hr_event *choice);
} Table;

/* Prints a heading, listens, and starts the game. */
void sit_down(Table *table, hr_game *game, const char *title, uint64_t seed);

/* Answers an action's choices until it ends. A refusal is part of play; anything else ends the demo. */
hr_status finish(const Table *table, hr_game *game, hr_status status);

void play_gate_of_hell(uint64_t seed);
void play_house_divided(uint64_t seed);
void play_skirmish(uint64_t seed);

#endif
