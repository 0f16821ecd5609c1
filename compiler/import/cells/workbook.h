// What the sheets of an xlsx file share: their strings and their number formats.
#ifndef IMPORT_CELLS_WORKBOOK_H
#define IMPORT_CELLS_WORKBOOK_H

#include "import/cells/package.h"

typedef enum { SHOWN_PLAIN, SHOWN_PERCENT, SHOWN_DATE, SHOWN_MONTH, SHOWN_TIME } Shown;

// How a cell's style shows it.
typedef struct {
    Shown shown;
    const char *words; // that its format puts beside a number, or NULL
    bool struck;
} CellStyle;

typedef struct {
    uint32_t start;
    bool lost_struck; // a part of it was struck out, and is left out
} SharedString;

typedef struct {
    Package package;
    Spread *spread;
    Buffer strings; // each ends with a NUL
    LIST(SharedString) shared;
    LIST(CellStyle) styles;
    bool from_1904; // dates count from there, and not from 1900
} Workbook;

void workbook_read_strings(Workbook *workbook, const char *part);
void workbook_read_styles(Workbook *workbook, const char *part);
void workbook_read_sheet(Workbook *workbook, const char *part);

// Adds a stored number as its author would type it. A date or a time takes a form that date_read knows.
void workbook_show_number(const Workbook *workbook, Buffer *out, const char *stored, Shown shown);

#endif
