// Turning a file as people save it into clean text.
#ifndef BASE_DECODE_H
#define BASE_DECODE_H

#include <stdbool.h>

#include "base/arena.h"

typedef struct {
    // UTF-8 in normal form C, with LF line ends and plain spaces for no-break ones. It holds no NUL, and two
    // follow it. With a problem, it is the text before the problem.
    char *text;
    size_t length;
    bool guessed;        // some bytes were read as Windows-1252,
    size_t first_guess;  // the first of them at about this offset in `text`
    const char *problem; // why the bytes are not text; NULL if they are
} Decoded;

Decoded decode_text(Arena *arena, const char *bytes, size_t length);

#endif
