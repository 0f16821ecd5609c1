// Running a question from one turn of chance to the next, for exact odds and for sampling. A probe is the
// runtime's own machine, without undo. Each thread needs its own probe and arena.
#ifndef RUN_PROBE_H
#define RUN_PROBE_H

#include "lower/program.h"

typedef struct Probe Probe;

typedef enum {
    // The case goes on.
    PROBE_ROLL,   // `dice` and `count` (at least 1): give probe_take the result of the whole roll
    PROBE_PICK,   // `values` are the weights (not all 0) of `first` and those after it: probe_take one
    PROBE_CALL,   // of `rule`, which changes nothing but may roll: probe_continue, _alone or _return
    PROBE_REPORT, // `report` has the value `values[0]`: probe_continue
    // The case is over.
    PROBE_END,        // past the last report; or, after probe_alone, with the call's results in `values`
    PROBE_DISCARDED,  // by a `given`
    PROBE_REFUSED,    // see probe_game
    PROBE_FAULT,      // likewise; `out_of_steps` tells one kind from the rest
    PROBE_UNANSWERED, // the choice `rule` has no policy
} ProbeKind;

// It belongs to the probe, and lasts until that next runs or loads.
typedef struct {
    ProbeKind kind;
    const Dice *dice;
    int32_t count, first;
    int32_t target; // that counted dice are compared with, where it is not a constant
    const Rule *rule;
    size_t report;
    const int32_t *values;
    size_t value_count;
    bool out_of_steps;
} ProbeStop;

// The program must have LOWER_QUESTIONS. Each case begins from a new game, or if `position` is not NULL from
// the state of that game, which must be of the same model.
Probe *probe_new(Arena *arena, const Program *program, const Rule *question, const hr_game *position);

// Begins a case, with a value for each of the question's parameters. A set-up that fails is PROBE_REFUSED or
// PROBE_FAULT.
const ProbeStop *probe_start(Probe *probe, const int32_t *arguments);

// Likewise, but the generator rolls, so the only stops that go on are reports. Steps are then counted over
// the whole case.
const ProbeStop *probe_sample(Probe *probe, const int32_t *arguments, uint64_t seed);

// Of a sampled case that is out of steps: whether it kept rolling. If not, it spent them all between two
// rolls, and the probe stands at that fault.
bool probe_was_rolling(Probe *probe, const int32_t *arguments, uint64_t seed);

// A result outside 32 bits is a fault.
const ProbeStop *probe_take(Probe *probe, int64_t result);

// Goes past a report, or into a call.
const ProbeStop *probe_continue(Probe *probe);

// For hr_problem, report_problem and problem_text (run/problem.h).
const hr_game *probe_game(const Probe *probe);

// ---- Keys. The first word is the instruction. Two stops with the same key have the same future, given the
// same arguments to probe_start.

// It belongs to the probe, and lasts until the next key is made. Most words are small.
typedef struct {
    const int32_t *words;
    size_t count;
} ProbeKey;

// At a stop that goes on: the position, the call stack, the live locals, and the state that the question both
// changes and reads. A report's value is not in its key.
ProbeKey probe_key(Probe *probe);

// Goes back to a stop.
const ProbeStop *probe_load(Probe *probe, ProbeKey key);

// The same without describing it. Branching is: probe_rewind and probe_take, for each result.
void probe_rewind(Probe *probe, ProbeKey key);

// The variable that a word of a key holds, such as "points[blue]"; NULL if it has no name. It loads the key.
const char *probe_word_name(Probe *probe, ProbeKey key, size_t word);

// ---- Working out a call once. All three are for a PROBE_CALL.

// The rule, its arguments and the changing state that it can read: calls with the same key have the same
// chances, whatever was given to probe_start.
ProbeKey probe_call_key(Probe *probe);

// Runs the call with nothing after it. Keys made from here on leave out the state, which cannot change: so
// finish with them all before loading a key from outside the call. Calls within it can be run alone in turn.
const ProbeStop *probe_alone(Probe *probe);

// Passes over the call, as if it had given these results.
const ProbeStop *probe_return(Probe *probe, const int32_t *results);

// ---- Counters. In `report mean(n)`, an n that has no top, is only added to and is read nowhere else stays
// out of the keys. Its value at the report is the sum of its gains along the way, and the report's own
// `values` mean nothing. A sampled case needs none of this.

bool probe_is_counter(const Probe *probe, size_t report);

// What it has gained since the last probe_load, or with its starting value since probe_start. Nothing is
// gained within a call run alone, so do not ask there.
int64_t probe_gain(const Probe *probe, size_t report);

#endif
