// Whole-number helpers that C lacks.
#ifndef BASE_ARITHMETIC_H
#define BASE_ARITHMETIC_H

#include <stdint.h>

static inline int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t clamped(int64_t value, int64_t low, int64_t high) {
    return smaller(larger(value, low), high);
}

// 1 if both are 0, so that it can always divide.
static inline int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return larger(1, larger(a, -a));
}

static inline int64_t common_multiple(int64_t a, int64_t b) {
    return a / common_divisor(a, b) * b;
}

static inline int64_t divide_down(int64_t a, int64_t b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static inline int64_t divide_up(int64_t a, int64_t b) {
    return -divide_down(-a, b);
}

#endif
