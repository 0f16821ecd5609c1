/* Snapshots, as docs/snapshots.md lays them out: 32-bit words, the low byte first. */
#include "machine.h"

enum {
    WORD_MAGIC,
    WORD_FORMAT,
    WORD_LAYOUT,
    WORD_RULES = WORD_LAYOUT + 2,
    WORD_GENERATOR = WORD_RULES + 2,
    WORD_STATE_COUNT = WORD_GENERATOR + 2,
    WORD_WAITING,
    WORD_ACTION,
    WORD_ARGUMENT_COUNT,
    WORD_REPLY_COUNT,
    HEADING_WORDS
};
enum { BETWEEN_ACTIONS, WAITING_SEEDED, WAITING_WITH_REAL_DICE };
enum { SNAPSHOT_MAGIC = 0x4E535248 /* "HRSN" */, SNAPSHOT_FORMAT = 1 };

/* The CRC-32 of zip and PNG. */
static uint32_t checksum(const unsigned char *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    while (size-- > 0) {
        sum ^= *bytes++;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum >> 1 ^ (0xEDB88320u & -(sum & 1));
        }
    }
    return ~sum;
}

static unsigned char *put_word(unsigned char *at, uint32_t word) {
    for (int byte = 0; byte < 4; byte++, word >>= 8) {
        *at++ = (unsigned char)word;
    }
    return at;
}

