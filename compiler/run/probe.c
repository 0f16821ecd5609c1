// The probe: running the machine between stops, and packing its position into keys.
#include "run/probe.h"

#include <string.h>

#include "lower/liveness.h"
#include "lower/usage.h"
#include "machine.h"
#include "run/game.h"

// A key is these words; then for each frame, innermost first, its live registers and where it returns to;
// then the changing state, unless a call is being run alone.
enum { KEY_INSTRUCTION, KEY_FRAME, KEY_HANDLER, KEY_ALONE, KEY_HEADING };

enum { STEPS_TO_NEXT_ROLL = 10000 };

typedef struct {
    const Rule *state; // NULL for a local's cell
    int32_t first, count;
    int32_t floor; // of a counter
} Cells;
typedef LIST(Cells) CellList;

struct Probe {
    Arena *arena;
    const Program *program;
    const Rule *question;
    hr_game *game;
    int32_t *registers; // the cell before the outermost frame
    ProbeStop stop;
    bool setup_failed; // and then the stop says how
    int32_t alone;     // the number of results of the call that is being run alone, or 0
    bool fresh;        // no key has been loaded since the case began

    int32_t *start;           // the state that each case begins from
    CellList changed;         // all that a case can change,
    CellList keyed;           // that of it which it also reads,
    CellList counters;        // and that which it only adds to
    const Counter **reported; // by report
    bool *is_keyed;           // by rule
    const CellList **read_by; // by rule, once it has been asked for
    const LiveList **live;    // by instruction, once its routine has been met
    const Origin **origins;   // likewise
    const Routine **routines; // likewise
    int32_t *words;
};

static Cells cells_of(const Probe *probe, const Rule *state) {
    return (Cells){state, lowered(probe->program, state)->cell, (int32_t)state->value_count, 0};
}

static int32_t floor_of(const Type *type) {
    return values_low(type->values) == INT32_MIN ? 0 : values_low(type->values);
}

static void sort_out_state(Probe *probe) {
    Arena *arena = probe->arena;
    const Program *program = probe->program;
    bool *is_reported = NEW_ARRAY(arena, bool, program->model->rules.count);
    EACH (counter, program->counters) {
        if (counter->question != probe->question) {
            continue;
        }
        if (counter->report < probe->question->reports.count) {
            probe->reported[counter->report] = counter;
        }
        if (counter->state) {
            is_reported[counter->state->index] = true;
        } else {
            PUSH(arena, probe->counters, (Cells){NULL, counter->cell, 1, floor_of(&counter->local->type)});
            PUSH(arena, probe->changed, LAST(probe->counters));
            // Its `var` may come after a roll, and then counts as a gain from the floor.
            probe->start[counter->cell] = LAST(probe->counters).floor;
        }
    }
    UseList uses = state_used(arena, probe->question, probe->question);
    EACH (each, uses) {
        const Use *use = *each;
        Cells cells = cells_of(probe, use->state);
        if (use->changes == 0 && !is_reported[use->state->index]) {
            continue;
        }
        PUSH(arena, probe->changed, cells);
        if (is_reported[use->state->index] || only_counts(use)) {
            cells.floor = floor_of(&use->state->type);
            PUSH(arena, probe->counters, cells);
        } else if (use->mentions > use->overwrites) {
            PUSH(arena, probe->keyed, cells);
            probe->is_keyed[use->state->index] = true;
        }
    }
}

static const ProbeStop *stop_for_problem(Probe *probe, int32_t status) {
    probe->stop = (ProbeStop){.kind = status == HR_FAULT ? PROBE_FAULT : PROBE_REFUSED,
                              .out_of_steps = probe->game->problem.mishap == HR_ENDLESS};
    return &probe->stop;
}

