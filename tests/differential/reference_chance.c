// The reference's dice, picks and choices.
#include <stdlib.h>

#include "base/arithmetic.h"
#include "differential/reference.h"

enum { MOST_TRIES = 30 };

static size_t choose_evenly(Reference *reference, size_t count) {
    int64_t weights[MOST_CANDIDATES];
    for (size_t index = 0; index < count; index++) {
        weights[index] = 1;
    }
    return reference->choose(reference, weights, count);
}

static Amount roll_one(Reference *reference, const Handful *handful) {
    tell(reference, "die", reference->audience, "");
    Amount face = ONE * handful->faces.items[choose_evenly(reference, handful->faces.count)];
    PUSH(reference->arena, reference->replies, face);
    return face;
}

static int by_size(const void *a, const void *b) {
    return (*(const Amount *)a > *(const Amount *)b) - (*(const Amount *)a < *(const Amount *)b);
}

Amount roll_dice(Reference *reference, const Formula *dice) {
    const Handful *handful = dice->handful;
    int64_t count = evaluate(reference, dice->parts.items[0]) / ONE;
    halt(reference, count < 0 ? STOP_FAULT : count > MOST_CANDIDATES ? STOP_UNSURE : STOP_NONE);
    Amount target = dice->parts.count > 1 ? evaluate(reference, dice->parts.items[1]) : 0;
    if (reference->stop) {
        return 0;
    }
    Amount faces[MOST_CANDIDATES];
    for (int64_t die = 0; die < count; die++) {
        faces[die] = roll_one(reference, handful);
        faces[die] = handful->paired ? 10 * faces[die] + roll_one(reference, handful) : faces[die];
    }
    qsort(faces, (size_t)count, sizeof *faces, by_size);
    int64_t kept = handful->keep ? smaller(abs(handful->keep), count) : count;
    Amount total = 0;
    for (int64_t die = 0; die < kept; die++) {
        Amount face = faces[handful->keep > 0 ? count - 1 - die : die];
        total += dice->form == FORM_DICE ? face
                 : dice->split           ? ONE * (group_of(dice->split, face) == 0)
                                         : ONE * stands(face, dice->relation, target);
    }
    return total;
}

Amount draw(Reference *reference, const Formula *pick) {
    Amount low = evaluate(reference, pick->parts.items[0]);
    Amount high = evaluate(reference, pick->parts.items[1]);
    int64_t weights[MOST_CANDIDATES];
    size_t count = 0;
    bool has_weight = false;
    Buffer text = {.arena = reference->arena};
    for (Amount at = low; at <= high && !reference->stop; at += ONE) {
        pick->variable->values[0] = at;
        int64_t weight = weights[count++] = evaluate(reference, pick->parts.items[2]) / ONE;
        halt(reference, weight < 0 ? STOP_FAULT : count == MOST_CANDIDATES ? STOP_UNSURE : STOP_NONE);
        has_weight |= weight > 0;
        buffer_format(&text, " %d", (int)weight);
    }
    if (reference->stop || !has_weight) {
        return halt(reference, STOP_NEVER);
    }
    tell(reference, "pick", reference->audience, buffer_text(&text));
    Amount picked = low + ONE * (Amount)reference->choose(reference, weights, count);
    PUSH(reference->arena, reference->replies, picked);
    return picked;
}

static bool is_accepted(Reference *reference, const Item *choice, Amount answer) {
    choice->subject->values[0] = answer;
    return !choice->when || evaluate(reference, choice->when) || reference->stop;
}

static Amount follow_policy(Reference *reference, const Item *choice) {
    Amount answer = 0;
    EACH (policy, reference->question->policies) {
        if ((*policy)->item == choice) {
            answer = fitted(reference, choice->results[0], evaluate(reference, *policy));
        }
    }
    return is_accepted(reference, choice, answer) ? answer : halt(reference, STOP_FAULT);
}

Amount ask_choice(Reference *reference, const Item *choice) {
    int side = choice->by ? (int)(evaluate(reference, choice->by) / ONE) : TO_REFEREE;
    const char *prompt = message_text(reference, choice->body, 0);
    if (reference->question) {
        return follow_policy(reference, choice);
    }
    Domain domain = choice->results[0];
    for (int tries = 0; tries < MOST_TRIES && !reference->stop; tries++) {
        tell(reference, "ask", side, prompt);
        Amount answer =
            domain.low + domain_step(domain) * (Amount)choose_evenly(reference, domain_size(domain));
        PUSH(reference->arena, reference->replies, answer);
        if (is_accepted(reference, choice, answer)) {
            return answer;
        }
    }
    return halt(reference, STOP_UNSURE);
}
