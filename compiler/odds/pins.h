// Holding questions to the answers that their authors pinned.
#ifndef ODDS_PINS_H
#define ODDS_PINS_H

#include "odds/odds.h"

typedef struct {
    const Rule *question;
    const Report *report;
    bool passed;
} PinResult;
typedef LIST(PinResult) PinResults;

// Whether check_pins would have anything to do.
bool has_pins(const Model *model);

// One result for each pinned report of the program's own packs. Each failure is an error in the model's
// context, in whose arena the list lives. Of the request, the budget and the watcher count; it may be NULL.
// The program must have LOWER_QUESTIONS.
PinResults check_pins(const Program *program, const OddsRequest *request);

#endif
