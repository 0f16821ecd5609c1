// What the sheets of an xlsx file share: their strings and their number formats.
#ifndef IMPORT_CELLS_WORKBOOK_H
#define IMPORT_CELLS_WORKBOOK_H

#include "import/cells/package.h"

typedef enum { SHOWN_PLAIN, SHOWN_PERCENT, SHOWN_DATE, SHOWN_MONTH, SHOWN_TIME } Shown;

typedef struct {
    Package package;
    Spread *spread;
    Buffer strings; // each ends with a NUL
    LIST(uint32_t) string_starts;
    LIST(uint8_t) styles; // how each shows a number: a Shown
    bool from_1904;       // dates count from there, and not from 1900
} Workbook;

void workbook_read_strings(Workbook *workbook, const char *part);
void workbook_read_styles(Workbook *workbook, const char *part);
void workbook_read_sheet(Workbook *workbook, const char *part);

// Adds a stored number as its author would type it. A date or a time takes a form that date_read knows.
void workbook_show_number(const Workbook *workbook, Buffer *out, const char *stored, Shown shown);

#endif
