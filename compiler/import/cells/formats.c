// The styles of an xlsx file. Only its format tells a date from the count of days that is stored for it.
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "import/cells/workbook.h"

enum { MOST_FORMATS = 65536, LAST_DAY = 2958465, DAYS_TO_1970 = 25569, DAYS_TO_1904 = 1462 };

typedef struct {
    Workbook *workbook;
    CellStyle *formats; // by number
    LIST(bool) struck_fonts;
    bool in_fonts, in_cell_styles;
} StyleReader;

// The formats that ECMA-376 numbers without spelling them out.
static Shown built_in_format(size_t id) {
    if (id == 9 || id == 10) {
        return SHOWN_PERCENT;
    }
    if (id == 17) {
        return SHOWN_MONTH;
    }
    if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) {
        return SHOWN_TIME;
    }
    bool is_east_asian_date = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return (id >= 14 && id <= 22) || is_east_asian_date ? SHOWN_DATE : SHOWN_PLAIN;
}

static Shown spelled_format(const char *code) {
    bool has[128] = {false};
    for (const char *at = code; *at && *at != ';'; at++) {
        bool is_elapsed = *at == '[' && tolower((unsigned char)at[1]) == 'h';
        if (*at == '"' || (*at == '[' && !is_elapsed)) {
            at = strchr(at + 1, *at == '"' ? '"' : ']');
            if (!at) {
                break;
            }
        } else if (strchr("\\_*", *at) && at[1]) {
            at++;
        } else if ((unsigned char)*at < sizeof has) {
            has[tolower((unsigned char)*at)] = true;
        }
    }
    if (has['0'] || has['#'] || has['?'] || has['g']) {
        return has['%'] ? SHOWN_PERCENT : SHOWN_PLAIN;
    }
    return has['d'] ? SHOWN_DATE : has['y'] ? SHOWN_MONTH : has['h'] ? SHOWN_TIME : SHOWN_PLAIN;
}

// The text that a format such as `0":1"` or `0+` shows beside a number. A sign before it says nothing new.
static const char *format_words(Arena *arena, const char *code) {
    Buffer words = {.arena = arena};
    bool quoted = false;
    bool after_number = false;
    for (const char *at = code; *at && (quoted || *at != ';'); at++) {
        if (*at == '"') {
            quoted = !quoted;
        } else if (!quoted && *at == '[') {
            at += strcspn(at, "]") - !strchr(at, ']');
        } else if (!quoted && strchr("_*", *at)) {
            at += at[1] != '\0';
        } else {
            bool escaped = !quoted && *at == '\\' && at[1];
            at += escaped;
            bool is_text = quoted || escaped || strchr("+-:()<>=", *at) || (unsigned char)*at >= 0x80;
            if (is_text && *at != ' ' && (after_number || !strchr("+-", *at))) {
                buffer_char(&words, *at);
            }
            after_number |= !is_text && strchr("0#?lL", *at); // as in "General"
        }
    }
    return words.length ? buffer_text(&words) : NULL;
}

static void open_style_tag(void *data, const char *name, const char **attributes) {
    StyleReader *reader = data;
    Arena *arena = reader->workbook->spread->arena;
    CellStyle *format =
        &reader->formats[strtoul(xml_attribute(attributes, "numFmtId"), NULL, 10) % MOST_FORMATS];
    if (strcmp(name, "numFmt") == 0 && reader->workbook->styles.count == 0) {
        const char *code = xml_attribute(attributes, "formatCode");
        format->shown = spelled_format(code);
        format->words =
            format->shown == SHOWN_PLAIN && strpbrk(code, "0#?lL") ? format_words(arena, code) : NULL;
    } else if (strcmp(name, "font") == 0 && reader->in_fonts) {
        PUSH(arena, reader->struck_fonts, false);
    } else if (strcmp(name, "strike") == 0 && reader->in_fonts && reader->struck_fonts.count) {
        LAST(reader->struck_fonts) = xml_is_on(attributes);
    } else if (strcmp(name, "xf") == 0 && reader->in_cell_styles) {
        unsigned long font = strtoul(xml_attribute(attributes, "fontId"), NULL, 10);
        PUSH(arena, reader->workbook->styles, *format);
        LAST(reader->workbook->styles).struck =
            font < reader->struck_fonts.count && reader->struck_fonts.items[font];
    }
    reader->in_fonts |= strcmp(name, "fonts") == 0;
    reader->in_cell_styles |= strcmp(name, "cellXfs") == 0;
}

static void close_style_tag(void *data, const char *name) {
    StyleReader *reader = data;
    reader->in_fonts &= strcmp(name, "fonts") != 0;
    reader->in_cell_styles &= strcmp(name, "cellXfs") != 0;
}

void workbook_read_styles(Workbook *workbook, const char *part) {
    StyleReader reader = {.workbook = workbook,
                          .formats = NEW_ARRAY(workbook->spread->arena, CellStyle, MOST_FORMATS)};
    for (size_t id = 0; id < 64; id++) {
        reader.formats[id].shown = built_in_format(id);
    }
    package_read(&workbook->package, part, &(XmlHandler){open_style_tag, close_style_tag, NULL, &reader});
}

// A spreadsheet keeps 15 digits, so a third comes back as the fraction that it was.
static void show_plain(Buffer *out, double number) {
    bool is_short = fabs(number * 1e6 - round(number * 1e6)) < 1e-4 || fabs(number) > 1e6;
    for (int parts = 3; !is_short && parts <= 1296; parts++) {
        if (fabs(number * parts - round(number * parts)) < 1e-10) {
            buffer_format(out, "%.0f/%d", round(number * parts), parts);
            return;
        }
    }
    buffer_format(out, "%.15g", number + 0.0);
}

static void show_date(Buffer *out, double days, Shown shown) {
    time_t seconds = (time_t)(floor(days) - DAYS_TO_1970) * 86400;
    struct tm date = {0};
    char text[32] = "";
    gmtime_r(&seconds, &date);
    buffer_bytes(out, text, strftime(text, sizeof text, shown == SHOWN_MONTH ? "%b-" : "%Y-%m-%d", &date));
    if (shown == SHOWN_MONTH) {
        buffer_format(out, "%02d", (date.tm_year + 1900) % 100);
    }
}

void workbook_show_number(const Workbook *workbook, Buffer *out, const char *stored, Shown shown) {
    char *end = NULL;
    double number = strtod(stored, &end);
    if (*end || !isfinite(number) || (shown == SHOWN_PLAIN && !strpbrk(stored, ".eE"))) {
        buffer_add(out, stored);
    } else if (shown == SHOWN_PERCENT) {
        show_plain(out, number * 100);
        buffer_char(out, '%');
    } else if (shown == SHOWN_PLAIN || number < 0 || number > LAST_DAY) {
        show_plain(out, number);
    } else if (shown == SHOWN_TIME) {
        long long seconds = llround(number * 86400);
        buffer_format(out, "%02lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60, seconds % 60);
    } else {
        show_date(out, number + (workbook->from_1904 ? DAYS_TO_1904 : 0), shown);
    }
}
