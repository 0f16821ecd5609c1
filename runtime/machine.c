/* The machine: the one place that gives instructions their meaning. */
#include "machine.h"

/* Divides in 32 bits, which small processors can afford. The divisor is not 0. */
static int64_t divide(int32_t operation, int32_t dividend, int32_t divisor) {
    if (divisor == -1) {
        return operation == HR_OP_MODULO ? 0 : -(int64_t)dividend;
    }
    int32_t quotient = dividend / divisor;
    int32_t rest = dividend % divisor;
    if (rest != 0 && (rest ^ divisor) < 0) {
        quotient--;
        rest += divisor;
    }
    switch (operation) {
    case HR_OP_MODULO: return rest;
    case HR_OP_DIVIDE_UP: return quotient + (rest != 0);
    case HR_OP_DIVIDE_NEAREST:
        return quotient + (divisor > 0 ? rest >= divisor - rest : rest <= divisor - rest);
    default: return quotient;
    }
}

static hr_status ask(hr_game *game, int32_t *answer, int32_t value_count) {
    if (game->replied) {
        game->replied = 0;
        *answer = game->reply;
        return HR_OK;
    }
    hr_jot(game, &game->request, HR_EVENT_CHOICE, answer[-1], answer + 1, value_count);
    hr_send(game, &game->request);
    return HR_NEEDS_ANSWER;
}

/* The instructions that send events or may wait. */
static hr_status reach_out(hr_game *game, const hr_instruction *now, int32_t *a) {
    switch (now->operation) {
    case HR_OP_DIE: a[HR_ROLL_COUNT] = 1; /* fall through */
    case HR_OP_ROLL: return hr_roll(game, game->pack->dice + now->c, a);
    case HR_OP_PICK: return hr_pick(game, a);
    case HR_OP_ASK: return ask(game, a, now->b);
    default:
        if (now->operation == HR_OP_ENTER && a[-1] == 0) {
            game->witnesses = game->at.audience;
        }
        hr_tell(game, now->c, now->operation == HR_OP_TELL_SIDE ? a[-1] : game->at.audience, a, now->b);
        return HR_OK;
    }
}

/* One function, so that the position stays in the processor's registers. In its switch, `continue` goes on to
 * the next instruction, and `break` takes the jump. */
