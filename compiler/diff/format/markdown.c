// The errata sheet in Markdown, for a forum.
#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "diff/format/errata.h"

// A fence of backticks that is longer than any run of them in the text.
static const char *fence_for(Arena *arena, const char *text, size_t least) {
    Buffer fence = {.arena = arena};
    buffer_repeat(&fence, '`', least);
    for (const char *at = strchr(text, '`'); at; at = strchr(at + strspn(at, "`"), '`')) {
        while (fence.length <= strspn(at, "`")) {
            buffer_char(&fence, '`');
        }
    }
    return buffer_text(&fence);
}

static void write_scraps(Buffer *out, const Line *line) {
    // Plain words are escaped together, since markup could otherwise be pieced together across them.
    Buffer plain = {.arena = out->arena};
    if (line->case_number) {
        buffer_format(&plain, "[%s] ", line->case_number);
    }
    EACH (scrap, line->scraps) {
        bool is_bold = line->kind != LINE_HEADING && scrap->tone == TONE_NEW;
        if (!scrap->is_code && !is_bold) {
            buffer_add(&plain, scrap->text);
            continue;
        }
        buffer_markdown(out, buffer_text(&plain));
        plain = (Buffer){.arena = out->arena};
        if (scrap->is_code) {
            const char *fence = fence_for(out->arena, scrap->text, 1);
            const char *space = fence[1] ? " " : "";
            buffer_format(out, "%s%s%s%s%s", fence, space, text_printable(out->arena, scrap->text), space,
                          fence);
        } else {
            buffer_add(out, "**");
            buffer_markdown(out, scrap->text);
            buffer_add(out, "**");
        }
    }
    buffer_markdown(out, buffer_text(&plain));
    while (out->length && out->bytes[out->length - 1] == ' ') {
        out->length--;
    }
    buffer_char(out, '\n');
}

void diff_markdown(Buffer *out, const Diff *diff, DiffStyle style) {
    static const char *const openings[] = {
        [LINE_TITLE] = "# Errata: ", [LINE_SUMMARY] = "", [LINE_SECTION] = "## ",
        [LINE_HEADING] = "### ",     [LINE_ITEM] = "- ",  [LINE_SUBITEM] = "  - ",
    };
    Errata errata = errata_of(out->arena, diff, style);
    bool in_list = false;
    EACH (line, errata.lines) {
        if (line->kind == LINE_CHART && line->is_listed) {
            continue;
        }
        bool is_item = line->kind == LINE_ITEM || line->kind == LINE_SUBITEM;
        buffer_add(out, line == errata.lines.items || (is_item && in_list) ? "" : "\n");
        in_list = is_item;
        if (line->kind == LINE_CHART) {
            chart_markdown(out, marked_chart(out->arena, line->difference, AFTER, true, style.all));
            out->length -= out->length > 1 && out->bytes[out->length - 2] == '\n';
        } else if (line->kind == LINE_SOURCE) {
            const char *text = line->scraps.items[0].text;
            const char *fence = fence_for(out->arena, text, 3);
            buffer_format(out, "%s\n%s\n%s\n", fence, text_printable(out->arena, text), fence);
        } else {
            buffer_add(out, openings[line->kind]);
            write_scraps(out, line);
        }
    }
}
