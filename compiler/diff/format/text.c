// The errata sheet on a terminal.
#include <string.h>

#include "base/text.h"
#include "diff/format/errata.h"

static void add_colored(Buffer *out, bool color, const char *code, const char *text) {
    color &= *code != '\0';
    buffer_format(out, color ? "\033[%sm" : "%.0s", code);
    buffer_printable(out, text, strlen(text));
    buffer_add(out, color ? "\033[0m" : "");
}

static void write_scraps(Buffer *out, const Line *line, bool color) {
    static const char *const tones[][2] = {
        [TONE_PLAIN] = {"", "1"},  [TONE_OLD] = {"31", "1;31"},   [TONE_NEW] = {"32", "1;32"},
        [TONE_QUIET] = {"2", "2"}, [TONE_ALARM] = {"33", "1;33"},
    };
    bool is_heading = line->kind == LINE_TITLE || line->kind == LINE_SECTION || line->kind == LINE_HEADING;
    EACH (scrap, line->scraps) {
        bool is_aside = is_heading && scrap->tone == TONE_QUIET;
        add_colored(out, color, tones[scrap->tone][is_heading],
                    is_aside ? arena_format(out->arena, "(%s)", scrap->text) : scrap->text);
    }
    while (out->length && out->bytes[out->length - 1] == ' ') {
        out->length--;
    }
    buffer_char(out, '\n');
}

// Marks show without colour too.
static const char *cell_text(Arena *arena, const ChartCell *cell) {
    const char *text = cell->merged ? "" : text_printable(arena, chart_cell_text(arena, cell));
    return cell->mark ? arena_format(arena, cell->mark == MARK_ADDED ? "[+ %s]" : "[%s]", text) : text;
}

static void write_chart(Buffer *out, const Chart *chart, bool color) {
    Arena *arena = out->arena;
    const char **texts = NEW_ARRAY(arena, const char *, chart->width * chart->height);
    size_t *widths = NEW_ARRAY(arena, size_t, chart->width);
    for (size_t i = 0; i < chart->width * chart->height; i++) {
        texts[i] = cell_text(arena, &chart->cells[i]);
        size_t width = text_width(texts[i], strlen(texts[i]));
        widths[i % chart->width] = width > widths[i % chart->width] ? width : widths[i % chart->width];
    }
    for (size_t i = 0; i < chart->width * chart->height; i++) {
        size_t column = i % chart->width;
        buffer_add(out, column ? " " : "    | ");
        add_colored(out, color, chart->cells[i].mark ? "1;32" : "", texts[i]);
        buffer_repeat(out, ' ', widths[column] - text_width(texts[i], strlen(texts[i])));
        buffer_add(out, column + 1 < chart->width ? " |" : " |\n");
    }
    EACH (note, chart->notes) {
        buffer_add(out, "    ");
        add_colored(out, color, "2", prose_text(arena, *note));
        buffer_char(out, '\n');
    }
}

static void write_source(Buffer *out, const char *text, bool color) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        buffer_add(out, length ? "    " : "");
        add_colored(out, color, "32", arena_text(out->arena, text, length));
        buffer_char(out, '\n');
        text += length + (text[length] == '\n');
    }
}

void diff_text(Buffer *out, const Diff *diff, DiffStyle style) {
    Errata errata = errata_of(out->arena, diff, style);
    LineKind last = LINE_TITLE;
    EACH (line, errata.lines) {
        switch (line->kind) {
        case LINE_CHART:
            if (!line->is_listed) {
                write_chart(out, marked_chart(out->arena, line->difference, AFTER, true, style.all),
                            style.color);
            }
            continue;
        case LINE_SOURCE: write_source(out, line->scraps.items[0].text, style.color); continue;
        case LINE_SECTION: buffer_add(out, "\n== "); break;
        case LINE_HEADING: buffer_add(out, "\n"); break;
        case LINE_SUMMARY: buffer_add(out, last > LINE_SUMMARY ? "\n" : ""); break;
        case LINE_ITEM: buffer_add(out, "    "); break;
        case LINE_SUBITEM: buffer_add(out, "      "); break;
        default: break;
        }
        if (line->case_number) {
            add_colored(out, style.color, "1;36", arena_format(out->arena, "[%s] ", line->case_number));
        }
        write_scraps(out, line, style.color);
        last = line->kind;
    }
}
