// The cells of a file, whatever its format, and the readers that fill them in.
#ifndef IMPORT_CELLS_SPREAD_H
#define IMPORT_CELLS_SPREAD_H

#include "base/buffer.h"
#include "import/import.h"

// The text of a cell. Cells with the same text share one word, so that each text is parsed once.
typedef struct {
    const char *text;
    size_t length;
    const struct KeyFacts *key;
    const struct ValueFacts *value;
} Word;

typedef struct {
    Word *word;
    uint32_t row, column; // in the file, from 0
    uint32_t begin;       // in the source, if the file is text
    uint16_t length;
    bool literal; // it was marked as text, so it is no date
    bool absent;  // its line ended before it
} SpreadEntry;

// A row with something in it. Its empty cells are left out.
typedef struct {
    SpreadEntry *entries;
    size_t count;
    uint32_t width; // how many cells its line had
    bool after_gap;
} SpreadRow;

// The ways in which a cell's text may be changed. Each is told to the author.
typedef enum {
    MEND_GUARD,
    MEND_LINES,
    MEND_HIDDEN,
    MEND_MARKUP,
    MEND_BAR,
    MEND_SPELLING,
    MEND_UNIT,
    MEND_DECIMAL,
    MEND_THOUSANDS,
    MEND_MERGED,
    MEND_PLACED,
    MEND_STRUCK,
    MEND_COUNT
} Mend;

typedef struct {
    size_t count;
    Buffer examples;
} MendTally;

typedef struct {
    Context *context;
    Arena *arena;
    const ImportRequest *request;
    const char *shown_path;
    TextList notes;
    const Source *source;   // NULL for a workbook
    const char *sheet_name; // NULL for text
    char separator;
    char decimal; // the sign of the first value that is plainly a decimal fraction, or 0
    LIST(SpreadRow) rows;
    LIST(Area) merges;
    Word *empty;
    bool declared; // the row that starts a declaration has been read
    bool failed;

    Map words;
    LIST(SpreadEntry) open_row;
    bool after_gap;
    size_t entry_count, text_bytes;
    Buffer tidy;
    MendTally mends[MEND_COUNT];
    Context *scratch; // for the parser, renewed now and then
    size_t scratch_uses;
} Spread;

// The row under a chart after which export_table_csv puts the table's declaration.
#define DECLARATION_MARKER "For houserule import:"

void spread_open(Spread *spread, Context *context, const ImportRequest *request);

// Frees what is not in the context's arena.
void spread_close(Spread *spread);

// ---- Readers. Each reports what goes wrong and sets `failed`.

void spread_read_text(Spread *spread);
void spread_read_bars(Spread *spread);
void spread_read_spaces(Spread *spread);
void spread_read_workbook(Spread *spread);

// Moves the cells of short rows under their columns, once spaced text has been read.
void spread_align_rows(Spread *spread);

// Cells come row by row, from the left. `place` has all but the word.
void spread_add(Spread *spread, SpreadEntry place, const char *text, size_t length);
void spread_end_row(Spread *spread, uint32_t width);
void spread_forget_rows(Spread *spread);

// Counts text that a cell takes on against the limit. False, with an error, once that is passed.
bool spread_count_text(Spread *spread, size_t bytes);

// The place of a cell that is bytes [begin, end) of the source.
SpreadEntry spread_place(const Spread *spread, uint32_t row, uint32_t column, size_t begin, size_t end);

// Reads a cell's name such as "B3", and returns what follows it; NULL if it is none.
const char *spread_read_cell_name(const char *text, uint32_t *row, uint32_t *column);

// ---- Words

Word *spread_word(Spread *spread, const char *text);

static inline bool is_filled(const SpreadEntry *entry) {
    return entry->word->length > 0;
}

// ---- Telling the author

const char *spread_cell_name(const Spread *spread, const SpreadEntry *entry); // "B3"
const char *spread_shown(const Spread *spread, const char *text);             // short enough for a message

void spread_note(Spread *spread, const char *format, ...) PRINTF_LIKE(2);

// `entry` may be NULL. `way_out` becomes the diagnostic's note, and may be NULL.
void spread_warn(Spread *spread, const SpreadEntry *entry, const char *code, const char *way_out,
                 const char *format, ...) PRINTF_LIKE(5);
void spread_fail(Spread *spread, const SpreadEntry *entry, const char *code, const char *way_out,
                 const char *format, ...) PRINTF_LIKE(5);
void spread_too_large(Spread *spread);

// Gives the cell another text, if it differs, and counts that toward a note.
void spread_mend(Spread *spread, SpreadEntry *entry, const char *text, Mend mend);
void spread_count_mend(Spread *spread, const SpreadEntry *entry, const char *from, const char *to, Mend mend);
void spread_note_mends(Spread *spread);

#endif