Probe *probe_new(Arena *arena, const Program *program, const Rule *question, const hr_game *position) {
    const hr_pack *pack = &program->pack;
    size_t rules = program->model->rules.count;
    Probe *probe = NEW(arena, Probe);
    *probe = (Probe){
        .arena = arena,
        .program = program,
        .question = question,
        .game = game_new(arena, program, 0),
        .start = NEW_ARRAY(arena, int32_t, (size_t)pack->undo_at),
        .reported = NEW_ARRAY(arena, const Counter *, question->reports.count),
        .is_keyed = NEW_ARRAY(arena, bool, rules),
        .read_by = NEW_ARRAY(arena, const CellList *, rules),
        .live = NEW_ARRAY(arena, const LiveList *, program->instruction_count),
        .origins = NEW_ARRAY(arena, const Origin *, program->instruction_count),
        .routines = NEW_ARRAY(arena, const Routine *, program->instruction_count),
        .words = NEW_ARRAY(arena, int32_t,
                           (size_t)(KEY_HEADING + pack->undo_at + pack->reading_at - pack->action_at))};
    probe->registers = probe->game->cells + pack->action_at;
    if (position) {
        memcpy(probe->game->cells, position->cells, (size_t)pack->saved_cells * sizeof(int32_t));
    } else {
        hr_status status = hr_start(probe->game, 0);
        probe->setup_failed = status != HR_OK;
        stop_for_problem(probe, (int32_t)status);
    }
    memcpy(probe->start, probe->game->cells, (size_t)pack->undo_at * sizeof(int32_t));
    sort_out_state(probe);
    return probe;
}

const hr_game *probe_game(const Probe *probe) {
    return probe->game;
}

// ---- Running

static const Origin *origin_here(Probe *probe) {
    const Origin **origin = &probe->origins[probe->game->at.instruction];
    if (!*origin) {
        *origin = &probe->program->origins.items[program_place(probe->program, probe->game->at.instruction)];
    }
    return *origin;
}

static const Routine *routine_at(Probe *probe, int32_t entry) {
    if (!probe->routines[entry]) {
        probe->routines[entry] = program_routine(probe->program, entry);
    }
    return probe->routines[entry];
}

static const hr_instruction *instruction_here(const Probe *probe) {
    return &probe->program->pack.code[probe->game->at.instruction];
}

static int32_t *register_here(const Probe *probe, int32_t at) {
    return probe->game->cells + probe->game->at.frame + at;
}

// Describes the instruction at which the machine stands.
static const ProbeStop *describe_stop(Probe *probe) {
    const hr_instruction *now = instruction_here(probe);
    const int32_t *a = register_here(probe, now->a);
    ProbeStop *stop = &probe->stop;
    switch (now->operation) {
    case HR_OP_DIE:
        *stop = (ProbeStop){PROBE_ROLL, .dice = origin_here(probe)->expr->dice, .count = 1};
        break;
    case HR_OP_ROLL: {
        const hr_dice *dice = &probe->program->pack.dice[now->c];
        *stop = (ProbeStop){PROBE_ROLL, .dice = origin_here(probe)->expr->dice,
                            .count = a[HR_ROLL_COUNT] >> dice->paired};
        stop->target = dice->compares ? a[HR_ROLL_TARGET] : 0;
        break;
    }
    case HR_OP_PICK:
        *stop = (ProbeStop){PROBE_PICK, .first = a[0], .values = a + 2, .value_count = (size_t)a[1]};
        break;
    case HR_OP_ASK: *stop = (ProbeStop){PROBE_UNANSWERED, .rule = origin_here(probe)->rule}; break;
    default:
        *stop = (ProbeStop){PROBE_DISCARDED, .values = a, .value_count = (size_t)now->b};
        if (now->c == PAUSE_CALL) {
            stop->kind = PROBE_CALL;
            stop->rule = routine_at(probe, now[1].c)->rule;
        } else if (now->c == PAUSE_REPORT) {
            stop->kind = PROBE_REPORT;
            stop->report = origin_here(probe)->item;
        }
        break;
    }
    return stop;
}

