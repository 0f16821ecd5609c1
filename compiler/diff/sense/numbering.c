// Numbering meanings, so that two are the same just when their numbers are.
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "diff/comparison.h"

// Plain values need no number of their own: they stand far above those that are handed out.
#define WHOLE_NUMBERS (INT64_C(1) << 40)
#define TRUTHS (INT64_C(1) << 41)
#define MEMBERS (INT64_C(1) << 60)

// Keys such as `odd` are spelled out value by value, up to this many, to be the same as `1, 3, 5`.
enum { MOST_SPELLED_OUT = 512 };

Sense kept_sense(const Map *map, const void *address) {
    const Sense *kept = map_get_at(map, address);
    return kept ? *kept : 0;
}

static Sense fill_slot(Arena *arena, void **slot, Sense sense) {
    *slot = *slot ? *slot : NEW(arena, Sense);
    return *(Sense *)*slot = sense;
}

void keep_sense(Arena *arena, Map *map, const void *address, Sense sense) {
    fill_slot(arena, map_slot_at(arena, map, address), sense);
}

static Sense number_bytes(Comparison *comparison, Map *map, const void *bytes, size_t length) {
    void **slot = map_slot(comparison->arena, map, bytes, length);
    return *slot ? *(Sense *)*slot : fill_slot(comparison->arena, slot, ++comparison->sense_count);
}

Sense sense_of_words(Comparison *comparison, const Sense *words, size_t count) {
    return count ? number_bytes(comparison, &comparison->senses, words, count * sizeof *words) : 0;
}

Sense text_sense(Comparison *comparison, const char *text) {
    return number_bytes(comparison, &comparison->texts, text, strlen(text));
}

void add_word(Comparison *comparison, Sense word) {
    PUSH(comparison->arena, comparison->words, word);
}

static int compare_senses(const void *first, const void *second) {
    Sense a = *(const Sense *)first;
    Sense b = *(const Sense *)second;
    return (a > b) - (a < b);
}

void sort_words(Comparison *comparison, size_t from) {
    if (comparison->words.count > from + 1) {
        qsort(comparison->words.items + from, comparison->words.count - from, sizeof(Sense), compare_senses);
    }
}

Sense seal_words(Comparison *comparison, size_t from) {
    size_t count = comparison->words.count - from;
    comparison->words.count = from;
    return count ? sense_of_words(comparison, comparison->words.items + from, count) : 0;
}

static Sense member_sense(Comparison *comparison, int side, const Enum *enumeration, int32_t value) {
    const EnumPairing *pairing = enum_pairing(comparison, side, enumeration);
    bool has_earlier = side == BEFORE || pairing->places[value] >= 0;
    if (side == AFTER && has_earlier) {
        value = pairing->places[value];
        enumeration = pairing->partner;
    }
    // An enum written in place turns into another as soon as one of those who share it gains a member.
    if (enumeration->kind == ENUM_IN_PLACE) {
        return SENSE(comparison, MEMBERS,
                     text_sense(comparison, enumeration->members.items[value].name.symbol->folded));
    }
    return MEMBERS + (pairing->identity * 2 + has_earlier) * (LIMIT_MEMBERS + 1) + value;
}

Sense value_sense(Comparison *comparison, int side, const Type *type, int32_t value) {
    if (type->kind == TYPE_ENUM) {
        return member_sense(comparison, side, type->enumeration, value);
    }
    if (type->kind == TYPE_TRUTH) {
        return TRUTHS + value;
    }
    int64_t divisor = common_divisor(value, type->denominator);
    return divisor == type->denominator
               ? WHOLE_NUMBERS + value / divisor
               : SENSE(comparison, WHOLE_NUMBERS, value / divisor, type->denominator / divisor);
}

Sense type_sense(Comparison *comparison, int side, const Type *type) {
    size_t from = comparison->words.count;
    add_word(comparison, type->kind);
    if (type->kind == TYPE_ENUM) {
        add_word(comparison, enum_pairing(comparison, side, type->enumeration)->identity);
    } else if (type->kind == TYPE_RECORD) {
        EACH (field, type->record->fields) {
            add_word(comparison, type_sense(comparison, side, &field->type));
        }
    } else {
        add_word(comparison, type->denominator);
        EACH (run, type->values) {
            add_word(comparison, SENSE(comparison, run->low, run->high,
                                       run->low == run->high ? PARITY_ANY : run->parity));
        }
    }
    return seal_words(comparison, from);
}

typedef struct {
    Run run;
    Sense result;
} Stretch;

static int compare_stretches(const void *first, const void *second) {
    int32_t a = ((const Stretch *)first)->run.low;
    int32_t b = ((const Stretch *)second)->run.low;
    return (a > b) - (a < b);
}

// Only the places where the result changes count, so that it does not matter how far the subject can reach.
static void add_steps(Comparison *comparison, const Branch *branches, size_t count) {
    LIST(Stretch) stretches = {0};
    bool interleaved = false;
    for (const Branch *branch = branches; branch < branches + count; branch++) {
        EACH (run, branch->values) {
            if (run->parity == PARITY_ANY || (int64_t)run->high - run->low > 2 * (int64_t)MOST_SPELLED_OUT) {
                interleaved |= run->parity != PARITY_ANY;
                PUSH(comparison->arena, stretches, (Stretch){*run, branch->result});
                continue;
            }
            for (int64_t value = run->low; value <= run->high; value += 2) {
                PUSH(comparison->arena, stretches,
                     (Stretch){{(int32_t)value, (int32_t)value, PARITY_ANY}, branch->result});
            }
        }
    }
    if (stretches.count > 1) {
        qsort(stretches.items, stretches.count, sizeof(Stretch), compare_stretches);
    }
    add_word(comparison, interleaved);
    EACH (stretch, stretches) {
        if (interleaved) {
            add_word(comparison, SENSE(comparison, stretch->run.low, stretch->run.high, stretch->run.parity));
            add_word(comparison, stretch->result);
        } else if (stretch == stretches.items) {
            add_word(comparison, stretch->result);
        } else if (stretch->result != stretch[-1].result) {
            add_word(comparison, stretch->run.low);
            add_word(comparison, stretch->result);
        }
    }
}

// For an enum whose members have moved, which is a difference in itself.
static void add_members(Comparison *comparison, int side, const Type *subject, const Branch *branches,
                        size_t count) {
    size_t from = comparison->words.count;
    for (const Branch *branch = branches; branch < branches + count; branch++) {
        if (branch->is_else) {
            add_word(comparison, SENSE(comparison, 0, branch->result));
            continue;
        }
        EACH (run, branch->values) {
            for (int32_t value = run->low; value <= run->high; value += run->parity == PARITY_ANY ? 1 : 2) {
                Sense member = value_sense(comparison, side, subject, value);
                add_word(comparison, SENSE(comparison, member, branch->result));
            }
        }
    }
    sort_words(comparison, from);
}

Sense branches_sense(Comparison *comparison, int side, const Type *subject, const Branch *branches,
                     size_t count) {
    const EnumPairing *pairing =
        subject->kind == TYPE_ENUM ? enum_pairing(comparison, side, subject->enumeration) : NULL;
    size_t from = comparison->words.count;
    add_word(comparison, pairing ? -pairing->identity : subject->denominator);
    if (pairing && !pairing->steady) {
        add_members(comparison, side, subject, branches, count);
    } else {
        add_steps(comparison, branches, count);
    }
    return seal_words(comparison, from);
}
