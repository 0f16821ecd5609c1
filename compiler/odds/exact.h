// One exact answer.
#ifndef ODDS_EXACT_H
#define ODDS_EXACT_H

#include "odds/explore.h"

// Fills in an answer whose reports have their names and kinds. False if the meter stopped or there is a
// setback.
bool exact_answer(Arena *arena, Explorer *explorer, const Rule *question, const int32_t *arguments,
                  OddsAnswer *answer);

#endif