static const ProbeStop *run_on(Probe *probe) {
    hr_game *game = probe->game;
    int32_t status = hr_run(game);
    // A `never` in a call might be caught outside it, so there the call cannot be run alone.
    while (status == HR_PAUSED && instruction_here(probe)->c == PAUSE_CALL &&
           (game->at.handler != 0 || !(game->at.flags & HR_REAL_DICE))) {
        game->at.instruction++;
        status = hr_run(game);
    }
    if (status == HR_OK) {
        probe->stop = (ProbeStop){PROBE_END, .values = probe->registers, .value_count = (size_t)probe->alone};
        return &probe->stop;
    }
    return status <= HR_FAULT ? stop_for_problem(probe, status) : describe_stop(probe);
}

static const ProbeStop *begin_case(Probe *probe, const int32_t *arguments, int32_t flags) {
    const Program *program = probe->program;
    hr_game *game = probe->game;
    if (probe->setup_failed) {
        return &probe->stop;
    }
    EACH (cells, probe->changed) {
        memcpy(game->cells + cells->first, probe->start + cells->first,
               (size_t)cells->count * sizeof(int32_t));
    }
    int32_t number = lowered(program, probe->question)->number;
    hr_begin(game, program->pack.rules[number].entry, program->pack.action_at, flags);
    game->cells[program->question_cell] = number;
    for (size_t index = 0; index < probe->question->parameters.count; index++) {
        game->cells[program->question_cell + 1 + (int32_t)index] = probe->registers[1 + index] =
            arguments[index];
    }
    probe->alone = 0;
    probe->fresh = true;
    return run_on(probe);
}

const ProbeStop *probe_start(Probe *probe, const int32_t *arguments) {
    return begin_case(probe, arguments, HR_REAL_DICE);
}

const ProbeStop *probe_sample(Probe *probe, const int32_t *arguments, uint64_t seed) {
    hr_seed(probe->game, seed);
    return begin_case(probe, arguments, 0);
}

static void count_afresh(hr_game *game, int32_t steps) {
    game->at.steps_left = steps;
    game->at.work_left = HR_WORK_LIMIT;
}

static bool is_chance(const ProbeStop *stop) {
    return stop->kind == PROBE_ROLL || stop->kind == PROBE_PICK;
}

bool probe_was_rolling(Probe *probe, const int32_t *arguments, uint64_t seed) {
    hr_game *game = probe->game;
    // Most such cases soon roll again, which is quicker to see than all their rolls.
    count_afresh(game, STEPS_TO_NEXT_ROLL);
    game->at.flags = HR_REAL_DICE;
    const ProbeStop *stop = probe->setup_failed ? &probe->stop : run_on(probe);
    while (stop->kind == PROBE_CALL) {
        stop = probe_continue(probe);
    }
    if (is_chance(stop)) {
        return true;
    }
    hr_seed(game, seed);
    stop = probe_start(probe, arguments);
    for (int64_t steps = 0, work = 0;
         stop->kind < PROBE_END && steps < HR_STEP_LIMIT && work < HR_WORK_LIMIT;) {
        if (!is_chance(stop)) {
            stop = probe_continue(probe);
            continue;
        }
        steps += HR_STEP_LIMIT - game->at.steps_left;
        work += HR_WORK_LIMIT - game->at.work_left;
        count_afresh(game, HR_STEP_LIMIT);
        game->replied = 1;
        game->reply = HR_ROLL_FOR_ME;
        stop = run_on(probe);
    }
    return !stop->out_of_steps;
}

const ProbeStop *probe_take(Probe *probe, int64_t result) {
    hr_game *game = probe->game;
    const hr_instruction *now = instruction_here(probe);
    if (result < INT32_MIN || result > INT32_MAX) {
        hr_jot(game, &game->problem, HR_EVENT_FAULT, HR_REFEREE, game->cells, 0);
        game->problem.mishap = HR_OVERFLOW;
        return stop_for_problem(probe, HR_FAULT);
    }
    *register_here(probe, now->a) = (int32_t)result;
    game->at.instruction = now->operation == HR_OP_PICK ? now->c : game->at.instruction + 1;
    count_afresh(game, HR_STEP_LIMIT);
    return run_on(probe);
}

