// Checking a saved game and telling it again.
#ifndef PLAY_REPLAY_H
#define PLAY_REPLAY_H

#include "lower/program.h"
#include "play/file/position.h"
#include "play/remark.h"

// What can be known of a game before its rules are found.
typedef struct {
    bool started;
    Heading heading; // the last
    TextList sides;  // of all its rules
} GameSurvey;

// It stops at any damage, which replay_game meets again.
GameSurvey survey_game(Arena *arena, const char *bytes, size_t length);

typedef struct {
    EntryReader reader;                  // may hold damage, and what comes before that has been told
    size_t played_again, taken_on_trust; // actions and corrections
    const char *waiting;                 // the action that has not ended, or NULL
} Replay;

// Tells the game as it was recorded. The parts of it that were played under the rules of `program`, which has
// REFEREE_EXTRAS and may be NULL, are played again and must come out the same.
Replay replay_game(Arena *arena, const char *bytes, size_t length, const Program *program, const char *viewer,
                   Listener listener);

#endif
