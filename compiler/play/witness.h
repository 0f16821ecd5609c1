// Hearing an action, and settling who may be told each line of it.
//
// The runtime gives every event an audience. Narration shows more than events do: the row of a table, a
// modifier, a trigger that fired. So once an action has used something that a side can't see, that side is
// told only of dice, messages and the state that it can see.
#ifndef PLAY_WITNESS_H
#define PLAY_WITNESS_H

#include "play/sight.h"
#include "run/narrator.h"

typedef struct {
    Told told;
    int32_t audience;
    Sides among;
} Heard;

// What an audience has been told of an action, which must not hang on what others have.
typedef struct {
    size_t lines;
    uint32_t workings[32]; // checksums of the latest lookups and routes since it last saw a roll
    size_t working_count;
} Hearing;

typedef struct {
    int32_t value; // as last written
    bool written;
    Sides writers; // of hidden state: those that saw the rule that wrote it run
} CellNote;

typedef struct {
    const Program *program;
    Arena *arena; // lasts for the game
    Sight *sight;
    bool tells_all;   // every step and lookup, and not just those that a player would follow
    int32_t drawn;    // the last face or pick
    bool marks_given; // dice and picks that do not come from the generator are told as such
    bool was_given;   // a face of the roll under way, or the pick

    // Of the action
    Narrator narrator;
    bool begun;
    Sides informed;    // those that can see all that it has used
    Sides involved;    // those that have seen it roll
    Hearing *hearings; // by audience
    CellNote *cells;
    IndexList written, hidden; // cells; the second are those with `writers`

    // Of the entry
    Arena *scratch;
    LIST(Heard) heard;
} Witness;

// The program must have LOWER_TRACES and LOWER_READS. Give the witness to hr_listen with witness_hear.
Witness *witness_new(Arena *arena, const Program *program);
hr_listener witness_hear;

void witness_begin_action(Witness *witness);
void witness_begin_entry(Witness *witness, Arena *scratch);

// Adds what was heard to an entry whose ending is known.
void witness_tell(Witness *witness, hr_game *game, GameEntry *entry);

// Whether a side can see all that the action has used so far.
bool witness_informs(const Witness *witness, int32_t side);

#endif
