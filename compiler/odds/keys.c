// Open addressing over keys that are packed end to end.
#include "odds/keys.h"

#include <string.h>

enum { MOST_BYTES_A_WORD = 5, FIRST_SLOTS = 16, MOST_KEYS = 1 << 30 };

// Large arrays of state are mostly alike. In a long key, a word that many more repeat is followed by these
// two bytes, with which no number is ever packed, and how many.
enum { LONG_KEY = 32, LONG_RUN = 4, RUN_MARK = 0x80, RUN_MARK_END = 0 };

// Seven bits a byte, the lowest first; the top bit says that more follow.
static inline unsigned char *pack(unsigned char *at, uint32_t bits) {
    for (; bits >= 0x80; bits >>= 7) {
        *at++ = (unsigned char)(bits | 0x80);
    }
    *at = (unsigned char)bits;
    return at + 1;
}

static inline uint32_t unpack(const unsigned char **at) {
    uint32_t bits = 0;
    for (unsigned shift = 0;; shift += 7) {
        unsigned char byte = *(*at)++;
        bits |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return bits;
        }
    }
}

static inline size_t start_of(const KeySet *keys, uint32_t number) {
    return number ? keys->ends.items[number - 1] : 0;
}

static size_t repeats_after(TaggedKey key, size_t word) {
    size_t end = word + 1;
    while (end < key.count && key.words[end] == key.words[word]) {
        end++;
    }
    return end - word - 1;
}

static void double_slots(Meter *meter, KeySet *keys) {
    __typeof__(keys->slots) old = keys->slots;
    size_t count = old.count ? 2 * old.count : FIRST_SLOTS;
    keys->slots = (__typeof__(old)){.count = count};
    RESERVE(meter, keys->slots, count);
    memset(keys->slots.items, 0, count * sizeof(KeySlot));
    EACH (slot, old) {
        if (slot->number) {
            size_t at = slot->hash & (count - 1);
            while (keys->slots.items[at].number) {
                at = (at + 1) & (count - 1);
            }
            keys->slots.items[at] = *slot;
        }
    }
    RELEASE(meter, old);
}

// Packs the key after all the others, and gives its slot, or the empty one where it belongs.
static inline KeySlot *locate(Meter *meter, KeySet *keys, TaggedKey key, size_t *length) {
    size_t used = keys->ends.count;
    // Rather than leap past the budget, the slots fill up a little more while the work unwinds.
    if (2 * used >= keys->slots.count &&
        (meter_fits(meter, 2 * keys->slots.count, sizeof(KeySlot)) || 4 * used >= 3 * keys->slots.count)) {
        double_slots(meter, keys);
    }
    RESERVE(meter, keys->bytes, keys->bytes.count + (key.count + 1) * MOST_BYTES_A_WORD);
    unsigned char *packed = keys->bytes.items + keys->bytes.count;
    unsigned char *end = pack(packed, key.tag);
    const uint64_t multiplier = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = (key.tag + UINT64_C(1)) * multiplier;
    for (size_t i = 0; i < key.count; i++) {
        // The sign goes to the lowest bit, so that small negative words are short too.
        uint32_t bits = (uint32_t)key.words[i] << 1 ^ (key.words[i] < 0 ? UINT32_MAX : 0);
        end = pack(end, bits);
        mixed = ((mixed << 5 | mixed >> 59) ^ bits) * multiplier;
        size_t repeats = key.count < LONG_KEY ? 0 : repeats_after(key, i);
        if (repeats >= LONG_RUN) {
            *end++ = RUN_MARK;
            *end++ = RUN_MARK_END;
            end = pack(end, (uint32_t)repeats);
            mixed = (mixed + repeats) * multiplier;
            i += repeats;
        }
    }
    *length = (size_t)(end - packed);
    uint32_t hash = (uint32_t)(((mixed ^ mixed >> 32) * multiplier) >> 32);
    size_t mask = keys->slots.count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        KeySlot *slot = &keys->slots.items[at];
        if (slot->number == 0) {
            slot->hash = hash;
            return slot;
        }
        if (slot->hash == hash) {
            size_t start = start_of(keys, slot->number - 1);
            if (keys->ends.items[slot->number - 1] - start == *length &&
                memcmp(keys->bytes.items + start, packed, *length) == 0) {
                return slot;
            }
        }
    }
}

uint32_t keys_add(Meter *meter, KeySet *keys, TaggedKey key) {
    size_t length = 0;
    KeySlot *slot = locate(meter, keys, key, &length);
    if (slot->number == 0) {
        keys->bytes.count += length;
        APPEND(meter, keys->ends, keys->bytes.count);
        slot->number = keys_count(keys);
        if (slot->number >= MOST_KEYS) {
            meter_stop(meter, METER_OUT_OF_MEMORY);
        }
    }
    return slot->number - 1;
}

uint32_t keys_find(Meter *meter, KeySet *keys, TaggedKey key) {
    size_t length = 0;
    uint32_t number = locate(meter, keys, key, &length)->number;
    return number ? number - 1 : NO_KEY;
}

TaggedKey keys_read(Meter *meter, KeySet *keys, uint32_t number) {
    const unsigned char *at = keys->bytes.items + start_of(keys, number);
    const unsigned char *end = keys->bytes.items + keys->ends.items[number];
    RESERVE(meter, keys->words, (size_t)(end - at));
    TaggedKey key = {.tag = unpack(&at)};
    while (at < end) {
        if (at[0] == RUN_MARK && at[1] == RUN_MARK_END) {
            at += 2;
            size_t repeats = unpack(&at);
            RESERVE(meter, keys->words, key.count + repeats + (size_t)(end - at));
            for (; repeats > 0; repeats--, key.count++) {
                keys->words.items[key.count] = keys->words.items[key.count - 1];
            }
            continue;
        }
        uint32_t bits = unpack(&at);
        keys->words.items[key.count++] = (int32_t)(bits >> 1) ^ -(int32_t)(bits & 1);
    }
    key.words = keys->words.items;
    return key;
}

void keys_free(Meter *meter, KeySet *keys) {
    RELEASE(meter, keys->bytes);
    RELEASE(meter, keys->ends);
    RELEASE(meter, keys->slots);
    RELEASE(meter, keys->words);
}
