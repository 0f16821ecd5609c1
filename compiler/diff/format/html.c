// The errata sheet as a web page, with the old and the new chart side by side.
#include "base/escape.h"
#include "chart/page.h"
#include "diff/format/errata.h"

extern const unsigned char ERRATA_STYLE[];

static void write_scraps(Buffer *out, const Line *line) {
    static const char *const tags[][2] = {
        [TONE_PLAIN] = {"", ""},
        [TONE_OLD] = {"<del>", "</del>"},
        [TONE_NEW] = {"<ins>", "</ins>"},
        [TONE_QUIET] = {"<span class=\"quiet\">", "</span>"},
        [TONE_ALARM] = {"<span class=\"alarm\">", "</span>"},
    };
    EACH (scrap, line->scraps) {
        buffer_format(out, "%s%s", tags[scrap->tone][0], scrap->is_code ? "<code>" : "");
        buffer_html(out, scrap->text);
        buffer_format(out, "%s%s", scrap->is_code ? "</code>" : "", tags[scrap->tone][1]);
    }
}

static void write_charts(Buffer *out, const Difference *difference, DiffStyle style) {
    buffer_add(out, "<div class=\"sides\">\n");
    for (int side = difference->table ? BEFORE : AFTER; side <= AFTER; side++) {
        buffer_format(out, "<figure>%s\n",
                      !difference->table ? ""
                      : side             ? "<figcaption>New</figcaption>"
                                         : "<figcaption>Old</figcaption>");
        chart_html(out, marked_chart(out->arena, difference, side, false, style.all));
        buffer_add(out, "</figure>\n");
    }
    buffer_add(out, "</div>\n");
}

static void write_line(Buffer *out, const Line *line, DiffStyle style) {
    static const char *const tags[][2] = {
        [LINE_TITLE] = {"<h1>Errata: ", "</h1>"},
        [LINE_SUMMARY] = {"<p>", "</p>"},
        [LINE_SECTION] = {"<h2>", "</h2>"},
        [LINE_HEADING] = {"<article class=\"card\">\n<h3><span>", "</h3>"},
        [LINE_ITEM] = {"<li>", "</li>"},
        [LINE_SUBITEM] = {"<li class=\"under\">", "</li>"},
        [LINE_SOURCE] = {"<pre>", "</pre>"},
    };
    if (line->kind == LINE_CHART) {
        write_charts(out, line->difference, style);
        return;
    }
    buffer_add(out, tags[line->kind][0]);
    if (line->kind == LINE_SOURCE) {
        buffer_html(out, line->scraps.items[0].text);
    } else {
        write_scraps(out, line);
    }
    buffer_add(out, line->kind == LINE_HEADING ? "</span>" : "");
    if (line->case_number) {
        buffer_add(out, " <span class=\"case\">");
        buffer_html(out, line->case_number);
        buffer_add(out, "</span>");
    }
    buffer_format(out, "%s\n", tags[line->kind][1]);
}

void diff_html(Buffer *out, const Diff *diff, DiffStyle style) {
    Errata errata = errata_of(out->arena, diff, style);
    page_begin(
        out,
        arena_format(out->arena, "Errata: %s",
                     errata.lines.items[0].scraps.count ? errata.lines.items[0].scraps.items[0].text : ""),
        (const char *)ERRATA_STYLE);
    buffer_add(out, "<main>\n");
    bool in_list = false;
    bool in_card = false;
    EACH (line, errata.lines) {
        bool is_item = line->kind == LINE_ITEM || line->kind == LINE_SUBITEM;
        buffer_add(out, is_item == in_list ? "" : is_item ? "<ul>\n" : "</ul>\n");
        buffer_add(out, in_card && line->kind <= LINE_HEADING ? "</article>\n" : "");
        in_list = is_item;
        in_card = line->kind >= LINE_HEADING;
        write_line(out, line, style);
    }
    buffer_format(out, "%s%s</main>\n", in_list ? "</ul>\n" : "", in_card ? "</article>\n" : "");
    page_end(out);
}
