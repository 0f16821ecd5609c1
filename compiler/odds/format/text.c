// Odds for a terminal, and as Markdown.
#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "odds/format/panels.h"

enum { BAR_WIDTH = 30, MARKDOWN_BAR_WIDTH = 20, PAGE_WIDTH = 110, GAP = 2 };

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define BLUE "\033[36m"

typedef struct {
    Buffer *out;
    Arena *scratch;
    bool color;
} Page;

// The bar of a negative mean is drawn in a lighter ink.
static const char *bar_text(Arena *arena, const Panel *panel, double size, int width) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    long length = isnan(size) ? 0 : lround(fabs(size) / panel->full * width * 8);
    Buffer bar = {.arena = arena};
    for (long whole = 0; whole < length / 8; whole++) {
        buffer_add(&bar, size < 0 ? "░" : "█");
    }
    buffer_add(&bar, size < 0 ? "" : eighths[length % 8]);
    return buffer_text(&bar);
}

static const char *corner_text(Arena *arena, const Panel *panel) {
    return panel->across ? arena_format(arena, "%s ↓  %s →", panel->corner,
                                        text_clip(arena, panel->across, LONGEST_LABEL))
                         : panel->corner;
}

// One line, whatever it held.
static const char *shown(const Page *page, const char *text) {
    char *line = arena_format(page->scratch, "%s", text_printable(page->scratch, text));
    for (char *at = line; (at = strpbrk(at, "\n\t"));) {
        *at = ' ';
    }
    return line;
}

static size_t width_of(const Page *page, const char *text) {
    text = shown(page, text);
    return text_width(text, strlen(text));
}

static void write_styled(const Page *page, const char *style, const char *text) {
    bool styled = page->color && style && *text;
    buffer_format(page->out, "%s%s%s", styled ? style : "", shown(page, text), styled ? "\033[0m" : "");
}

static void end_line(const Page *page) {
    Buffer *out = page->out;
    while (out->length > 0 && out->bytes[out->length - 1] == ' ') {
        out->length--;
    }
    buffer_char(out, '\n');
}

static void write_line(const Page *page, size_t indent, const char *style, const char *text) {
    buffer_repeat(page->out, ' ', indent);
    write_styled(page, style, text);
    end_line(page);
}

// The heading is the row NULL. Columns run from `first` up to `end`.
static void write_row(const Page *page, const Panel *panel, const PanelRow *row, const size_t *widths,
                      size_t first, size_t end) {
    const char *label = row ? row->label : corner_text(page->scratch, panel);
    buffer_repeat(page->out, ' ', GAP);
    write_styled(page, row ? NULL : BOLD, label);
    buffer_repeat(page->out, ' ', widths[0] - width_of(page, label));
    for (size_t column = first; column < end; column++) {
        const char *text = row ? row->figures.items[column].text : panel->columns.items[column];
        buffer_repeat(page->out, ' ', GAP + widths[column + 1] - width_of(page, text));
        write_styled(page, row ? NULL : panel->kind == PANEL_BARS ? FAINT : BOLD, text);
    }
    if (row && panel->kind == PANEL_BARS) {
        buffer_repeat(page->out, ' ', GAP);
        write_styled(page, BLUE, bar_text(page->scratch, panel, row->figures.items[0].size, BAR_WIDTH));
    }
    end_line(page);
}

static void write_table(const Page *page, const Panel *panel) {
    size_t count = panel->columns.count;
    size_t *widths = NEW_ARRAY(page->scratch, size_t, count + 1);
    for (size_t i = 0; i <= count; i++) {
        widths[i] = width_of(page, i == 0 ? corner_text(page->scratch, panel) : panel->columns.items[i - 1]);
        EACH (row, panel->rows) {
            size_t width = width_of(page, i == 0 ? row->label : row->figures.items[i - 1].text);
            widths[i] = width > widths[i] ? width : widths[i];
        }
    }
    // A grid that is too wide for the page goes on below.
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t used = GAP + widths[0];
        do {
            used += GAP + widths[++end];
        } while (end < count && (panel->kind == PANEL_BARS || used + GAP + widths[end + 1] <= PAGE_WIDTH));
        buffer_add(page->out, first > 0 ? "\n" : "");
        write_row(page, panel, NULL, widths, first, end);
        EACH (row, panel->rows) {
            write_row(page, panel, row, widths, first, end);
        }
    }
}

void odds_text(Buffer *out, const Odds *odds, OddsStyle style) {
    Page page = {out, arena_new(), style.color};
    const char *heading = odds_heading(page.scratch, odds);
    if (heading) {
        write_line(&page, 0, BOLD, heading);
    }
    PanelList panels = odds_panels(page.scratch, odds, style.every_outcome);
    EACH (panel, panels) {
        buffer_add(out, heading || panel > panels.items ? "\n" : "");
        if ((*panel)->title) {
            write_line(&page, GAP, NULL, (*panel)->title);
        }
        if ((*panel)->rows.count) {
            write_table(&page, *panel);
        }
        EACH (note, (*panel)->notes) {
            write_line(&page, GAP, NULL, *note);
        }
    }
    arena_free(page.scratch);
}

static void write_cell(Buffer *out, const char *text) {
    buffer_char(out, ' ');
    buffer_markdown(out, text);
    buffer_add(out, " |");
}

static void write_markdown_table(Buffer *out, Arena *scratch, const Panel *panel) {
    bool has_bars = panel->kind == PANEL_BARS;
    buffer_add(out, "\n|");
    write_cell(out, corner_text(scratch, panel));
    EACH (column, panel->columns) {
        write_cell(out, *column);
    }
    buffer_add(out, has_bars ? " |\n|:--|" : "\n|:--|");
    for (size_t column = 0; column < panel->columns.count; column++) {
        buffer_add(out, "--:|");
    }
    buffer_add(out, has_bars ? ":--|\n" : "\n");
    EACH (row, panel->rows) {
        buffer_char(out, '|');
        write_cell(out, row->label);
        EACH (figure, row->figures) {
            write_cell(out, figure->text);
        }
        if (has_bars) {
            write_cell(out, bar_text(scratch, panel, row->figures.items[0].size, MARKDOWN_BAR_WIDTH));
        }
        buffer_char(out, '\n');
    }
}

static void write_paragraph(Buffer *out, const char *before, const char *text) {
    buffer_add(out, before);
    buffer_markdown(out, text);
    buffer_char(out, '\n');
}

void odds_markdown(Buffer *out, const Odds *odds, OddsStyle style) {
    Arena *scratch = arena_new();
    Buffer page = {.arena = scratch};
    const char *heading = odds_heading(scratch, odds);
    if (heading) {
        write_paragraph(&page, "\n### ", heading);
    }
    PanelList panels = odds_panels(scratch, odds, style.every_outcome);
    EACH (panel, panels) {
        if ((*panel)->title) {
            write_paragraph(&page, "\n", (*panel)->title);
        }
        if ((*panel)->rows.count) {
            write_markdown_table(&page, scratch, *panel);
        }
        EACH (note, (*panel)->notes) {
            write_paragraph(&page, "\n", *note);
        }
    }
    buffer_add(out, buffer_text(&page) + (page.length > 0));
    arena_free(scratch);
}
