/* A game's life: setting up, doing actions all or nothing, and being read. */
#include "machine.h"

typedef char hr_header_fits[offsetof(hr_game, cells) <= HR_GAME_HEADER ? 1 : -1];

typedef struct hr_alignment {
    char first;
    uint64_t aligned;
} hr_alignment;

hr_game *hr_new(void *memory, size_t size, const hr_pack *pack) {
    const size_t needed = HR_GAME_SIZE(pack->replies_at);
    if (!memory || (uintptr_t)memory % offsetof(hr_alignment, aligned) != 0 ||
        pack->format != HR_TABLE_FORMAT || size < needed) {
        return NULL;
    }
    for (size_t byte = 0; byte < HR_GAME_HEADER + 4 * (size_t)pack->action_at; byte++) {
        ((unsigned char *)memory)[byte] = 0;
    }
    hr_game *const game = memory;
    const size_t spare = (size - needed) / 4;
    game->pack = pack;
    game->reply_capacity = HR_REPLIES + (spare < HR_STEP_LIMIT ? (int32_t)spare : HR_STEP_LIMIT);
    game->last_written = -1;
    return game;
}

static bool fits(const hr_type *type, int32_t value) {
    return value >= type->low && value <= type->high;
}

/* Whether there is such a rule, of a kind from `first_kind` to `last_kind`, that the arguments fit. */
static inline bool accepts(const hr_pack *pack, int32_t rule, int32_t first_kind, int32_t last_kind,
                           const int32_t *arguments) {
    if ((uint32_t)rule >= (uint32_t)pack->rule_count) {
        return false;
    }
    const hr_rule *const found = pack->rules + rule;
    for (int32_t index = 0; index < found->parameter_count; index++) {
        if (!arguments ||
            !fits(pack->types + pack->parameters[found->parameters + index], arguments[index])) {
            return false;
        }
    }
    return found->kind >= first_kind && found->kind <= last_kind;
}

/* -1 if there is no such value. */
static int32_t cell_of(const hr_pack *pack, int32_t state, const int32_t *indexes) {
    if (!accepts(pack, state, HR_RULE_OPTION, HR_RULE_STATE, indexes)) {
        return -1;
    }
    const hr_rule *const rule = pack->rules + state;
    int32_t offset = 0;
    for (int32_t index = 0; index < rule->parameter_count; index++) {
        const hr_type *const type = pack->types + pack->parameters[rule->parameters + index];
        offset = offset * (type->high - type->low + 1) + (indexes[index] - type->low);
    }
    return rule->detail + offset;
}

hr_status hr_set(hr_game *game, int32_t state, const int32_t *indexes, int32_t value) {
    const hr_pack *const pack = game->pack;
    const int32_t cell = cell_of(pack, state, indexes);
    if (cell < 0 || !fits(pack->types + pack->rules[state].type, value)) {
        return HR_INVALID;
    }
    if (game->stage == HR_STAGE_NEW) {
        /* Set-up passes over what is in the undo log. */
        hr_write(game, cell, value);
    } else if (game->stage == HR_STAGE_READY && pack->rules[state].kind == HR_RULE_STATE) {
        game->cells[cell] = value;
    } else {
        return HR_NOT_NOW;
    }
    return HR_OK;
}

hr_status hr_seed(hr_game *game, uint64_t seed) {
    if (game->stage > HR_STAGE_READY) {
        return HR_NOT_NOW;
    }
    game->generator = 0;
    hr_random(game);
    game->generator += seed;
    hr_random(game);
    return HR_OK;
}

static void undo(hr_game *game) {
    hr_settle(game, true);
    /* The event belongs to the action as a whole, and must not give away how far it got. */
    hr_note note;
    hr_jot(game, &note, HR_EVENT_UNDONE, game->witnesses, game->cells, 0);
    note.instruction = game->pack->rules[game->action].entry;
    note.mishap = HR_UNDONE;
    hr_send(game, &note);
    game->action = 0;
    game->stage = HR_STAGE_READY;
}

HR_SHARED hr_status hr_proceed(hr_game *game) {
    game->stage = HR_STAGE_RUNNING;
    const hr_status status = (hr_status)hr_run(game);
    if (status == HR_OK) {
        hr_settle(game, false);
        game->stage = HR_STAGE_READY;
    } else if (status <= HR_FAULT) {
        game->at.handler = 0;
        hr_send(game, &game->problem);
        undo(game);
    } else {
        game->stage = HR_STAGE_WAITING;
    }
    return status;
}

hr_status hr_start(hr_game *game, uint64_t seed) {
    if (game->stage != HR_STAGE_NEW) {
        return HR_NOT_NOW;
    }
    hr_seed(game, seed);
    hr_begin(game, game->pack->rules[0].entry, game->pack->action_at, 0);
    const hr_status status = hr_proceed(game);
    if (status != HR_OK) {
        game->stage = HR_STAGE_NEW;
    }
    return status;
}

static void pass_arguments(hr_game *game, const hr_rule *rule, const int32_t *arguments) {
    int32_t *const registers = game->cells + game->at.frame;
    for (int32_t index = 0; index < rule->parameter_count; index++) {
        registers[index] = arguments[index];
    }
}

hr_status hr_do(hr_game *game, int32_t action, const int32_t *arguments) {
    const hr_pack *const pack = game->pack;
    if (game->stage != HR_STAGE_READY) {
        return HR_NOT_NOW;
    }
    if (!accepts(pack, action, HR_RULE_ACTION, HR_RULE_ROLLING, arguments)) {
        return HR_INVALID;
    }
    hr_begin(game, pack->rules[action].entry, pack->action_at, game->flags);
    pass_arguments(game, pack->rules + action, arguments);
    game->generator_at_start = game->generator;
    game->action = action;
    game->witnesses = pack->rules[action].kind == HR_RULE_ACTION ? HR_REFEREE : HR_EVERYONE;
    game->reply_count = 0;
    return hr_proceed(game);
}

