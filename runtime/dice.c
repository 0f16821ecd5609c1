/* Rolls and picks, from the generator or from replies. */
#include "machine.h"

/* What one kept die adds to the result of its roll. */
static int32_t score(const hr_pack *pack, const hr_dice *dice, int32_t face, int32_t target) {
    if (dice->compares != 0) {
        return dice->compares >> ((face >= target) + (face > target)) & 1;
    }
    if (dice->passes < 0) {
        return face;
    }
    const int32_t *test = pack->arrays[dice->passes];
    for (int32_t left = *test++; left > 0; left--, test += 3) {
        if (face >= test[0] && face <= test[1] && ((face ^ test[0]) & test[2]) == 0) {
            return 1;
        }
    }
    return 0;
}

static int32_t face_of(const hr_pack *pack, const hr_dice *dice, int32_t side) {
    return dice->faces < 0 ? dice->first + side : pack->arrays[dice->faces][side];
}

/* The kept dice are a heap with the worst on top, which a better one pushes out. */
static void keep(int32_t *kept, int32_t count, int32_t merit) {
    if (count == 0 || merit <= kept[0]) {
        return;
    }
    int32_t hole = 0;
    for (int32_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && kept[child + 1] < kept[child];
        if (kept[child] >= merit) {
            break;
        }
        kept[hole] = kept[child];
        hole = child;
    }
    kept[hole] = merit;
}

static bool add_to_total(const hr_pack *pack, const hr_dice *dice, int32_t *roll, int32_t face) {
    const int64_t total = (int64_t)roll[HR_ROLL_TOTAL] + score(pack, dice, face, roll[HR_ROLL_TARGET]);
    roll[HR_ROLL_TOTAL] = (int32_t)total;
    return total == roll[HR_ROLL_TOTAL];
}

/* Takes the reply if there is one, and says whether the game must stop for it. */
static bool must_wait(hr_game *game, int32_t kind, const int32_t *values, int32_t count) {
    if (game->replied) {
        game->replied = 0;
        return false;
    }
    game->reply = HR_ROLL_FOR_ME;
    if (!(game->at.flags & HR_REAL_DICE)) {
        return false;
    }
    hr_jot(game, &game->request, kind, game->at.audience, values, count);
    return true;
}

HR_SHARED int32_t hr_roll(hr_game *game, const hr_dice *dice, int32_t *registers) {
    const hr_pack *const pack = game->pack;
    int32_t *const kept = registers + HR_ROLL_KEPT;
    /* Keeping the lowest is keeping the highest with every bit turned over. */
    const int32_t flip = -(dice->keeping == HR_KEEP_LOWEST);

    if (!game->replied) {
        registers[HR_ROLL_COUNT] <<= dice->paired;
        registers[HR_ROLL_NUMBER] = 1;
        registers[HR_ROLL_TOTAL] = 0;
    }
    const int32_t whole_dice = registers[HR_ROLL_COUNT] >> dice->paired;
    const int32_t keeps = dice->keep < whole_dice ? dice->keep : whole_dice;
    for (int32_t slot = 0; slot < keeps && !game->replied; slot++) {
        kept[slot] = INT32_MIN;
    }

    for (; registers[HR_ROLL_NUMBER] <= registers[HR_ROLL_COUNT]; registers[HR_ROLL_NUMBER]++) {
        registers[HR_ROLL_RESULT] = 0;
        if (must_wait(game, HR_EVENT_DIE, registers, 3)) {
            return HR_NEEDS_DIE;
        }
        int32_t face = game->reply;
        if (face == HR_ROLL_FOR_ME) {
            face = face_of(pack, dice, hr_draw(game, (uint32_t)dice->sides));
        } else {
            for (int32_t side = 0; face_of(pack, dice, side) != face;) {
                if (++side == dice->sides) {
                    return HR_INVALID;
                }
            }
        }
        registers[HR_ROLL_RESULT] = face;
        hr_tell(game, HR_EVENT_DIE, game->at.audience, registers, 3);
        if (--game->at.steps_left <= 0) {
            return -HR_ENDLESS;
        }
        if (dice->paired) {
            if (registers[HR_ROLL_NUMBER] & 1) {
                registers[HR_ROLL_TENS] = face;
                continue;
            }
            face += 10 * registers[HR_ROLL_TENS];
        }
        if (dice->keeping != HR_KEEP_ALL) {
            keep(kept, keeps, face ^ flip);
        } else if (!add_to_total(pack, dice, registers, face)) {
            return -HR_OVERFLOW;
        }
    }

    for (int32_t slot = 0; slot < keeps; slot++) {
        if (!add_to_total(pack, dice, registers, kept[slot] ^ flip)) {
            return -HR_OVERFLOW;
        }
    }
    registers[HR_ROLL_RESULT] = registers[HR_ROLL_TOTAL];
    hr_tell(game, HR_EVENT_ROLL, game->at.audience, registers, 1);
    return HR_OK;
}

HR_SHARED int32_t hr_pick(hr_game *game, int32_t *list, int32_t picked) {
    const int32_t *const weights = list + 2;
    uint32_t total = 0;
    for (int32_t candidate = 0; candidate < list[1]; candidate++) {
        total += (uint32_t)weights[candidate];
        if (total > INT32_MAX) {
            return -HR_OVERFLOW;
        }
    }
    if (total == 0) {
        return HR_OK;
    }
    if (must_wait(game, HR_EVENT_PICK, list, 2 + list[1])) {
        return HR_NEEDS_PICK;
    }
    uint32_t chosen = (uint32_t)game->reply - (uint32_t)list[0];
    if (game->reply == HR_ROLL_FOR_ME) {
        chosen = 0;
        for (int32_t left = hr_draw(game, total); left >= weights[chosen]; chosen++) {
            left -= weights[chosen];
        }
    } else if (chosen >= (uint32_t)list[1] || weights[chosen] == 0) {
        return HR_INVALID;
    }
    list[0] += (int32_t)chosen;
    hr_tell(game, HR_EVENT_PICK, game->at.audience, list, 1);
    game->at.instruction = picked - 1;
    return HR_OK;
}
