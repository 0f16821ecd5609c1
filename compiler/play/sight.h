// Telling each side of the hidden values that it can see: when they change, and when they come into sight.
#ifndef PLAY_SIGHT_H
#define PLAY_SIGHT_H

#include "play/audience.h"

typedef struct Sight Sight;

Sight *sight_new(Arena *arena, const Program *program);

// Takes what each side sees now as known to it.
void sight_begin(Sight *sight, hr_game *game);

// A `change` line for the cell, without an audience.
Told cell_line(Arena *arena, const Program *program, size_t cell, int32_t value);

// Tells the value of a cell to the referee, and to those of `among` that can see it.
void sight_tell_change(Sight *sight, Arena *scratch, hr_game *game, size_t cell, Sides among,
                       GameEntry *entry);

// Tells a cell that the referee has corrected to any side that sees it and is not among the entry's
// witnesses.
void sight_tell_correction(Sight *sight, Arena *scratch, hr_game *game, size_t cell, GameEntry *entry);

// Notes a change, which may have brought other values into sight.
void sight_note_change(Sight *sight, const Rule *state);

// Tells the entry's witnesses what the changes that were noted have brought into their sight.
void sight_tell_revealed(Sight *sight, Arena *scratch, hr_game *game, GameEntry *entry);

#endif
