// Keeping track of who sees each hidden value.
#include "play/sight.h"

#include "lower/usage.h"
#include "machine.h"
#include "run/game.h"

typedef struct {
    const Rule *state;
    UseList tested; // the state that its `seen when` reads
} Hidden;

struct Sight {
    const Program *program;
    LIST(Hidden) hidden;
    Sides *seeing;      // by cell
    size_t *changed_at; // by rule: the last look that it changed before
    size_t look;
};

Sight *sight_new(Arena *arena, const Program *program) {
    Sight *sight = NEW(arena, Sight);
    *sight = (Sight){.program = program,
                     .seeing = NEW_ARRAY(arena, Sides, (size_t)program->pack.saved_cells),
                     .changed_at = NEW_ARRAY(arena, size_t, program->model->rules.count),
                     .look = 1};
    for (int32_t number = 1; number <= program->pack.state_count; number++) {
        const Rule *state = program->sources[number];
        if (state->when) {
            PUSH(arena, sight->hidden, (Hidden){state, state_used(arena, state, NULL)});
        }
    }
    return sight;
}

static Sides look_at(const Sight *sight, hr_game *game, size_t cell) {
    int32_t count = sight->program->pack.side_count;
    Sides all = count < MOST_SIDES ? sides_of(count) - 1 : ALL_SIDES;
    return all & ~blind_to(sight->program, game, cell, all);
}

void sight_begin(Sight *sight, hr_game *game) {
    EACH (hidden, sight->hidden) {
        size_t first = (size_t)lowered(sight->program, hidden->state)->cell;
        for (size_t cell = first; cell < first + hidden->state->value_count; cell++) {
            sight->seeing[cell] = look_at(sight, game, cell);
        }
    }
}

Told cell_line(Arena *arena, const Program *program, size_t cell, int32_t value) {
    size_t offset = 0;
    const Rule *state = cell_state(program, cell, &offset);
    int32_t indexes[LIMIT_PARAMETERS];
    state_indexes(state, offset, indexes);
    Buffer text = {.arena = arena};
    buffer_add(&text, state->name.text);
    for (size_t place = 0; place < state->parameters.count; place++) {
        buffer_format(&text, "%s%s", place ? ", " : "[",
                      value_label(arena, &state->parameters.items[place]->type, indexes[place]));
    }
    buffer_format(&text, "%s = %s", state->parameters.count ? "]" : "",
                  value_label(arena, &state->type, value));
    return (Told){.kind = "change",
                  .text = buffer_text(&text),
                  .name = state_value_name(arena, state, offset),
                  .value = value_text(arena, &state->type, value)};
}

static Told *tell(Sight *sight, Arena *scratch, const hr_game *game, size_t cell, Sides sides,
                  GameEntry *entry) {
    PUSH(scratch, entry->told, cell_line(scratch, sight->program, cell, game->cells[cell]));
    LAST(entry->told).audience = audience_among(scratch, sight->program, HR_EVERYONE, sides);
    sight->seeing[cell] |= sides;
    return &LAST(entry->told);
}

void sight_tell_change(Sight *sight, Arena *scratch, hr_game *game, size_t cell, Sides among,
                       GameEntry *entry) {
    tell(sight, scratch, game, cell, among & ~blind_to(sight->program, game, cell, among), entry);
}

static Sides witnesses_of(const Sight *sight, const GameEntry *entry) {
    Sides sides = 0;
    for (int32_t side = 0; side < sight->program->pack.side_count && side < MOST_SIDES; side++) {
        sides |=
            audience_holds(entry->witnesses, audience_name(sight->program->model, side)) ? sides_of(side) : 0;
    }
    return sides;
}

void sight_tell_correction(Sight *sight, Arena *scratch, hr_game *game, size_t cell, GameEntry *entry) {
    Sides seeing = look_at(sight, game, cell);
    Sides others = seeing & ~witnesses_of(sight, entry);
    if (others) {
        tell(sight, scratch, game, cell, others, entry);
    }
    sight->seeing[cell] = seeing;
}

void sight_note_change(Sight *sight, const Rule *state) {
    sight->changed_at[state->index] = sight->look;
}

static bool may_have_moved(const Sight *sight, const Hidden *hidden) {
    EACH (use, hidden->tested) {
        if (sight->changed_at[(*use)->state->index] == sight->look) {
            return true;
        }
    }
    return false;
}

void sight_tell_revealed(Sight *sight, Arena *scratch, hr_game *game, GameEntry *entry) {
    EACH (hidden, sight->hidden) {
        if (!may_have_moved(sight, hidden)) {
            continue;
        }
        Sides witnesses = witnesses_of(sight, entry);
        size_t first = (size_t)lowered(sight->program, hidden->state)->cell;
        for (size_t cell = first; cell < first + hidden->state->value_count; cell++) {
            Sides seeing = look_at(sight, game, cell);
            Sides newly = seeing & ~sight->seeing[cell] & witnesses;
            if (newly) {
                Told *told = tell(sight, scratch, game, cell, newly, entry);
                told->kind = "revealed";
                told->text = arena_format(scratch, "now seen: %s", told->text);
            }
            sight->seeing[cell] = seeing;
        }
    }
    sight->look++;
}
