// Keeping users' text text, in the formats that we write. Each spells out control characters, as
// buffer_printable does.
#ifndef BASE_ESCAPE_H
#define BASE_ESCAPE_H

#include "base/buffer.h"

// For HTML and SVG, between tags or in a quoted attribute.
void buffer_html(Buffer *buffer, const char *text);

// For a line or a table cell of Markdown.
void buffer_markdown(Buffer *buffer, const char *text);

// One cell of CSV, quoted if need be. An apostrophe goes before text that a spreadsheet would run as a
// formula.
void buffer_csv(Buffer *buffer, const char *text);

#endif
