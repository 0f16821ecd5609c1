// When a question is too large, the variable to name is the one with the most values among its states.
#include <stdlib.h>

#include "odds/explore.h"

enum { MOST_SAMPLES = 2000, MOST_SAMPLED_WORDS = 4 * 1000 * 1000, MOST_PLACES = 8 };

// States that stand at one place in the rules, so that their words mean the same.
typedef struct {
    size_t width;
    LIST(int32_t) words; // state after state
} Likeness;

typedef struct {
    const char *name;
    size_t values;
    int64_t spread;
} Suspect;

static int compare_words(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) - (*(const int32_t *)a < *(const int32_t *)b);
}

// `unnamed` is the most values of a word that is no variable: the round of a `repeat`, or part of a sum.
static void accuse(Explorer *explorer, const Likeness *alike, Suspect *worst, size_t *unnamed) {
    size_t count = alike->words.count / alike->width;
    int32_t column[MOST_SAMPLES];
    for (size_t word = 0; word < alike->width; word++) {
        for (size_t i = 0; i < count; i++) {
            column[i] = alike->words.items[i * alike->width + word];
        }
        qsort(column, count, sizeof *column, compare_words);
        Suspect suspect = {.values = 1, .spread = (int64_t)column[count - 1] - column[0]};
        for (size_t i = 1; i < count; i++) {
            suspect.values += column[i] != column[i - 1];
        }
        if (suspect.values > worst->values ||
            (suspect.values == worst->values && suspect.spread > worst->spread)) {
            suspect.name =
                probe_word_name(explorer->probe, (ProbeKey){alike->words.items, alike->width}, word);
            *worst = suspect.name ? suspect : *worst;
            *unnamed = !suspect.name && suspect.values > *unnamed ? suspect.values : *unnamed;
        }
    }
}

void blame_variable(Explorer *explorer, Exploration *exploration) {
    uint32_t count = keys_count(&exploration->states);
    if (count <= explorer->blamed_states) {
        return;
    }
    Arena *arena = arena_new();
    Likeness places[MOST_PLACES] = {0};
    size_t words = 0;
    // From the latest back, with an uneven stride that falls into step with no loop.
    for (uint32_t i = 0; i < MOST_SAMPLES && i < count && words < MOST_SAMPLED_WORDS; i++) {
        uint32_t stride = count / MOST_SAMPLES;
        uint32_t back = stride ? i * stride + (i * 2654435761U >> 8) % stride : i;
        TaggedKey key = keys_read(explorer->meter, &exploration->states, count - 1 - back);
        for (Likeness *alike = places; key.tag >= TAG_RUNNING && alike < places + MOST_PLACES; alike++) {
            if (alike->width == 0 || (alike->width == key.count && alike->words.items[0] == key.words[0])) {
                alike->width = key.count;
                for (size_t word = 0; word < key.count; word++, words++) {
                    PUSH(arena, alike->words, key.words[word]);
                }
                break;
            }
        }
    }
    Suspect worst = {.values = 1};
    size_t unnamed = 0;
    for (size_t i = 0; i < MOST_PLACES && places[i].width; i++) {
        accuse(explorer, &places[i], &worst, &unnamed);
    }
    arena_free(arena);
    if (worst.name && 10 * worst.values >= unnamed) {
        explorer->blamed_states = count;
        explorer->setback.variable = worst.name;
        explorer->setback.still_growing = exploration->graph.states.count < count;
    }
}
