// From a chart, as a spreadsheet or a web page holds it, to the text of a pack. It touches no file.
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "base/context.h"

enum { LIMIT_UNPACKED_BYTES = 64 * 1024 * 1024 }; // of the parts of an xlsx that are read

typedef enum {
    READ_AUTO,
    READ_RANGE,
    READ_STEPS,
    READ_RATIO,
    READ_DICE,
    READ_NAMES,
    READ_RESULTS, // columns that are each a result, and no axis
    READ_NUMBERS,
    READ_PAIRS, // cells such as `1/2`, for the attacker and the defender
} ReadAs;

typedef struct {
    ReadAs as;
    const char *dice; // for READ_DICE: "2d6"
} AxisReading;
typedef LIST(AxisReading) AxisReadings;

// Rows and columns count from 0, and both ends are inside.
typedef struct {
    uint32_t top, left, bottom, right;
} Area;

// The text of a cell, and the value that it stands for.
typedef struct {
    const char *text, *value;
} StandsFor;
typedef LIST(StandsFor) StandsForList;

// Whatever is left zero is worked out from the chart.
typedef struct {
    const char *path; // for messages, and to name the table; "-" is standard input
    const char *bytes;
    size_t length;
    const char *name;
    const char *sheet; // a name, or a number from 1
    const Area *area;
    char separator; // ',', ';', '\t', '|', or ' ' for columns lined up with spaces
    char decimal;   // '.' or ','
    size_t heading_rows, key_columns;
    AxisReadings rows, columns;
    ReadAs result;
    StandsForList meanings;
} ImportRequest;

typedef struct {
    const char *pack; // NULL after an error
    TextList notes;   // what was assumed or respelled, for the author to read
} Imported;

// Doubts are warnings in the context, and so are the faults that `check` will find in the chart.
Imported import_chart(Context *context, const ImportRequest *request);

// Reads "B3:H12".
bool import_read_area(const char *text, Area *area);

// A name for a pack or a table, made from any text; `otherwise` if the text has no letter or digit.
const char *import_name(Arena *arena, const char *text, const char *otherwise);

// The text as a string of the language, with its quotes.
const char *import_quote(Arena *arena, const char *text);

#endif
