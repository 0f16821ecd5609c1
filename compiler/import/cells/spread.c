// Collecting cells within the limits, with their text made fit to stand on one line.
#include "import/cells/spread.h"

#include <ctype.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/limits.h"
#include "base/text.h"
#include "import/cells/guard.h"

// A table of a million rows has as many keys as values.
enum { MOST_ENTRIES = 2 * LIMIT_CELLS + LIMIT_CELLS / 10 };

static Word *intern_word(Spread *spread, const char *text, size_t length) {
    void **slot = map_slot(spread->arena, &spread->words, text, length);
    if (!*slot) {
        Word *word = NEW(spread->arena, Word);
        *word = (Word){.text = arena_text(spread->arena, text, length), .length = length};
        *slot = word;
    }
    return *slot;
}

Word *spread_word(Spread *spread, const char *text) {
    return intern_word(spread, text, strlen(text));
}

void spread_open(Spread *spread, Context *context, const ImportRequest *request) {
    *spread = (Spread){
        .context = context, .arena = context->arena, .request = request, .tidy = {.arena = context->arena}};
    spread->empty = spread_word(spread, "");
    spread->shown_path = strcmp(request->path, "-") == 0 ? "<stdin>" : request->path;
}

void spread_close(Spread *spread) {
    context_free(spread->scratch);
    spread->scratch = NULL;
    spread->scratch_uses = 0;
}

static bool is_blank(int32_t character) {
    return character == ' ' || character == '\t' || character == '\n' || character == 0x3000 ||
           (character >= 0x2000 && character <= 0x200A) || character == 0x2028 || character == 0x2029;
}

static bool is_invisible(int32_t character) {
    return character == 0x200B || character == 0xFEFF || character == 0xAD || character == 0x2060 ||
           character == 0x200E || character == 0x200F;
}

static const char *tidy(Spread *spread, const SpreadEntry *place, const char *text, size_t length) {
    Buffer *out = &spread->tidy;
    size_t spaces = 0;
    bool broken = false;
    bool joined = false;
    bool hidden = false;
    out->length = 0;
    for (size_t at = 0; at < length;) {
        int32_t character = 0;
        size_t taken = text_next(text + at, length - at, &character);
        if (is_blank(character)) {
            spaces++;
            broken |= character == '\n';
        } else if (is_invisible(character)) {
            hidden = true;
        } else {
            if (spaces && out->length) {
                buffer_repeat(out, ' ', spread->declared ? spaces : 1);
                joined |= broken;
            }
            size_t before = out->length;
            buffer_printable(out, text + at, taken);
            hidden |= out->length - before != taken;
            spaces = 0;
            broken = false;
        }
        at += taken;
    }
    if (joined || hidden) {
        spread_count_mend(spread, place, NULL, buffer_text(out), hidden ? MEND_HIDDEN : MEND_LINES);
    }
    return buffer_text(out);
}

// `0,3` and `1,5` are no thousands, and among values they are no lists.
static char decimal_sign(const char *text) {
    size_t whole = strspn(text, "0123456789");
    const char *fraction = text + whole + 1;
    if (whole == 0 || (text[whole] != ',' && text[whole] != '.') ||
        fraction[strspn(fraction, "0123456789")]) {
        return 0;
    }
    return (char)(*fraction && (*text == '0' || strlen(fraction) != 3) ? text[whole] : 0);
}

static bool is_inside(const Area *area, const SpreadEntry *place) {
    return place->row >= area->top && place->row <= area->bottom && place->column >= area->left &&
           place->column <= area->right;
}

// One string may stand in any number of cells, so the file's size is no bound on this.
bool spread_count_text(Spread *spread, size_t bytes) {
    spread->text_bytes += bytes;
    if (spread->text_bytes > LIMIT_SOURCE_BYTES && !spread->failed) {
        spread_fail(spread, NULL, "limit", "split it into smaller charts",
                    "the chart holds more than %d MiB of text", LIMIT_SOURCE_BYTES >> 20);
    }
    return !spread->failed;
}

void spread_add(Spread *spread, SpreadEntry place, const char *text, size_t length) {
    if (length == 0 || spread->failed ||
        (spread->request->area && !is_inside(spread->request->area, &place))) {
        return;
    }
    if (!spread_count_text(spread, length)) {
        return;
    }
    const char *clean = tidy(spread, &place, text, length);
    const char *bare = guard_remove(spread->arena, clean);
    if (bare != clean) {
        place.literal = true;
        spread_count_mend(spread, &place, NULL, bare, MEND_GUARD);
    }
    if (!*bare) {
        return;
    }
    if (++spread->entry_count > MOST_ENTRIES) {
        spread_too_large(spread);
        return;
    }
    if (!spread->decimal && spread->open_row.count && spread->rows.count) {
        spread->decimal = decimal_sign(bare);
    }
    place.word = spread_word(spread, bare);
    spread->declared |= spread->open_row.count == 0 && strcmp(bare, DECLARATION_MARKER) == 0;
    PUSH(spread->arena, spread->open_row, place);
}

void spread_end_row(Spread *spread, uint32_t width) {
    size_t count = spread->open_row.count;
    if (count) {
        SpreadEntry *entries = NEW_ARRAY(spread->arena, SpreadEntry, count);
        memcpy(entries, spread->open_row.items, count * sizeof *entries);
        PUSH(spread->arena, spread->rows, (SpreadRow){entries, count, width, spread->after_gap});
    }
    spread->after_gap = count == 0;
    spread->open_row.count = 0;
}

void spread_forget_rows(Spread *spread) {
    spread->rows.count = spread->open_row.count = spread->merges.count = 0;
    spread->entry_count = spread->text_bytes = 0;
    spread->declared = false;
    spread->decimal = 0;
    memset(spread->mends, 0, sizeof spread->mends);
}

SpreadEntry spread_place(const Spread *spread, uint32_t row, uint32_t column, size_t begin, size_t end) {
    Span span = span_trim((Span){spread->source, (uint32_t)begin, (uint32_t)end});
    return (SpreadEntry){.row = row,
                         .column = column,
                         .begin = span.begin,
                         .length = (uint16_t)smaller(span.end - span.begin, UINT16_MAX)};
}

const char *spread_read_cell_name(const char *text, uint32_t *row, uint32_t *column) {
    uint32_t letters = 0;
    uint32_t digits = 0;
    for (size_t i = 0; i < 5 && isalpha((unsigned char)*text); i++, text++) {
        letters = letters * 26 + (uint32_t)(toupper((unsigned char)*text) - 'A' + 1);
    }
    for (size_t i = 0; i < 8 && isdigit((unsigned char)*text); i++, text++) {
        digits = digits * 10 + (uint32_t)(*text - '0');
    }
    *row = digits - 1;
    *column = letters - 1;
    return letters && digits ? text : NULL;
}

bool import_read_area(const char *text, Area *area) {
    text = spread_read_cell_name(text, &area->top, &area->left);
    text = text && *text == ':' ? spread_read_cell_name(text + 1, &area->bottom, &area->right) : NULL;
    return text && !*text && area->top <= area->bottom && area->left <= area->right;
}
