// Odds as charts: bars for a few rows, columns for many, and a shaded table for a grid.
#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "odds/format/panels.h"

// In pixels. A character is taken to be LETTER wide, which is ample for the usual sans-serif faces.
enum { WIDTH = 560, MARGIN = 12, LINE = 22, LETTER = 7, PLOT_HEIGHT = 180, MOST_BARS = 16, AXIS_ROOM = 48 };

#define INK "#2f7fc1"
#define OTHER_INK "#d9822b" // for what is negative

typedef struct {
    Arena *arena;
    Buffer body;
    double y;     // the top of what comes next
    double width; // a large grid widens the chart
} Canvas;

static double text_room(const char *text) {
    return (double)(LETTER * text_width(text, strlen(text)));
}

// `y` is the top of its line.
static void draw_text(Canvas *canvas, double x, double y, const char *attributes, const char *text) {
    buffer_format(&canvas->body, "<text x=\"%.1f\" y=\"%.1f\"%s>", x, y + 15, attributes);
    buffer_html(&canvas->body, text);
    buffer_add(&canvas->body, "</text>\n");
}

#define TO_THE_LEFT " text-anchor=\"end\""
#define CENTRED " text-anchor=\"middle\""
#define STRONG " font-weight=\"bold\""
#define QUIET " opacity=\".75\""

static void draw_paragraph(Canvas *canvas, const char *attributes, const char *text) {
    size_t room = (WIDTH - 2 * MARGIN) / LETTER - 4;
    while (*text) {
        size_t length = 0;
        size_t last_space = 0;
        for (size_t used = 0; text[length] && used < room;) {
            int32_t character = 0;
            size_t size = text_next(text + length, strnlen(text + length, 4), &character);
            last_space = character == ' ' ? length + 1 : last_space;
            used += text_width(text + length, size);
            length += size;
        }
        length = text[length] && last_space ? last_space : length;
        draw_text(canvas, MARGIN, canvas->y, attributes, arena_text(canvas->arena, text, length));
        canvas->y += LINE - 3;
        text += length;
    }
    canvas->y += 3;
}

static void draw_line(Canvas *canvas, double x, double y, double right, double down, double opacity) {
    buffer_format(&canvas->body,
                  "<path d=\"M%.1f %.1fl%.1f %.1f\" stroke=\"currentColor\" opacity=\"%.2f\"/>\n", x, y,
                  right, down, opacity);
}

typedef struct {
    double x, y, width, height;
} Box;

static void draw_box(Canvas *canvas, Box box, const Figure *figure, double opacity, const char *label) {
    buffer_format(
        &canvas->body,
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\" fill=\"%s\" opacity=\"%.2f\"><title>",
        box.x, box.y, box.width, box.height, figure->size < 0 ? OTHER_INK : INK, opacity);
    buffer_html(&canvas->body, arena_format(canvas->arena, "%s: %s", label, figure->text));
    buffer_add(&canvas->body, "</title></rect>\n");
}

// From 0 to 1.
static double share_of(double size, double full) {
    return isnan(size) ? 0 : fmin(fabs(size) / full, 1);
}

static double label_room(const Panel *panel, double least) {
    EACH (row, panel->rows) {
        least = fmax(least, text_room(row->label));
    }
    return least;
}

static void draw_bars(Canvas *canvas, const Panel *panel) {
    double left = MARGIN + label_room(panel, 3 * LETTER) + 8;
    double room = fmax(WIDTH - MARGIN - left - 9 * LETTER, 160);
    canvas->width = fmax(canvas->width, left + room + 9 * LETTER + MARGIN);
    draw_line(canvas, left, canvas->y, 0, (double)(LINE * panel->rows.count), 0.5);
    EACH (row, panel->rows) {
        const Figure *figure = row->figures.items;
        double length = room * share_of(figure->size, panel->full);
        draw_text(canvas, left - 8, canvas->y, TO_THE_LEFT, row->label);
        draw_box(canvas, (Box){left, canvas->y + 3, length, LINE - 6}, figure, 1, row->label);
        if (row->interval.high > row->interval.low) {
            double low = room * share_of(row->interval.low, panel->full);
            double high = room * share_of(row->interval.high, panel->full);
            draw_line(canvas, left + low, canvas->y + LINE / 2.0, high - low, 0, 1);
            length = fmax(length, high);
        }
        draw_text(canvas, left + length + 6, canvas->y, "", figure->text);
        canvas->y += LINE;
    }
}

// A round step that cuts the height into two to five parts.
static double grid_step(double full) {
    double tens = pow(10, floor(log10(full / 2)));
    return full <= 5 * tens ? tens : full <= 10 * tens ? 2 * tens : 5 * tens;
}

