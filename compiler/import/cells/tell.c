// What the author is told: notes on what was assumed, warnings and errors, each with its cell.
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "import/cells/spread.h"

enum { LONGEST_SHOWN = 48, EXAMPLES_OF_A_MEND = 4 };

const char *spread_cell_name(const Spread *spread, const SpreadEntry *entry) {
    char letters[8] = "";
    size_t at = sizeof letters - 1;
    for (uint32_t rest = entry->column + 1; rest > 0; rest = (rest - 1) / 26) {
        letters[--at] = (char)('A' + (rest - 1) % 26);
    }
    return arena_format(spread->arena, "%s%u", letters + at, entry->row + 1);
}

const char *spread_shown(const Spread *spread, const char *text) {
    return text_clip(spread->arena, text, LONGEST_SHOWN);
}

void spread_note(Spread *spread, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *note = text_clip(spread->arena, arena_vformat(spread->arena, format, arguments), 600);
    va_end(arguments);
    PUSH(spread->arena, spread->notes, note);
}

static void tell(Spread *spread, Severity severity, const SpreadEntry *entry, const char *code,
                 const char *way_out, const char *message) {
    Span span = {0};
    if (entry && spread->source) {
        span = (Span){spread->source, entry->begin, entry->begin + entry->length};
    } else {
        message = arena_format(spread->arena, "%s: %s", spread->shown_path, message);
    }
    Diagnostic *diagnostic = severity == SEVERITY_ERROR
                                 ? report_error(spread->context, code, span, "%s", message)
                                 : report_warning(spread->context, code, span, "%s", message);
    if (way_out) {
        add_note(spread->context, diagnostic, "%s", way_out);
    }
}

void spread_warn(Spread *spread, const SpreadEntry *entry, const char *code, const char *way_out,
                 const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(spread, SEVERITY_WARNING, entry, code, way_out, arena_vformat(spread->arena, format, arguments));
    va_end(arguments);
}

void spread_fail(Spread *spread, const SpreadEntry *entry, const char *code, const char *way_out,
                 const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(spread, SEVERITY_ERROR, entry, code, way_out, arena_vformat(spread->arena, format, arguments));
    va_end(arguments);
    spread->failed = true;
}

void spread_too_large(Spread *spread) {
    spread_fail(spread, NULL, "limit", "split it, or take a part of it with --range, as in --range A1:H20",
                "the chart has more than %d cells", LIMIT_CELLS);
}

void spread_count_mend(Spread *spread, const SpreadEntry *entry, const char *from, const char *to,
                       Mend mend) {
    MendTally *tally = &spread->mends[mend];
    if (tally->count++ >= EXAMPLES_OF_A_MEND) {
        return;
    }
    tally->examples.arena = spread->arena;
    buffer_format(&tally->examples, "%s%s ", tally->count > 1 ? ", " : "", spread_cell_name(spread, entry));
    if (from && *from) {
        buffer_format(&tally->examples, "'%s' as ", spread_shown(spread, from));
    }
    buffer_format(&tally->examples, "'%s'", spread_shown(spread, to));
}

void spread_mend(Spread *spread, SpreadEntry *entry, const char *text, Mend mend) {
    if (strcmp(entry->word->text, text) != 0) {
        spread_count_mend(spread, entry, entry->word->text, text, mend);
        entry->word = spread_word(spread, text);
    }
}

void spread_note_mends(Spread *spread) {
    static const char *const reasons[MEND_COUNT] = {
        [MEND_GUARD] = "took off the mark that tells a spreadsheet that a cell is text",
        [MEND_LINES] = "joined the lines of a cell",
        [MEND_HIDDEN] = "took out or spelled out characters that don't print",
        [MEND_MARKUP] = "took off Markdown's markup",
        [MEND_BAR] = "replaced '|', which would end a cell",
        [MEND_SPELLING] = "respelled for the language",
        [MEND_UNIT] = "left off the unit",
        [MEND_DECIMAL] = "read a decimal comma (if it is none, use --decimal point)",
        [MEND_THOUSANDS] = "read a separator of thousands (if it is none, say --decimal comma or point)",
        [MEND_MERGED] = "copied a merged cell to each place that it covers",
        [MEND_PLACED] = "took the column from where a cell stands, since its row has blanks",
        [MEND_STRUCK] = "left out what is struck out",
    };
    for (size_t mend = 0; mend < MEND_COUNT; mend++) {
        MendTally *tally = &spread->mends[mend];
        if (tally->count > EXAMPLES_OF_A_MEND) {
            buffer_format(&tally->examples, " and %zu more", tally->count - EXAMPLES_OF_A_MEND);
        }
        if (tally->count) {
            spread_note(spread, "%s: %s", reasons[mend], buffer_text(&tally->examples));
        }
    }
}
