// The frame of a self-contained web page, with the style sheet in page.css.
#ifndef CHART_PAGE_H
#define CHART_PAGE_H

#include "base/buffer.h"

// Everything up to <body>, whose content goes in <main>. The page may run no script and load nothing.
// `more_style` is CSS that follows the shared sheet.
void page_begin(Buffer *out, const char *title, const char *more_style);
void page_end(Buffer *out);

#endif
