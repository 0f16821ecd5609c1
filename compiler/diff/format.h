// Writing a diff. Users' text is escaped for each format.
#ifndef DIFF_FORMAT_H
#define DIFF_FORMAT_H

#include "diff/diff.h"

typedef struct {
    bool color; // in text
    bool all;   // and not only the start of each long list
} DiffStyle;

void diff_text(Buffer *out, const Diff *diff, DiffStyle style);
void diff_markdown(Buffer *out, const Diff *diff, DiffStyle style);
void diff_html(Buffer *out, const Diff *diff, DiffStyle style);

// The caller lets it go.
struct json_t *diff_json(Arena *arena, const Diff *diff);

#endif