const ProbeStop *probe_continue(Probe *probe) {
    probe->game->at.instruction++;
    return run_on(probe);
}

const ProbeStop *probe_alone(Probe *probe) {
    const hr_instruction *call = instruction_here(probe) + 1;
    memmove(probe->registers + 1, register_here(probe, call->a + 1), (size_t)call->b * sizeof(int32_t));
    hr_begin(probe->game, call->c, probe->program->pack.action_at, HR_REAL_DICE);
    probe->alone = routine_at(probe, call->c)->result_count;
    return run_on(probe);
}

const ProbeStop *probe_return(Probe *probe, const int32_t *results) {
    const hr_instruction *call = instruction_here(probe) + 1;
    memmove(register_here(probe, call->a), results,
            (size_t)routine_at(probe, call->c)->result_count * sizeof(int32_t));
    probe->game->at.instruction += 2;
    return run_on(probe);
}

// ---- Keys

static void find_live(Probe *probe, int32_t instruction) {
    const Routine *routine = program_routine(probe->program, instruction);
    const LiveList *lists = find_live_registers(probe->arena, probe->program, routine);
    for (int32_t index = routine->entry; index < routine->end; index++) {
        probe->live[index] = &lists[index - routine->entry];
    }
}

static inline const LiveList *live_at(Probe *probe, int32_t instruction) {
    if (!probe->live[instruction]) {
        find_live(probe, instruction);
    }
    return probe->live[instruction];
}

typedef enum { TO_KEY, FROM_KEY } Direction;

static inline int32_t *carry(Direction direction, int32_t *words, int32_t *cells, int32_t count) {
    for (int32_t index = 0; index < count; index++) {
        if (direction == TO_KEY) {
            words[index] = cells[index];
        } else {
            cells[index] = words[index];
        }
    }
    return words + count;
}

// Carries the frames and the state between the game and the words of a key. Gives the end of the words.
static inline __attribute__((always_inline)) int32_t *carry_position(Probe *probe, Direction direction,
                                                                     int32_t *words) {
    hr_game *game = probe->game;
    const hr_instruction *code = probe->program->pack.code;
    int32_t instruction = game->at.instruction;
    int32_t *frame = game->cells + game->at.frame;
    int32_t below = INT32_MAX;
    instruction += code[instruction].operation == HR_OP_PAUSE && code[instruction].c == PAUSE_REPORT;
    for (;;) {
        const LiveList *live = live_at(probe, instruction);
        for (size_t index = 0; index < live->count && live->items[index].at < below; index++) {
            int32_t *cell = frame + live->items[index].at;
            words = carry(direction, words, cell, 1);
            words = live->items[index].is_length ? carry(direction, words, cell + 1, *cell) : words;
        }
        words = carry(direction, words, frame - 1, 1);
        instruction = frame[-1];
        if (instruction == 0) {
            break;
        }
        below = code[instruction - 1].a;
        frame -= below + 1;
    }
    for (size_t index = 0; !probe->alone && index < probe->keyed.count; index++) {
        words = carry(direction, words, game->cells + probe->keyed.items[index].first,
                      probe->keyed.items[index].count);
    }
    return words;
}

ProbeKey probe_key(Probe *probe) {
    const hr_position *at = &probe->game->at;
    int32_t *words = probe->words;
    words[KEY_INSTRUCTION] = at->instruction;
    words[KEY_FRAME] = at->frame - probe->program->pack.action_at;
    words[KEY_HANDLER] = at->handler ? at->handler - probe->program->pack.action_at : 0;
    words[KEY_ALONE] = probe->alone;
    return (ProbeKey){words, (size_t)(carry_position(probe, TO_KEY, words + KEY_HEADING) - words)};
}

