// Which state a rule can read and write, with all that it runs.
#ifndef LOWER_USAGE_H
#define LOWER_USAGE_H

#include "lower/program.h"

// Each counts places in the source.
typedef struct {
    const Rule *state;  // or else
    const Local *local; // one of the rule's own
    size_t mentions;    // of any sort
    size_t overwrites;  // as the target of a plain `=`, which does not read it
    size_t changes;     // as the target of anything
    size_t additions;   // those mentions that only serve to add to it
    bool may_fall;      // by an addition
} Use;
typedef LIST(Use *) UseList;

// Choices are taken to follow the policies of `question`, which may be NULL.
UseList state_used(Arena *arena, const Rule *rule, const Rule *question);

// The e of `n = n + e` or `n = e + n`, for an n without indexes; otherwise NULL.
const Expr *amount_added(const Expr *target, const Expr *value);

// Whether it is only added to, by amounts that can never take it out of its range.
bool only_counts(const Use *use);

// Adds the question's counters to the program. Those that are locals still need their cells. A local that is
// never read at all has the number of reports for its `report`.
void find_counters(Arena *arena, Program *program, const Rule *question);

#endif
