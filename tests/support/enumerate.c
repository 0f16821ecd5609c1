// A search in depth over copies of a game.
#include "support/enumerate.h"

#include <stdlib.h>
#include <string.h>

#include "run/game.h"

static void go_on(const Enumerator *enumerator, hr_game *game, hr_status status, mpq_srcptr chance);

static hr_game *copy_of(const Enumerator *enumerator, const hr_game *game) {
    void *memory = malloc(game_size(enumerator->program));
    if (!memory) {
        out_of_memory();
    }
    return memcpy(memory, game, game_size(enumerator->program));
}

static void branch(const Enumerator *enumerator, const hr_game *game, mpq_srcptr chance, int32_t reply,
                   int32_t weight, int32_t total) {
    hr_game *copy = copy_of(enumerator, game);
    mpq_t share;
    mpq_init(share);
    mpq_set_si(share, weight, (unsigned long)total);
    mpq_canonicalize(share);
    mpq_mul(share, share, chance);
    go_on(enumerator, copy, hr_reply(copy, reply), share);
    mpq_clear(share);
    free(copy);
}

static void go_on(const Enumerator *enumerator, hr_game *game, hr_status status, mpq_srcptr chance) {
    if (!hr_is_waiting(status)) {
        enumerator->ending(enumerator->data, game, status, chance);
        return;
    }
    hr_event request = hr_request(game);
    if (status == HR_NEEDS_ANSWER) {
        branch(enumerator, game, chance, enumerator->answer(enumerator->data, game, &request), 1, 1);
    } else if (status == HR_NEEDS_DIE) {
        const Dice *dice = event_origin(enumerator->program, &request)->expr->dice;
        EACH (run, dice->faces) {
            for (int64_t face = run->low; face <= run->high; face++) {
                branch(enumerator, game, chance, (int32_t)face, 1, dice->face_count);
            }
        }
    } else {
        const int32_t *weights = request.values + 2;
        int32_t total = 0;
        for (int32_t i = 0; i < request.values[1]; i++) {
            total += weights[i];
        }
        for (int32_t i = 0; i < request.values[1]; i++) {
            if (weights[i] > 0) {
                branch(enumerator, game, chance, request.values[0] + i, weights[i], total);
            }
        }
    }
}

void enumerate_action(const Enumerator *enumerator, const hr_game *game, int32_t action,
                      const int32_t *arguments) {
    hr_game *copy = copy_of(enumerator, game);
    mpq_t certain;
    mpq_init(certain);
    mpq_set_ui(certain, 1, 1);
    hr_use_real_dice(copy, true);
    go_on(enumerator, copy, hr_do(copy, action, arguments), certain);
    mpq_clear(certain);
    free(copy);
}
