// The distribution of a whole roll, without going through its dice one by one.
#include "odds/distribution.h"

// Adds a face to those from the lowest up. Neighbours that score the same are as good as one face.
static void add_face(Meter *meter, Distribution *faces, int64_t score, unsigned long times) {
    mpz_ptr weight = faces->count && LAST(*faces).value == score ? LAST(*faces).weight
                                                                 : distribution_append(meter, faces, score);
    mpz_add_ui(weight, weight, times);
}

static bool passes(const Dice *dice, int64_t face, int32_t target) {
    switch (dice->comparison) {
    case OPERATOR_EQUAL: return face == target;
    case OPERATOR_UNEQUAL: return face != target;
    case OPERATOR_LESS: return face < target;
    case OPERATOR_AT_MOST: return face <= target;
    case OPERATOR_GREATER: return face > target;
    case OPERATOR_AT_LEAST: return face >= target;
    default: return values_has(dice->passing, face);
    }
}

// What each face scores, from the lowest face to the highest. For a count that is not the order of the
// scores.
static Distribution scores_by_face(Meter *meter, const Dice *dice, int32_t target) {
    Distribution faces = {0};
    EACH (run, dice->faces) {
        for (int64_t face = run->low; face <= run->high; face += run->parity == PARITY_ANY ? 1 : 2) {
            if (!dice->tens_and_units) {
                add_face(meter, &faces, face, 1);
            }
            for (int64_t units = run->low; dice->tens_and_units && units <= run->high; units++) {
                add_face(meter, &faces, 10 * face + units, 1);
            }
        }
    }
    distribution_sort(&faces);
    meter_work(meter, 20 * faces.count);
    if (!dice->counts) {
        return faces;
    }
    Distribution scores = {0};
    EACH (face, faces) {
        add_face(meter, &scores, passes(dice, face->value, target), mpz_get_ui(face->weight));
    }
    distribution_free(meter, &faces);
    return scores;
}

// Turns the order round and each value's sign, so that the lowest become the highest.
static void mirror(Distribution *distribution) {
    Term *terms = distribution->items;
    for (size_t low = 0, high = distribution->count; low < high--; low++) {
        Term swapped = terms[low];
        terms[low] = terms[high];
        terms[high] = swapped;
    }
    EACH (term, *distribution) {
        term->value = -term->value;
    }
}

typedef struct {
    Meter *meter;
    const Distribution *faces;
    unsigned long count, kept;
    mpz_t below; // the weight of the faces under the one in hand
} Keeping;

// What a die that beats face `worst` can score beyond it.
static Distribution margins_over(const Keeping *keeping, size_t worst) {
    Distribution margins = {0};
    const Term *faces = keeping->faces->items;
    for (size_t face = worst + 1; keeping->kept > 1 && face < keeping->faces->count; face++) {
        mpz_set(distribution_append(keeping->meter, &margins, faces[face].value - faces[worst].value),
                faces[face].weight);
    }
    distribution_sort(&margins);
    meter_work(keeping->meter, 20 * margins.count);
    return margins;
}

// The rolls whose worst kept die shows face `worst`, by how far their total lies above that face on every
// kept die. It sums over how many dice beat the face, by Horner's rule. The rest show it or less, and `ways`
// counts how they can with no more of them below it than are dropped.
static Distribution rolls_down_to(const Keeping *keeping, size_t worst) {
    Meter *meter = keeping->meter;
    mpz_srcptr equal = keeping->faces->items[worst].weight;
    unsigned long dropped = keeping->count - keeping->kept;
    Distribution margins = margins_over(keeping, worst);
    Distribution one = {0};
    Distribution sum = {0};
    mpz_set_ui(distribution_append(meter, &one, 0), 1);
    mpz_t at_most, ways, too_low, places, rolls;
    mpz_inits(at_most, ways, too_low, places, rolls, NULL);
    mpz_add(at_most, keeping->below, equal);
    mpz_pow_ui(ways, at_most, dropped);
    mpz_pow_ui(too_low, keeping->below, dropped + 1);
    mpz_bin_uiui(places, keeping->count, dropped);
    for (unsigned long rest = dropped + 1; rest <= keeping->count; rest++) {
        // One more die may show anything up to the face, unless it is one too many below it.
        mpz_mul(ways, ways, at_most);
        mpz_sub(ways, ways, too_low);
        mpz_mul(too_low, too_low, equal);
        mpz_mul_ui(too_low, too_low, rest);
        mpz_divexact_ui(too_low, too_low, rest - dropped);
        mpz_mul_ui(places, places, keeping->count - rest + 1);
        mpz_divexact_ui(places, places, rest);
        if (!meter_work(meter, 8 * mpz_size(ways) + 40)) {
            break;
        }
        if (margins.count == 0 && rest < keeping->count) {
            continue;
        }
        if (sum.count) {
            distribution_convolve(meter, &sum, &margins);
        }
        mpz_mul(rolls, ways, places);
        distribution_add(meter, &sum, &one, 0, rolls);
    }
    mpz_clears(at_most, ways, too_low, places, rolls, NULL);
    distribution_free(meter, &one);
    distribution_free(meter, &margins);
    return sum;
}

static Distribution keep_highest(Meter *meter, const Distribution *faces, int32_t count, int32_t kept) {
    Keeping keeping = {
        .meter = meter, .faces = faces, .count = (unsigned long)count, .kept = (unsigned long)kept};
    Distribution total = {0};
    mpz_t one;
    mpz_init_set_ui(one, 1);
    mpz_init(keeping.below);
    for (size_t worst = 0; worst < faces->count && meter->state == METER_RUNNING; worst++) {
        Distribution rolls = rolls_down_to(&keeping, worst);
        distribution_add(meter, &total, &rolls, kept * faces->items[worst].value, one);
        distribution_free(meter, &rolls);
        mpz_add(keeping.below, keeping.below, faces->items[worst].weight);
    }
    mpz_clears(one, keeping.below, NULL);
    return total;
}

Distribution dice_distribution(Meter *meter, const Dice *dice, int32_t count, int32_t target) {
    Distribution faces = scores_by_face(meter, dice, target);
    distribution_reduce(meter, &faces);
    Distribution total = {0};
    if (dice->keep == KEEP_ALL || dice->kept >= count || dice->kept == 0) {
        distribution_sort(&faces);
        total = distribution_repeat(meter, &faces,
                                    dice->keep != KEEP_ALL && dice->kept == 0 ? 0 : (uint32_t)count);
    } else if (dice->keep == KEEP_HIGHEST) {
        total = keep_highest(meter, &faces, count, dice->kept);
    } else {
        mirror(&faces);
        total = keep_highest(meter, &faces, count, dice->kept);
        mirror(&total);
    }
    distribution_free(meter, &faces);
    return total;
}
