// The cells of one sheet of an xlsx file, and the strings that they refer to.
#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/limits.h"
#include "base/text.h"
#include "import/cells/workbook.h"

// The text inside <t> and <v>, but not the reading aids of Japanese text, which are in <rPh>.
typedef struct {
    Buffer text;
    bool open, in_aid;
    // Of the run of rich text that is open
    bool raised, struck;
    bool lost_struck; // in this text
} TextGatherer;

// `attributes` is NULL where the tag closes.
static void gather_tag(TextGatherer *gatherer, const char *name, const char **attributes) {
    if (strcmp(name, "t") == 0 || strcmp(name, "v") == 0) {
        gatherer->open = attributes != NULL;
    } else if (strcmp(name, "rPh") == 0) {
        gatherer->in_aid = attributes != NULL;
    } else if (strcmp(name, "r") == 0) {
        gatherer->raised = gatherer->struck = false;
    } else if (attributes && strcmp(name, "strike") == 0) {
        gatherer->struck = xml_is_on(attributes);
    } else if (attributes && strcmp(name, "vertAlign") == 0) {
        gatherer->raised = strncmp(xml_attribute(attributes, "val"), "su", 2) == 0;
    }
}

// A footnote's raised 1 after a 2 must not make 21.
static void gather_text(TextGatherer *gatherer, const char *text, size_t length) {
    static const char *const RAISED[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    gatherer->lost_struck |= gatherer->struck;
    if (!gatherer->raised && !gatherer->struck) {
        buffer_bytes(&gatherer->text, text, length);
    }
    for (const char *at = text; gatherer->raised && !gatherer->struck && at < text + length; at++) {
        if (*at >= '0' && *at <= '9') {
            buffer_add(&gatherer->text, RAISED[*at - '0']);
        } else {
            buffer_char(&gatherer->text, *at);
        }
    }
}

// Undoes escapes such as _x000D_, and gives the text the form that a text file's has.
static const char *plain_text(Arena *arena, const char *text) {
    bool is_plain = true;
    for (const char *at = text; *at && is_plain; at++) {
        is_plain = *at >= ' ' && *at <= '~' && *at != '_';
    }
    if (is_plain) {
        return text;
    }
    Buffer out = {.arena = arena};
    for (const char *at = text; *at; at++) {
        bool is_escape =
            strncmp(at, "_x", 2) == 0 && strspn(at + 2, "0123456789abcdefABCDEF") == 4 && at[6] == '_';
        int32_t character = is_escape ? (int32_t)strtol(at + 2, NULL, 16) : 0;
        if (character > 0 && (character < 0xD800 || character > 0xDFFF)) {
            buffer_character(&out, character);
            at += 6;
        } else {
            buffer_char(&out, *at);
        }
    }
    return decode_text(arena, buffer_text(&out), out.length).text;
}

typedef struct {
    Workbook *workbook;
    TextGatherer gatherer;
    SpreadEntry place;
    uint32_t next_row, next_column;
    char type[16];
    CellStyle style;
    bool has_formula, told_hidden;
    Buffer number;
} SheetReader;

static void on_text(void *data, const char *text, size_t length) {
    TextGatherer *gatherer = &((SheetReader *)data)->gatherer;
    if (gatherer->open && !gatherer->in_aid) {
        gather_text(gatherer, text, length);
    }
}

static void open_string_tag(void *data, const char *name, const char **attributes) {
    gather_tag(&((SheetReader *)data)->gatherer, name, attributes);
}

static void close_string_tag(void *data, const char *name) {
    SheetReader *reader = data;
    Workbook *workbook = reader->workbook;
    gather_tag(&reader->gatherer, name, NULL);
    if (strcmp(name, "si") == 0) {
        const char *text = plain_text(workbook->spread->arena, buffer_text(&reader->gatherer.text));
        PUSH(workbook->spread->arena, workbook->shared,
             (SharedString){(uint32_t)workbook->strings.length, reader->gatherer.lost_struck});
        reader->gatherer.lost_struck = false;
        buffer_bytes(&workbook->strings, text, strlen(text) + 1);
        reader->gatherer.text.length = 0;
    }
}

void workbook_read_strings(Workbook *workbook, const char *part) {
    SheetReader reader = {.workbook = workbook, .gatherer.text.arena = workbook->spread->arena};
    package_read(&workbook->package, part,
                 &(XmlHandler){open_string_tag, close_string_tag, on_text, &reader});
}

static void open_row(SheetReader *reader, const char **attributes) {
    const char *stated = xml_attribute(attributes, "r");
    unsigned long number = *stated ? strtoul(stated, NULL, 10) : reader->next_row + 1;
    if (number <= reader->next_row || number > INT32_MAX) {
        package_damaged(&reader->workbook->package, "its rows are out of order");
        return;
    }
    if (number > reader->next_row + 1) {
        spread_end_row(reader->workbook->spread, 0);
    }
    reader->next_row = (uint32_t)number;
    reader->place.row = reader->next_row - 1;
    reader->next_column = 0;
}

static void open_cell(SheetReader *reader, const char **attributes) {
    Workbook *workbook = reader->workbook;
    const char *stated = xml_attribute(attributes, "r");
    uint32_t row = 0;
    reader->place.column = reader->next_column;
    if ((*stated && !spread_read_cell_name(stated, &row, &reader->place.column)) ||
        reader->place.column < reader->next_column) {
        package_damaged(&workbook->package, "its cells are out of order");
    }
    reader->next_column = reader->place.column + 1;
    unsigned long style = strtoul(xml_attribute(attributes, "s"), NULL, 10);
    reader->style = style < workbook->styles.count ? workbook->styles.items[style] : (CellStyle){0};
    strncpy(reader->type, xml_attribute(attributes, "t"), sizeof reader->type - 1);
    reader->gatherer.text.length = 0;
    reader->has_formula = reader->gatherer.lost_struck = false;
}

static void notice_hidden(SheetReader *reader, const char **attributes) {
    const char *hidden = xml_attribute(attributes, "hidden");
    if (!reader->told_hidden && (*hidden == '1' || *hidden == 't')) {
        reader->told_hidden = true;
        spread_note(reader->workbook->spread,
                    "the sheet '%s' has hidden rows or columns, which are read like the others",
                    spread_shown(reader->workbook->spread, reader->workbook->spread->sheet_name));
    }
}

static void open_sheet_tag(void *data, const char *name, const char **attributes) {
    SheetReader *reader = data;
    Spread *spread = reader->workbook->spread;
    Area area;
    if (strcmp(name, "c") == 0) {
        open_cell(reader, attributes);
    } else if (strcmp(name, "row") == 0) {
        open_row(reader, attributes);
        notice_hidden(reader, attributes);
    } else if (strcmp(name, "col") == 0) {
        notice_hidden(reader, attributes);
    } else if (strcmp(name, "f") == 0) {
        reader->has_formula = true;
    } else if (strcmp(name, "mergeCell") == 0 && import_read_area(xml_attribute(attributes, "ref"), &area)) {
        PUSH(spread->arena, spread->merges, area);
    } else {
        gather_tag(&reader->gatherer, name, attributes);
    }
}

static bool holds_number(const SheetReader *reader) {
    return !*reader->type || strcmp(reader->type, "n") == 0;
}

static const char *cell_text(SheetReader *reader, const char *stored) {
    Workbook *workbook = reader->workbook;
    if (strcmp(reader->type, "s") == 0) {
        unsigned long index = strtoul(stored, NULL, 10);
        if (index >= workbook->shared.count) {
            package_damaged(&workbook->package, "a cell's text is missing");
            return "";
        }
        reader->gatherer.lost_struck = workbook->shared.items[index].lost_struck;
        return workbook->strings.bytes + workbook->shared.items[index].start;
    }
    if (strcmp(reader->type, "b") == 0) {
        return *stored == '1' ? "yes" : "no";
    }
    if (strcmp(reader->type, "d") == 0) {
        return arena_format(workbook->spread->arena, "%.10s", stored);
    }
    if (!holds_number(reader)) {
        return plain_text(workbook->spread->arena, stored);
    }
    reader->number.length = 0;
    workbook_show_number(workbook, &reader->number, stored, reader->style.shown);
    return buffer_text(&reader->number);
}

// Where the author sees something other than what is read.
static void warn_of_looks(SheetReader *reader, const char *text) {
    Spread *spread = reader->workbook->spread;
    bool has_words = reader->style.words && holds_number(reader);
    bool lost = reader->gatherer.lost_struck;
    if (!(has_words || lost || reader->style.struck) || spread->context->warning_count >= LIMIT_MESSAGES) {
        return;
    }
    const char *look = lost        ? "has a part that is struck out"
                       : has_words ? arena_format(spread->arena, "shows '%s' through its number format",
                                                  spread_shown(spread, reader->style.words))
                                   : "is struck out";
    spread_warn(spread, &reader->place, "workbook", "if that is wrong, type the cell again as plain text",
                "cell %s %s; it is read as '%s'", spread_cell_name(spread, &reader->place), look,
                spread_shown(spread, text));
}

static void close_cell(SheetReader *reader) {
    Spread *spread = reader->workbook->spread;
    const char *stored = buffer_text(&reader->gatherer.text);
    if (*stored || reader->gatherer.lost_struck) {
        const char *text = cell_text(reader, stored);
        warn_of_looks(reader, text);
        spread_add(spread, reader->place, text, strlen(text));
    } else if (reader->has_formula && strcmp(reader->type, "str") != 0 &&
               spread->context->warning_count < LIMIT_MESSAGES) {
        spread_warn(spread, &reader->place, "workbook",
                    "open the workbook in a spreadsheet and save it, which stores the results",
                    "cell %s holds a formula that was never worked out, so it is read as empty",
                    spread_cell_name(spread, &reader->place));
    }
    reader->gatherer.text.length = 0;
}

static void close_sheet_tag(void *data, const char *name) {
    SheetReader *reader = data;
    if (strcmp(name, "c") == 0) {
        close_cell(reader);
    } else if (strcmp(name, "row") == 0) {
        spread_end_row(reader->workbook->spread, UINT32_MAX);
    } else {
        gather_tag(&reader->gatherer, name, NULL);
    }
}

void workbook_read_sheet(Workbook *workbook, const char *part) {
    Arena *arena = workbook->spread->arena;
    SheetReader reader = {.workbook = workbook, .gatherer.text.arena = arena, .number.arena = arena};
    package_read(&workbook->package, part, &(XmlHandler){open_sheet_tag, close_sheet_tag, on_text, &reader});
}
