// The chances of rolls, picks and calls, each worked out once. A call changes nothing, so it is a small
// question of its own, and to its caller no more than a die with strange faces.
#include <string.h>

#include "odds/explore.h"

enum { ROLL_OF_DICE, ROLL_OF_PICK, ROLL_CERTAIN };
enum { FAIR_TRIAL_CALLS = 16, FAIR_TRIAL_STATES = 20000 };

// The slot is NULL while the key is new. It moves when the book next grows.
static Chance **look_up(Meter *meter, ChanceBook *book, TaggedKey key) {
    uint32_t number = keys_add(meter, &book->keys, key);
    if (number == book->chances.count) {
        APPEND(meter, book->chances, NULL);
    }
    return &book->chances.items[number];
}

static Chance *new_chance(Explorer *explorer) {
    Chance *chance = NEW(explorer->arena, Chance);
    mpz_init(chance->fork.total);
    return chance;
}

static void finish_chance(Meter *meter, Chance *chance) {
    distribution_reduce(meter, &chance->fork.ways);
    distribution_total(chance->fork.total, &chance->fork.ways);
    size_t bytes = sizeof *chance + whole_bytes(mpz_size(chance->fork.total));
    EACH (way, chance->fork.ways) {
        bytes += whole_bytes(mpz_size(way->weight));
    }
    meter_charge(meter, bytes);
}

void chance_book_free(Meter *meter, ChanceBook *book) {
    EACH (chance, book->chances) {
        if (*chance) {
            distribution_free(meter, &(*chance)->fork.ways);
            mpz_clear((*chance)->fork.total);
            RELEASE(meter, (*chance)->results);
        }
    }
    RELEASE(meter, book->chances);
    keys_free(meter, &book->keys);
}

Chance *certain_chance(Explorer *explorer) {
    Chance *chance = new_chance(explorer);
    *look_up(explorer->meter, &explorer->rolls, (TaggedKey){.tag = ROLL_CERTAIN}) = chance;
    mpz_set_ui(distribution_append(explorer->meter, &chance->fork.ways, 0), 1);
    chance->runs_through = true;
    finish_chance(explorer->meter, chance);
    return chance;
}

static const Chance *roll_chance(Explorer *explorer, const ProbeStop *stop) {
    int32_t words[4] = {stop->count, stop->target};
    uintptr_t address = (uintptr_t)stop->dice;
    memcpy(words + 2, &address, sizeof address);
    Chance **slot =
        look_up(explorer->meter, &explorer->rolls, (TaggedKey){ROLL_OF_DICE, words, COUNT_OF(words)});
    if (!*slot) {
        Chance *chance = *slot = new_chance(explorer);
        size_t bytes_before = explorer->meter->bytes;
        double seconds_before = meter_elapsed(explorer->meter);
        chance->fork.ways = dice_distribution(explorer->meter, stop->dice, stop->count, stop->target);
        finish_chance(explorer->meter, chance);
        bool is_to_blame = explorer->meter->state == METER_OUT_OF_TIME
                               ? seconds_before < explorer->meter->seconds / 2
                               : bytes_before < explorer->meter->most_bytes / 2;
        if (explorer->meter->state != METER_RUNNING && is_to_blame) {
            explorer->setback.roll = arena_format(explorer->arena, "a roll of %d dice with %d faces each",
                                                  stop->count, stop->dice->face_count);
        }
    }
    return *slot;
}