int32_t hr_result(const hr_game *game, int32_t index) {
    const hr_rule *const rule = game->pack->rules + game->action;
    return game->stage == HR_STAGE_READY && (uint32_t)index < (uint32_t)rule->result_count
               ? game->cells[game->pack->action_at + index]
               : HR_NEVER;
}

void hr_use_real_dice(hr_game *game, bool real) {
    game->flags = (game->flags & ~HR_REAL_DICE) | (real ? HR_REAL_DICE : 0);
}

hr_status hr_reply(hr_game *game, int32_t value) {
    if (game->stage != HR_STAGE_WAITING) {
        return HR_NOT_NOW;
    }
    game->replied = 1;
    game->reply = value;
    if (game->reply_count < game->reply_capacity) {
        game->cells[game->pack->replies_at + game->reply_count] = value;
    }
    const hr_status status = hr_proceed(game);
    game->reply_count += status != HR_INVALID && game->reply_count <= game->reply_capacity;
    return status;
}

hr_status hr_cancel(hr_game *game) {
    if (game->stage != HR_STAGE_WAITING) {
        return HR_NOT_NOW;
    }
    game->stage = HR_STAGE_RUNNING;
    game->at.handler = 0;
    undo(game);
    return HR_OK;
}

hr_status hr_status_of(const hr_game *game) {
    if (game->stage != HR_STAGE_WAITING) {
        return game->stage == HR_STAGE_READY ? HR_OK : HR_NOT_NOW;
    }
    return game->request.kind == HR_EVENT_DIE    ? HR_NEEDS_DIE
           : game->request.kind == HR_EVENT_PICK ? HR_NEEDS_PICK
                                                 : HR_NEEDS_ANSWER;
}

/* Runs a routine that changes nothing, in registers of its own, so that an action can be under way. `extra`
 * follows the rule's arguments. */
static hr_status read_with(hr_game *game, const hr_rule *rule, int32_t entry, const int32_t *arguments,
                           int32_t extra, int32_t flags) {
    /* Every search stands in a TRY, and an unfinished one must keep its working memory. */
    if (game->stage == HR_STAGE_NEW || (game->stage == HR_STAGE_RUNNING && game->at.handler != 0)) {
        return HR_NOT_NOW;
    }
    const hr_position interrupted = game->at;
    hr_begin(game, entry, game->pack->reading_at, flags);
    pass_arguments(game, rule, arguments);
    game->cells[game->at.frame + rule->parameter_count] = extra;
    const hr_status status = (hr_status)hr_run(game);
    game->at = interrupted;
    return status;
}

hr_status hr_get(hr_game *game, int32_t viewer, int32_t state, const int32_t *indexes, int32_t *value) {
    const hr_pack *const pack = game->pack;
    const int32_t cell = cell_of(pack, state, indexes);
    if (cell < 0 || viewer < HR_EVERYONE || viewer >= pack->side_count) {
        return HR_INVALID;
    }
    if (game->stage == HR_STAGE_NEW) {
        return HR_NOT_NOW;
    }
    const hr_rule *const rule = pack->rules + state;
    if (rule->entry != 0 && viewer != HR_REFEREE) {
        int32_t side = viewer < 0 ? 0 : viewer;
        do {
            const hr_status status =
                side < pack->side_count ? read_with(game, rule, rule->entry, indexes, side, 0) : HR_HIDDEN;
            if (status != HR_OK || !game->cells[pack->reading_at]) {
                return status == HR_OK ? HR_HIDDEN : status;
            }
        } while (viewer < 0 && ++side < pack->side_count);
    }
    *value = game->cells[cell];
    return HR_OK;
}

hr_status hr_actor(hr_game *game, int32_t action, const int32_t *arguments, int32_t *side) {
    if (!accepts(game->pack, action, HR_RULE_ACTION, HR_RULE_ACTION, arguments)) {
        return HR_INVALID;
    }
    const hr_rule *const rule = game->pack->rules + action;
    *side = HR_REFEREE;
    if (rule->detail == 0) {
        return HR_OK;
    }
    const hr_status status = read_with(game, rule, rule->detail, arguments, 0, 0);
    if (status == HR_OK) {
        *side = game->cells[game->pack->reading_at];
    }
    return status;
}

hr_status hr_call(hr_game *game, int32_t rule, const int32_t *arguments, int32_t *results) {
    if (!accepts(game->pack, rule, HR_RULE_VALUE, HR_RULE_COST, arguments)) {
        return HR_INVALID;
    }
    const hr_rule *const found = game->pack->rules + rule;
    const hr_status status = read_with(game, found, found->entry, arguments, 0, 0);
    for (int32_t index = 0; status == HR_OK && index < found->result_count; index++) {
        results[index] = game->cells[game->pack->reading_at + index];
    }
    return status;
}

hr_status hr_route(hr_game *game, int32_t cost, const int32_t *arguments, hr_way *way) {
    if (!accepts(game->pack, cost, HR_RULE_COST, HR_RULE_COST, arguments)) {
        return HR_INVALID;
    }
    const hr_rule *const rule = game->pack->rules + cost;
    const hr_status status =
        read_with(game, rule, rule->entry, arguments, 0, way->capacity ? HR_WANTS_WAY : 0);
    return status == HR_OK ? hr_search_way(game, game->pack->searches + rule->detail, way) : status;
}