HR_SHARED int32_t hr_run(hr_game *game) {
    const hr_instruction *const code = game->pack->code;
    const hr_instruction *next = code + game->at.instruction;
    const hr_instruction *now;
    int32_t *const cells = game->cells;
    int32_t *r = cells + game->at.frame;
    int32_t *a;
    int64_t wide;
    int32_t status, number, mishap;

    for (;;) {
        now = next++;
        a = r + now->a;
        switch ((hr_operation)now->operation) {
        case HR_OP_NUMBER: *a = now->b; continue;
        case HR_OP_COPY: *a = r[now->b]; continue;
        case HR_OP_LOAD: *a = cells[now->c]; continue;
        case HR_OP_LOAD_AT: *a = cells[now->c + r[now->b]]; continue;
        case HR_OP_STORE: number = now->c; goto store;
        case HR_OP_STORE_AT:
            number = now->c + r[now->b];
        store:
            hr_write(game, number, *a);
            continue;
        case HR_OP_FETCH: *a = game->pack->arrays[now->c][r[now->b]]; continue;
        case HR_OP_BAND:
        case HR_OP_RATIO:
            *a = hr_find_band(game->pack->arrays[now->c], r[now->b], r[now->b + 1],
                              now->operation == HR_OP_RATIO);
            continue;

        case HR_OP_ADD: wide = (int64_t)r[now->b] + r[now->c]; goto narrow;
        case HR_OP_ADD_NUMBER: wide = (int64_t)r[now->b] + now->c; goto narrow;
        case HR_OP_SUBTRACT: wide = (int64_t)r[now->b] - r[now->c]; goto narrow;
        case HR_OP_TIMES: wide = (int64_t)r[now->b] * r[now->c]; goto narrow;
        case HR_OP_TIMES_NUMBER: wide = (int64_t)r[now->b] * now->c; goto narrow;
        case HR_OP_DIVIDE_DOWN:
        case HR_OP_DIVIDE_UP:
        case HR_OP_DIVIDE_NEAREST:
        case HR_OP_MODULO:
            if (r[now->c] == 0) {
                mishap = HR_ZERO_DIVISOR;
                goto mishap;
            }
            wide = divide(now->operation, r[now->b], r[now->c]);
        narrow:
            if (wide < INT32_MIN || wide > INT32_MAX) {
                goto overflow;
            }
            *a = (int32_t)wide;
            continue;
        case HR_OP_MIN: *a = r[now->b] < r[now->c] ? r[now->b] : r[now->c]; continue;
        case HR_OP_MAX: *a = r[now->b] > r[now->c] ? r[now->b] : r[now->c]; continue;
        case HR_OP_CLAMP: *a = *a < now->b ? now->b : *a > now->c ? now->c : *a; continue;
        case HR_OP_CHECK:
            if (*a >= now->b && *a <= now->c) {
                continue;
            }
            number = 1;
            status = HR_FAULT;
            goto as_written;

        case HR_OP_JUMP: break;
#define JUMP_IF(test)                                                                                        \
    if (test) {                                                                                              \
        break;                                                                                               \
    }                                                                                                        \
    continue
        case HR_OP_IF_EQUAL: JUMP_IF(*a == r[now->b]);
        case HR_OP_IF_UNEQUAL: JUMP_IF(*a != r[now->b]);
        case HR_OP_IF_LESS: JUMP_IF(*a < r[now->b]);
        case HR_OP_IF_AT_MOST: JUMP_IF(*a <= r[now->b]);
        case HR_OP_IF_IS: JUMP_IF(*a == now->b);
        case HR_OP_IF_IS_NOT: JUMP_IF(*a != now->b);
        case HR_OP_IF_BELOW: JUMP_IF(*a < now->b);
        case HR_OP_IF_ABOVE: JUMP_IF(*a > now->b);
        case HR_OP_IF_CHOSEN: JUMP_IF(hr_undo_entry(game, now->b + *a)[1] != 0);
#undef JUMP_IF
        case HR_OP_SWITCH: now = next + *a; break;
        case HR_OP_LOOP:
            if (*a >= r[now->b]) {
                continue;
            }
            ++*a;
            break;
        case HR_OP_STEP:
            if (--game->at.steps_left <= 0) {
                goto endless;
            }
            continue;

        case HR_OP_CALL:
            if (--game->at.work_left <= 0) {
                goto endless;
            }
            *a = (int32_t)(next - code);
            r = a + 1;
            break;
        case HR_OP_RETURN:
            number = r[-1];
            for (int32_t result = 0; result < now->b; result++) {
                r[result - 1] = a[result];
            }
            if (number == 0) {
                return HR_OK;
            }
            next = code + number;
            r -= next[-1].a + 1;
            continue;

        case HR_OP_TRY:
            a[0] = game->at.handler;
            a[1] = now->c;
            a[2] = (int32_t)(r - cells);
            game->at.handler = (int32_t)(a - cells);
            continue;
        case HR_OP_END_TRY: game->at.handler = *a; continue;
        case HR_OP_GUARD:
            if (*a != HR_NEVER) {
                continue;
            }
            /* fall through */
        case HR_OP_NEVER:
            if (game->at.handler != 0) {
                a = cells + game->at.handler;
                game->at.handler = a[0];
                next = code + a[1];
                r = cells + a[2];
                continue;
            }
            /* fall through */
        case HR_OP_REFUSE:
        case HR_OP_FAULT:
            number = now->b;
            status = now->operation == HR_OP_FAULT ? HR_FAULT : HR_REFUSED;
            goto as_written;

        case HR_OP_ACTOR:
            if (r[-1] == 0) {
                game->at.actor = *a;
            }
            continue;
        case HR_OP_HIDE:
            number = game->at.audience;
            if (r[now->b] != HR_EVERYONE && r[now->b] != number) {
                game->at.audience = number == HR_EVERYONE ? r[now->b] : HR_REFEREE;
            }
            *a = number;
            continue;
        case HR_OP_REVEAL: game->at.audience = *a; continue;
        case HR_OP_ENTER:
            if (--game->at.steps_left <= 0) {
                goto endless;
            }
            /* fall through */
        case HR_OP_TELL:
        case HR_OP_TELL_SIDE:
            if (!(game->at.flags & HR_LISTENING)) {
                continue;
            }
            goto outside;
        case HR_OP_DIE:
            if (game->at.flags == 0 && game->at.steps_left > 1) {
                game->at.steps_left--;
                *a = 1 + hr_draw(game, (uint32_t)now->b);
                continue;
            }
            /* fall through */
        case HR_OP_ROLL:
        case HR_OP_PICK:
        case HR_OP_ASK:
        outside:
            game->at.instruction = (int32_t)(now - code);
            game->at.frame = (int32_t)(r - cells);
            status = reach_out(game, now, a);
            if (status == HR_FAULT) {
                mishap = game->problem.mishap;
                goto mishap;
            }
            if (status > HR_FAULT) {
                return status;
            }
            if (status == HR_OK && now->operation == HR_OP_PICK) {
                break;
            }
            continue;
        case HR_OP_WEIGH: a[2 + a[1]++] = r[now->b]; continue;
        case HR_OP_ASK_AGAIN: game->at.instruction = now->c; return HR_INVALID;

        case HR_OP_SEARCH:
            game->at.work_left -= game->pack->searches[now->b].zone_count;
            if (game->at.work_left <= 0) {
                goto endless;
            }
            hr_search_start(game, game->pack->searches + now->b, a[1], a[2]);
            continue;
        case HR_OP_PRICE:
            number = *a;
            now = code + now->c;
            next = now + 1;
            goto search;
        case HR_OP_NEXT_LINK:
            number = -1;
        search:
            number = hr_search_next(game, game->pack->searches + now->b, number, r + now->a);
            if (number > 0) {
                continue;
            }
            if (number < 0) {
                goto overflow;
            }
            break;

        case HR_OP_PAUSE:
            game->at.instruction = (int32_t)(now - code);
            game->at.frame = (int32_t)(r - cells);
            return HR_PAUSED;
        }
        next = code + now->c;
    }

as_written:
    mishap = HR_AS_WRITTEN;
    goto problem;
endless:
    mishap = HR_ENDLESS;
    goto mishap;
overflow:
    mishap = HR_OVERFLOW;
mishap:
    number = 0;
    status = HR_FAULT;
problem:
    game->at.instruction = (int32_t)(now - code);
    game->at.frame = (int32_t)(r - cells);
    hr_jot(game, &game->problem, status == HR_FAULT ? HR_EVENT_FAULT : HR_EVENT_REFUSED,
           status == HR_FAULT ? HR_REFEREE : game->at.actor, a, number);
    game->problem.mishap = mishap;
    return status;
}
