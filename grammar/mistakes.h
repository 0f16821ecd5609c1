// Saying what is wrong where the parser stopped.
#ifndef GRAMMAR_MISTAKES_H
#define GRAMMAR_MISTAKES_H

#include "parsing.h"

// The tokens that could have stood there.
typedef struct {
    bool has[TOKEN_SIGN + 1];
} Expected;

void report_mistake(Parser *parser, const Expected *expected);

#endif
