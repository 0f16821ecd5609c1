/* Random play of any pack, written down event for event. It needs only the runtime, so the same code plays a
 * pack in process and compiled from PACK.c. */
#ifndef SUPPORT_PLAYOUT_H
#define SUPPORT_PLAYOUT_H

#include <stdio.h>

#include "houserule.h"

/* Plays `games` seeded games of `actions` tries each, some with real dice. If `moving`, a waiting game often
 * goes on in other memory, by way of a snapshot, which must make no difference. A line that starts with
 * "BROKEN" tells of a promise that the runtime did not keep. */
void play_out(const hr_pack *pack, int games, int actions, bool moving, FILE *out);

#endif
