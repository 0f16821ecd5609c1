// A play aid as Markdown, in the dialect of GitHub.
#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "sheet/aid.h"

// Steps are indented no further than this, and say how deep they are instead.
enum { DEEPEST = 12 };

static void add_paragraph(Buffer *out, const char *before, const char *text) {
    buffer_add(out, before);
    buffer_markdown(out, text + strspn(text, " \t"));
    buffer_add(out, "\n\n");
}

static void line_markdown(Buffer *out, const Line *line) {
    buffer_repeat(out, ' ', 2 * (line->depth < DEEPEST ? line->depth : DEEPEST));
    buffer_add(out, "- ");
    if (line->depth > DEEPEST) {
        buffer_format(out, "(level %zu) ", line->depth + 1);
    }
    if (line->key) {
        buffer_add(out, "**");
        buffer_markdown(out, line->key);
        buffer_add(out, "**");
        buffer_add(out, line->chance ? " (" : "");
        buffer_markdown(out, line->chance ? line->chance : "");
        buffer_add(out, line->chance ? "): " : ": ");
    }
    prose_markdown(out, line->words);
    buffer_char(out, '\n');
}

static void part_markdown(Buffer *out, const Part *part) {
    switch (part->kind) {
    case PART_LINES: EACH (line, part->lines) { line_markdown(out, line);
        }
        break;
    case PART_CHART: chart_markdown(out, part->chart); break;
    case PART_PICTURE: buffer_add(out, part->markdown ? part->markdown : ""); break;
    default:
        buffer_add(out, part->kind == PART_RULING ? "> **Ruling** " : "");
        prose_markdown(out, part->words);
        buffer_add(out, part->kind == PART_CAPTION ? ":\n" : "\n");
    }
    buffer_char(out, '\n');
}

static void card_markdown(Buffer *out, const Card *card) {
    add_paragraph(out, "### ",
                  card->case_number ? arena_format(out->arena, "%s (%s)", card->title, card->case_number)
                                    : card->title);
    if (card->byline.count) {
        part_markdown(out, &(Part){.words = card->byline});
    }
    EACH (part, card->parts) {
        part_markdown(out, part);
    }
}

void aid_markdown(Buffer *out, const Aid *aid) {
    add_paragraph(out, "# ", aid->title);
    buffer_add(out, "Play aid");
    EACH (credit, aid->credits) {
        buffer_add(out, " · ");
        buffer_markdown(out, *credit);
    }
    buffer_add(out, "\n\n");
    EACH (paragraph, aid->introduction) {
        add_paragraph(out, "", *paragraph);
    }
    const char *before = "**Contents** ";
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        const char *title = SECTION_TITLES[i];
        if (aid->sections[i].count) {
            buffer_format(out, "%s[%s](#%s)", before, title, text_fold(out->arena, title, strlen(title)));
            before = " · ";
        }
    }
    buffer_add(out, "\n\n");
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (aid->sections[i].count) {
            add_paragraph(out, "## ", SECTION_TITLES[i]);
        }
        EACH (card, aid->sections[i]) {
            card_markdown(out, *card);
        }
    }
    out->length--;
}
