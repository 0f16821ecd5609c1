// Random packs that are small enough to play out die by die. Each has
//
//     state a, b: 0..3, and t: 0..2, which counts the steps in a pack that does not loop
//     state spent: 0.., which is only added to
//     action step
//     def over, def keep and def wish(n), which neither roll nor fail
//     question q: does `step` until `over`, answers the choice by `wish`, and is `given keep`.
//                 It reports a, then b + 1d2, then mean(spent).
#ifndef SUPPORT_SMALL_PACK_H
#define SUPPORT_SMALL_PACK_H

#include <stdint.h>

#include "base/arena.h"

const char *small_pack(Arena *arena, uint64_t seed);

#endif