static const Chance *pick_chance(Explorer *explorer, const ProbeStop *stop) {
    Meter *meter = explorer->meter;
    LIST(int32_t) words = {0};
    RESERVE(meter, words, stop->value_count + 1);
    words.items[0] = stop->first;
    memcpy(words.items + 1, stop->values, stop->value_count * sizeof *stop->values);
    Chance **slot =
        look_up(meter, &explorer->rolls, (TaggedKey){ROLL_OF_PICK, words.items, stop->value_count + 1});
    RELEASE(meter, words);
    if (!*slot) {
        Chance *chance = *slot = new_chance(explorer);
        for (size_t i = 0; i < stop->value_count; i++) {
            if (stop->values[i] > 0) {
                mpz_set_si(distribution_append(meter, &chance->fork.ways, stop->first + (int64_t)i),
                           stop->values[i]);
            }
        }
        finish_chance(meter, chance);
    }
    meter_work(meter, stop->value_count);
    return *slot;
}

static void note_while(void *found, Statement *statement) {
    *(bool *)found |= statement->kind == STATEMENT_WHILE;
}

// A fight to the end from many different strengths passes through the same states again and again. Those are
// shared only if it runs as part of its caller.
static void judge_calls(CallRecord *record, const Rule *rule) {
    if (!record->judged && record->solved >= FAIR_TRIAL_CALLS && record->states >= FAIR_TRIAL_STATES) {
        record->judged = true;
        if (record->calls < 2 * record->solved) {
            visit_rule(&(Visitor){.statement = note_while, .data = &record->given_up}, rule);
        }
    }
}

static TaggedKey call_key(Explorer *explorer) {
    ProbeKey key = probe_call_key(explorer->probe);
    meter_work(explorer->meter, key.count);
    return (TaggedKey){0, key.words, key.count};
}

bool call_runs_through(Explorer *explorer, const ProbeStop *stop) {
    if (explorer->records[stop->rule->index].given_up) {
        return true;
    }
    uint32_t number = keys_find(explorer->meter, &explorer->calls.keys, call_key(explorer));
    const Chance *chance = number == NO_KEY ? NULL : explorer->calls.chances.items[number];
    return chance && chance->runs_through;
}

static void gather_results(Meter *meter, Chance *chance, Exploration *call) {
    for (uint32_t state = STATE_ENDLESS; state < call->graph.states.count; state++) {
        if (call->graph.states.items[state].fork || mpz_sgn(flow_at(&call->flow, state, 0)) == 0) {
            continue;
        }
        TaggedKey key = keys_read(meter, &call->states, state);
        int64_t value = key.tag == TAG_ENDING ? -key.words[0] : (int64_t)chance->results.count;
        for (size_t i = 0; key.tag == TAG_FINISHED && i < key.count; i++) {
            APPEND(meter, chance->results, key.words[i]);
        }
        mpz_swap(distribution_append(meter, &chance->fork.ways, value), flow_at(&call->flow, state, 0));
    }
}

static const Chance *call_chance(Explorer *explorer, const ProbeStop *stop) {
    Meter *meter = explorer->meter;
    const Rule *rule = stop->rule;
    CallRecord *record = &explorer->records[rule->index];
    if (record->given_up) {
        return explorer->certain;
    }
    record->calls++;
    Chance **slot = look_up(meter, &explorer->calls, call_key(explorer));
    if (*slot) {
        return *slot;
    }
    Chance *chance = *slot = new_chance(explorer);
    Exploration call = {0};
    if (explore(explorer, &call, probe_alone(explorer->probe))) {
        chance->runs_through = !call.rolled;
        if (call.rolled) {
            gather_results(meter, chance, &call);
        } else {
            mpz_set_ui(distribution_append(meter, &chance->fork.ways, 0), 1);
        }
        finish_chance(meter, chance);
    }
    record->solved++;
    record->states += call.graph.states.count;
    exploration_free(explorer, &call);
    judge_calls(record, rule);
    return chance;
}

const Chance *chance_at(Explorer *explorer, const ProbeStop *stop) {
    const Chance *chance = stop->kind == PROBE_ROLL   ? roll_chance(explorer, stop)
                           : stop->kind == PROBE_PICK ? pick_chance(explorer, stop)
                                                      : call_chance(explorer, stop);
    return explorer->meter->state == METER_RUNNING ? chance : NULL;
}
