// A play aid as one web page. aid.css gives it its look.
#include "base/escape.h"
#include "chart/page.h"
#include "sheet/aid.h"

extern const unsigned char AID_STYLE[];

// Steps are indented no further than DEEPEST, and say how deep they are instead.
enum { DEEPEST = 6, FEWEST_WITH_AN_INDEX = 9, MOST_IN_AN_INDEX = 60 };

// Past these a card takes the whole width of the page, or may run over a page's end.
enum { COLUMN_CHARACTERS = 66, COLUMN_PIXELS = 760, LONG_LIST = 8, LONG_CARD = 24, PIXELS_A_LINE = 50 };

static void add_element(Buffer *out, const char *open, const char *text, const char *close) {
    buffer_add(out, open);
    buffer_html(out, text);
    buffer_add(out, close);
}

static void line_html(Buffer *out, const Line *line) {
    buffer_add(out, line->key ? "<li class=\"arm\">" : "<li>");
    if (line->key) {
        add_element(out, "<span class=\"key\">", line->key, "</span> ");
    }
    buffer_add(out, "<div>");
    if (line->chance) {
        add_element(out, "<span class=\"chance\">", line->chance, " </span>");
    }
    if (line->depth > DEEPEST) {
        buffer_format(out, "<span class=\"quiet\">(level %zu)</span> ", line->depth + 1);
    }
    prose_html(out, line->words);
}

static void lines_html(Buffer *out, LineList lines) {
    size_t open = 0;
    for (size_t i = 0; i <= lines.count; i++) {
        size_t depth =
            i == lines.count ? 0 : 1 + (lines.items[i].depth < DEEPEST ? lines.items[i].depth : DEEPEST);
        for (; open > depth; open--) {
            buffer_add(out, "</div></li></ul>\n");
        }
        if (depth > 0) {
            buffer_add(out, open == depth ? "</div></li>\n" : "<ul class=\"steps\">\n");
            open += open < depth;
            line_html(out, &lines.items[i]);
        }
    }
}

static void part_html(Buffer *out, const Part *part) {
    static const char *const paragraphs[] = {
        [PART_TEXT] = "<p>",
        [PART_NOTE] = "<p class=\"note\">",
        [PART_RULING] = "<p class=\"ruling\"><strong>Ruling</strong> ",
        [PART_CAPTION] = "<p class=\"caption\">",
    };
    switch (part->kind) {
    case PART_LINES: lines_html(out, part->lines); break;
    case PART_CHART: chart_html(out, part->chart); break;
    case PART_PICTURE: buffer_add(out, part->html); break;
    default:
        buffer_add(out, paragraphs[part->kind]);
        prose_html(out, part->words);
        buffer_add(out, "</p>\n");
    }
}

static bool is_wide(Arena *arena, const Card *card) {
    bool wide = false;
    EACH (part, card->parts) {
        wide = wide || part->breadth > COLUMN_PIXELS ||
               (part->chart && chart_breadth(arena, part->chart) > COLUMN_CHARACTERS) ||
               (part->chart && !part->chart->key_columns && part->chart->height > LONG_LIST);
    }
    return wide;
}

static void card_html(Buffer *out, const Card *card, bool alone) {
    size_t length = 0;
    EACH (part, card->parts) {
        length += part->chart ? part->chart->height : part->lines.count + part->breadth / PIXELS_A_LINE;
    }
    buffer_format(out, "<article class=\"card%s%s\"",
                  is_wide(out->arena, card) ? " wide"
                  : alone                   ? " alone"
                                            : "",
                  length > LONG_CARD ? " tall" : "");
    add_element(out, " id=\"", card->anchor, "\">\n");
    add_element(out, "<h3><span>", card->title, "</span>");
    if (card->case_number) {
        add_element(out, " <span class=\"case\">", card->case_number, "</span>");
    }
    buffer_add(out, "</h3>\n");
    if (card->byline.count) {
        buffer_add(out, "<p class=\"byline\">");
        prose_html(out, card->byline);
        buffer_add(out, "</p>\n");
    }
    EACH (part, card->parts) {
        part_html(out, part);
    }
    buffer_add(out, "</article>\n");
}

static void section_html(Buffer *out, const char *title, CardList cards) {
    // Browsers part a heading from a card that spans the printed columns, unless one box holds both.
    size_t opening = is_wide(out->arena, cards.items[0]);
    buffer_format(out, "<section id=\"%s\">\n%s<h2>%s</h2>\n", title,
                  opening ? "<div class=\"opening\">" : "", title);
    if (cards.count >= FEWEST_WITH_AN_INDEX && cards.count <= MOST_IN_AN_INDEX) {
        buffer_add(out, "<details class=\"index\"><summary>In this section</summary><ul>\n");
        EACH (card, cards) {
            add_element(out, "<li><a href=\"#", (*card)->anchor, "\">");
            add_element(out, "", brief(out->arena, (*card)->title), "</a></li>\n");
        }
        buffer_add(out, "</ul></details>\n");
    }
    if (opening) {
        card_html(out, cards.items[0], true);
        buffer_add(out, "</div>\n");
    }
    buffer_add(out, "<div class=\"cards\">\n");
    for (size_t i = opening; i < cards.count; i++) {
        card_html(out, cards.items[i], cards.count == opening + 1);
    }
    buffer_add(out, "</div>\n</section>\n");
}

void aid_html(Buffer *out, const Aid *aid) {
    page_begin(out, aid->title, (const char *)AID_STYLE);
    add_element(out, "<header>\n<p class=\"kicker\">Play aid</p>\n<h1>", aid->title, "</h1>\n");
    EACH (credit, aid->credits) {
        add_element(out, credit == aid->credits.items ? "<p>" : " · ", *credit,
                    credit == &LAST(aid->credits) ? "</p>\n" : "");
    }
    EACH (paragraph, aid->introduction) {
        add_element(out, "<p>", *paragraph, "</p>\n");
    }
    buffer_add(out, "</header>\n<nav aria-label=\"Contents\">");
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (aid->sections[i].count) {
            buffer_format(out, "<a href=\"#%s\">%s</a> ", SECTION_TITLES[i], SECTION_TITLES[i]);
        }
    }
    buffer_add(out, "</nav>\n<main>\n");
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (aid->sections[i].count) {
            section_html(out, SECTION_TITLES[i], aid->sections[i]);
        }
    }
    buffer_add(out, "</main>\n");
    page_end(out);
}