void probe_rewind(Probe *probe, ProbeKey key) {
    hr_game *game = probe->game;
    int32_t base = probe->program->pack.action_at;
    game->at.instruction = key.words[KEY_INSTRUCTION];
    game->at.frame = base + key.words[KEY_FRAME];
    game->at.handler = key.words[KEY_HANDLER] ? base + key.words[KEY_HANDLER] : 0;
    game->at.flags = HR_REAL_DICE;
    count_afresh(game, HR_STEP_LIMIT);
    probe->alone = key.words[KEY_ALONE];
    carry_position(probe, FROM_KEY, (int32_t *)key.words + KEY_HEADING);
    if (!probe->alone) {
        probe->fresh = false;
        EACH (cells, probe->counters) {
            for (int32_t index = 0; index < cells->count; index++) {
                game->cells[cells->first + index] = cells->floor;
            }
        }
    }
}

const ProbeStop *probe_load(Probe *probe, ProbeKey key) {
    probe_rewind(probe, key);
    return describe_stop(probe);
}

static const char *register_name(const Probe *probe, int32_t instruction, int32_t at) {
    const char *name = NULL;
    EACH (binding, program_routine(probe->program, instruction)->bindings) {
        if (binding->at == at && binding->begin <= instruction && instruction < binding->end) {
            name = binding->local->name.text;
        }
    }
    return name;
}

const char *probe_word_name(Probe *probe, ProbeKey key, size_t word) {
    probe_load(probe, key);
    const hr_game *game = probe->game;
    const hr_instruction *code = probe->program->pack.code;
    int32_t instruction = game->at.instruction;
    int32_t frame = game->at.frame;
    int32_t below = INT32_MAX;
    size_t passed = KEY_HEADING;
    instruction += probe->stop.kind == PROBE_REPORT;
    while (instruction != 0) {
        EACH (live, *live_at(probe, instruction)) {
            if (live->at < below && passed == word) {
                return register_name(probe, instruction, live->at);
            }
            passed += live->at >= below ? 0 : live->is_length ? 1 + (size_t)game->cells[frame + live->at] : 1;
        }
        passed++;
        instruction = game->cells[frame - 1];
        below = instruction ? code[instruction - 1].a : 0;
        frame -= below + 1;
    }
    EACH (cells, probe->keyed) {
        if (word >= passed && word - passed < (size_t)cells->count) {
            return state_value_name(probe->arena, cells->state, word - passed);
        }
        passed += (size_t)cells->count;
    }
    return NULL;
}

static const CellList *keyed_state_read_by(Probe *probe, const Rule *rule) {
    if (!probe->read_by[rule->index]) {
        CellList *read = NEW(probe->arena, CellList);
        UseList uses = state_used(probe->arena, rule, probe->question);
        EACH (use, uses) {
            if (probe->is_keyed[(*use)->state->index]) {
                PUSH(probe->arena, *read, cells_of(probe, (*use)->state));
            }
        }
        if (rule->effects & EFFECT_ASKS) {
            PUSH(probe->arena, *read,
                 (Cells){NULL, probe->program->question_cell + 1, (int32_t)probe->question->parameters.count,
                         0});
        }
        probe->read_by[rule->index] = read;
    }
    return probe->read_by[rule->index];
}

ProbeKey probe_call_key(Probe *probe) {
    const hr_instruction *call = instruction_here(probe) + 1;
    int32_t *words = probe->words;
    *words++ = call->c;
    words = carry(TO_KEY, words, register_here(probe, call->a + 1), call->b);
    const CellList *read = keyed_state_read_by(probe, probe->stop.rule);
    EACH (cells, *read) {
        words = carry(TO_KEY, words, probe->game->cells + cells->first, cells->count);
    }
    return (ProbeKey){probe->words, (size_t)(words - probe->words)};
}

// ---- Counters

bool probe_is_counter(const Probe *probe, size_t report) {
    return probe->reported[report] != NULL;
}

int64_t probe_gain(const Probe *probe, size_t report) {
    const Counter *counter = probe->reported[report];
    int32_t floor = floor_of(counter->state ? &counter->state->type : &counter->local->type);
    return (int64_t)probe->game->cells[counter->cell] - (probe->fresh ? 0 : floor);
}