static uint32_t word_at(const unsigned char *bytes, size_t index) {
    bytes += 4 * index;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint64_t pair_at(const unsigned char *bytes, size_t index) {
    return word_at(bytes, index) | (uint64_t)word_at(bytes, index + 1) << 32;
}

hr_status hr_save(const hr_game *game, void *bytes, size_t capacity, size_t *size) {
    const hr_pack *const pack = game->pack;
    const bool waiting = game->stage == HR_STAGE_WAITING;
    *size = 0;
    if (waiting ? game->reply_count > game->reply_capacity : game->stage != HR_STAGE_READY) {
        return HR_NOT_NOW;
    }
    const uint64_t generator = waiting ? game->generator_at_start : game->generator;
    const int32_t arguments = waiting ? pack->rules[game->action].parameter_count : 0;
    const int32_t replies = waiting ? game->reply_count : 0;
    const uint32_t heading[HEADING_WORDS] = {SNAPSHOT_MAGIC,
                                             SNAPSHOT_FORMAT,
                                             (uint32_t)pack->layout_fingerprint,
                                             (uint32_t)(pack->layout_fingerprint >> 32),
                                             (uint32_t)pack->rules_fingerprint,
                                             (uint32_t)(pack->rules_fingerprint >> 32),
                                             (uint32_t)generator,
                                             (uint32_t)(generator >> 32),
                                             (uint32_t)pack->saved_cells,
                                             (uint32_t)waiting << ((game->at.flags & HR_REAL_DICE) != 0),
                                             waiting ? (uint32_t)game->action : 0,
                                             (uint32_t)arguments,
                                             (uint32_t)replies};
    *size = 4 * (size_t)(HEADING_WORDS + pack->saved_cells + arguments + replies + 1);
    if (*size > capacity) {
        return HR_NO_ROOM;
    }

    unsigned char *at = bytes;
    for (int32_t word = 0; word < HEADING_WORDS; word++) {
        at = put_word(at, heading[word]);
    }
    const int32_t *entry = game->cells + pack->undo_at;
    for (int32_t cell = 0; cell < pack->saved_cells; cell++, entry += 2) {
        at = put_word(at, (uint32_t)(entry[1] != 0 ? entry[0] : game->cells[cell]));
    }
    /* No rule can assign to a parameter, so the outermost registers still hold the arguments. */
    for (int32_t index = -arguments; index < replies; index++) {
        at = put_word(
            at,
            (uint32_t)game->cells[index + (index < 0 ? pack->action_at + 1 + arguments : pack->replies_at)]);
    }
    put_word(at, checksum(bytes, *size - 4));
    return HR_OK;
}

static hr_status examine(const hr_pack *pack, const unsigned char *bytes, size_t size) {
    const size_t words = size / 4;
    if (size % 4 != 0 || words <= WORD_LAYOUT || word_at(bytes, WORD_MAGIC) != SNAPSHOT_MAGIC ||
        word_at(bytes, words - 1) != checksum(bytes, size - 4)) {
        return HR_DAMAGED;
    }
    if (word_at(bytes, WORD_FORMAT) != SNAPSHOT_FORMAT) {
        return HR_OTHER_FORMAT;
    }
    if (words <= HEADING_WORDS) {
        return HR_DAMAGED;
    }
    if (pair_at(bytes, WORD_LAYOUT) != pack->layout_fingerprint) {
        return HR_OTHER_LAYOUT;
    }
    const uint32_t waiting = word_at(bytes, WORD_WAITING);
    const uint32_t action = word_at(bytes, WORD_ACTION);
    const uint32_t arguments = word_at(bytes, WORD_ARGUMENT_COUNT);
    const uint64_t inputs = (uint64_t)arguments + word_at(bytes, WORD_REPLY_COUNT);
    if (waiting != BETWEEN_ACTIONS && pair_at(bytes, WORD_RULES) != pack->rules_fingerprint) {
        return HR_OTHER_RULES;
    }
    if (word_at(bytes, WORD_STATE_COUNT) != (uint32_t)pack->saved_cells ||
        inputs + (uint32_t)pack->saved_cells != words - HEADING_WORDS - 1 ||
        waiting > WAITING_WITH_REAL_DICE ||
        (waiting == BETWEEN_ACTIONS ? inputs != 0
                                    : action >= (uint32_t)pack->rule_count ||
                                          arguments != (uint32_t)pack->rules[action].parameter_count)) {
        return HR_DAMAGED;
    }
    /* The compiler leaves out checks that the declared ranges make needless, so every value must keep to its
     * own. */
    const hr_rule *state = pack->rules + pack->state_count;
    for (int32_t cell = pack->saved_cells - 1; cell >= 0; cell--) {
        while (cell < state->detail) {
            state--;
        }
        const int32_t value = (int32_t)word_at(bytes, HEADING_WORDS + (size_t)cell);
        if (value < pack->types[state->type].low || value > pack->types[state->type].high) {
            return HR_DAMAGED;
        }
    }
    return HR_OK;
}

hr_status hr_load(hr_game *game, const void *bytes, size_t size) {
    const hr_pack *const pack = game->pack;
    hr_status status = game->stage == HR_STAGE_RUNNING ? HR_NOT_NOW : examine(pack, bytes, size);
    if (status != HR_OK) {
        return status;
    }
    hr_settle(game, false);
    game->generator = pair_at(bytes, WORD_GENERATOR);
    game->stage = HR_STAGE_READY;
    game->action = 0;
    size_t word = HEADING_WORDS;
    for (int32_t cell = 0; cell < pack->saved_cells; cell++) {
        game->cells[cell] = (int32_t)word_at(bytes, word++);
    }
    const uint32_t waiting = word_at(bytes, WORD_WAITING);
    if (waiting == BETWEEN_ACTIONS) {
        return HR_OK;
    }

    /* Play the action again as far as it had got, unheard, since its events have been sent once. */
    int32_t *const arguments = game->cells + pack->action_at + 1;
    for (uint32_t index = 0; index < word_at(bytes, WORD_ARGUMENT_COUNT); index++) {
        arguments[index] = (int32_t)word_at(bytes, word++);
    }
    hr_listener *const listener = game->listener;
    const int32_t flags = game->flags;
    game->listener = NULL;
    game->flags = HR_LISTENING | (waiting == WAITING_WITH_REAL_DICE ? HR_REAL_DICE : 0);
    status = hr_do(game, (int32_t)word_at(bytes, WORD_ACTION), arguments);
    while (hr_is_waiting(status) && word < size / 4 - 1) {
        status = hr_reply(game, (int32_t)word_at(bytes, word++));
    }
    game->listener = listener;
    game->flags = flags;
    if (hr_is_waiting(status)) {
        return status;
    }
    hr_settle(game, false);
    game->stage = HR_STAGE_NEW;
    return HR_DAMAGED;
}
