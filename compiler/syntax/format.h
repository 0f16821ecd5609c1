// Laying a file out in the one style, which docs/formatting.md describes.
#ifndef SYNTAX_FORMAT_H
#define SYNTAX_FORMAT_H

#include "base/context.h"

// NULL if it reported an error: one of syntax, or that the result would be too large a file.
const char *format_source(Context *context, const Source *source);

// The same for a text that was built in memory, and is clean UTF-8.
const char *format_text(Context *context, const char *text);

#endif