static void draw_columns(Canvas *canvas, const Panel *panel) {
    bool are_chances = strcmp(panel->columns.items[0], "chance") == 0;
    double step = grid_step(panel->full);
    int steps = (int)ceil(panel->full / step - 1e-9);
    double full = steps * step;
    double left = MARGIN + AXIS_ROOM;
    double room = WIDTH - 2 * MARGIN - left;
    double base = canvas->y + 10 + PLOT_HEIGHT;
    for (int line = 0; line <= steps; line++) {
        double y = base - PLOT_HEIGHT * (double)line / steps;
        const char *number = decimal_text(canvas->arena, line * step * (are_chances ? 100 : 1));
        draw_line(canvas, left, y, room, 0, line == 0 ? 0.5 : 0.15);
        draw_text(canvas, left - 6, y - LINE / 2.0, TO_THE_LEFT QUIET,
                  arena_format(canvas->arena, are_chances ? "%s%%" : "%s", number));
    }
    double pitch = room / (double)panel->rows.count;
    size_t label_every = (size_t)ceil((label_room(panel, LETTER) + 2 * LETTER) / pitch);
    for (size_t i = 0; i < panel->rows.count; i++) {
        const PanelRow *row = &panel->rows.items[i];
        double height = PLOT_HEIGHT * share_of(row->figures.items[0].size, full);
        double middle = left + pitch * ((double)i + 0.5);
        draw_box(canvas, (Box){middle - 0.42 * pitch, base - height, 0.84 * pitch, height},
                 row->figures.items, 1, row->label);
        if (row->interval.high > row->interval.low) {
            double low = PLOT_HEIGHT * share_of(row->interval.low, full);
            draw_line(canvas, middle, base - low, 0, low - PLOT_HEIGHT * share_of(row->interval.high, full),
                      1);
        }
        if (i % label_every == 0 && middle + text_room(row->label) / 2 < WIDTH) {
            draw_line(canvas, middle, base, 0, 4, 0.5);
            draw_text(canvas, middle, base + 3, CENTRED, row->label);
        }
    }
    canvas->y = base + LINE + 3;
}

static void draw_shades(Canvas *canvas, const Panel *panel) {
    double left = MARGIN + label_room(panel, text_room(panel->corner)) + 8;
    double pitch = 0;
    for (size_t column = 0; column < panel->columns.count; column++) {
        pitch = fmax(pitch, text_room(panel->columns.items[column]) + 8);
        EACH (row, panel->rows) {
            pitch = fmax(pitch, text_room(row->figures.items[column].text) + 10);
        }
    }
    double room = pitch * (double)panel->columns.count;
    canvas->width = fmax(canvas->width, left + room + MARGIN);
    if (panel->across) {
        draw_text(canvas, left + room / 2, canvas->y, CENTRED QUIET, panel->across);
        canvas->y += LINE - 4;
    }
    draw_text(canvas, left - 8, canvas->y, TO_THE_LEFT QUIET, panel->corner);
    for (size_t column = 0; column < panel->columns.count; column++) {
        draw_text(canvas, left + pitch * ((double)column + 0.5), canvas->y, CENTRED,
                  panel->columns.items[column]);
    }
    canvas->y += LINE;
    EACH (row, panel->rows) {
        draw_text(canvas, left - 8, canvas->y, TO_THE_LEFT, row->label);
        for (size_t column = 0; column < panel->columns.count; column++) {
            const Figure *figure = &row->figures.items[column];
            Box box = {left + pitch * (double)column, canvas->y, pitch - 1, LINE - 1};
            draw_box(canvas, box, figure, 0.04 + 0.66 * share_of(figure->size, panel->full), row->label);
            draw_text(canvas, box.x + pitch / 2, canvas->y, CENTRED " font-size=\"12\"", figure->text);
        }
        canvas->y += LINE;
    }
}

static void draw_panel(Canvas *canvas, const Panel *panel) {
    if (panel->title) {
        draw_paragraph(canvas, STRONG, panel->title);
    }
    if (panel->kind == PANEL_SHADES) {
        draw_shades(canvas, panel);
    } else if (panel->rows.count > 0) {
        draw_paragraph(canvas, panel->title ? QUIET : STRONG, panel->corner);
        // Names can't be thinned out along an axis, as numbers can.
        const char *first = panel->rows.items[0].label;
        if (panel->rows.count > MOST_BARS && *first && strchr("-0123456789", *first)) {
            draw_columns(canvas, panel);
        } else {
            draw_bars(canvas, panel);
        }
    }
    EACH (note, panel->notes) {
        draw_paragraph(canvas, QUIET, *note);
    }
    canvas->y += MARGIN;
}

static void draw_question(Canvas *canvas, const Odds *odds, bool every_outcome) {
    PanelList panels = odds_panels(canvas->arena, odds, every_outcome);
    EACH (panel, panels) {
        draw_panel(canvas, *panel);
    }
}

static Canvas new_canvas(double top) {
    Arena *arena = arena_new();
    return (Canvas){.arena = arena, .body = {.arena = arena}, .y = top, .width = WIDTH};
}

// It frees the canvas.
static void finish(Buffer *out, Canvas *canvas, const char *title, const char *attributes,
                   const char *ground) {
    buffer_format(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\" fill=\"currentColor\" font-family=\"system-ui, sans-serif\" "
                  "font-size=\"13\" %s>\n<title>",
                  canvas->width, canvas->y, canvas->width, canvas->y, attributes);
    buffer_html(out, title ? title : "Odds");
    buffer_format(out, "</title>\n%s", ground);
    buffer_bytes(out, canvas->body.bytes, canvas->body.length);
    buffer_add(out, "</svg>\n");
    arena_free(canvas->arena);
}

void odds_chart(Buffer *out, const Odds *odds) {
    Canvas canvas = new_canvas(0);
    draw_question(&canvas, odds, false);
    finish(out, &canvas, odds_heading(canvas.arena, odds), "style=\"max-width:100%;height:auto\"", "");
}

void odds_svg(Buffer *out, OddsList list, OddsStyle style) {
    Canvas canvas = new_canvas(MARGIN);
    const char *heading = NULL;
    EACH (odds, list) {
        heading = odds_heading(canvas.arena, *odds);
        if (odds > list.items) {
            draw_line(&canvas, MARGIN, canvas.y, WIDTH - 2 * MARGIN, 0, 0.3);
            canvas.y += MARGIN;
        }
        if (heading) {
            draw_paragraph(&canvas, " font-size=\"14\"", heading);
            canvas.y += 6;
        }
        draw_question(&canvas, *odds, style.every_outcome);
    }
    finish(out, &canvas, list.count == 1 ? heading : NULL, "color=\"#1c2430\"",
           "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
}
