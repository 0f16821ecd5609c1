// The formatter's second pass: lining up the cells of tables, the values of arms, and comments after code.
#include "base/text.h"
#include "literals.h"
#include "syntax/layout.h"

// Anything wider sticks out, so that one long cell or key does not push all its neighbours off the page.
enum { WIDEST_CELL = 60, WIDEST_KEYS = 24, WIDEST_BEFORE_COMMENT = 100 };

typedef struct {
    const Draft *draft;
    Buffer out;
    uint32_t table;
    IndexList widths; // of that table's columns
    size_t keys_width;
} Aligner;

static size_t span_width(Span span) {
    return text_width(span_start(span), span_length(span));
}

static size_t widen(size_t column, size_t width, size_t most) {
    return width > column && width <= most ? width : column;
}

static void pad(Buffer *out, size_t width, size_t column) {
    buffer_repeat(out, ' ', column > width ? column - width : 0);
}

static void measure_table(Aligner *aligner, const DraftLine *first) {
    Arena *arena = aligner->out.arena;
    aligner->table = first->table;
    aligner->widths = (IndexList){0};
    // Only comments and blank lines can stand between its rows.
    for (const DraftLine *line = first; line <= &LAST(aligner->draft->lines) && line->begin == line->end;
         line++) {
        GridLine row = line->table ? split_row(arena, line->row) : (GridLine){0};
        bool is_rule = is_rule_line(&row);
        for (size_t i = 0; i < row.cells.count; i++) {
            if (i == aligner->widths.count) {
                PUSH(arena, aligner->widths, 1);
            }
            size_t *column = &aligner->widths.items[i];
            *column = widen(*column, is_rule ? 0 : span_width(row.cells.items[i]), WIDEST_CELL);
        }
    }
}

static void add_cells(Aligner *aligner, const DraftLine *line) {
    Buffer *out = &aligner->out;
    if (line->table != aligner->table) {
        measure_table(aligner, line);
    }
    GridLine row = split_row(out->arena, line->row);
    bool is_rule = is_rule_line(&row);
    buffer_char(out, '|');
    for (size_t i = 0; i < row.cells.count && out->length <= LIMIT_SOURCE_BYTES; i++) {
        Span cell = row.cells.items[i];
        if (is_rule) {
            buffer_repeat(out, '-', aligner->widths.items[i] + 2);
        } else {
            buffer_char(out, ' ');
            buffer_bytes(out, span_start(cell), span_length(cell));
            pad(out, span_width(cell), aligner->widths.items[i]);
            buffer_char(out, ' ');
        }
        buffer_char(out, '|');
    }
}

static size_t keys_width(const Draft *draft, const DraftLine *line) {
    return text_width(draft->code.bytes + line->begin, line->arm_value - line->begin);
}

static bool is_arm_beside(const DraftLine *line, const DraftLine *other) {
    return other->arm_value && other->indent == line->indent;
}

static void add_arm_line(Aligner *aligner, const DraftLine *line) {
    const Draft *draft = aligner->draft;
    if (!is_arm_beside(line, line - 1)) {
        aligner->keys_width = 0;
        for (const DraftLine *arm = line; arm <= &LAST(draft->lines) && is_arm_beside(line, arm); arm++) {
            aligner->keys_width = widen(aligner->keys_width, keys_width(draft, arm), WIDEST_KEYS);
        }
    }
    buffer_bytes(&aligner->out, draft->code.bytes + line->begin, line->arm_value - line->begin);
    pad(&aligner->out, keys_width(draft, line), aligner->keys_width);
    buffer_bytes(&aligner->out, draft->code.bytes + line->arm_value, line->end - line->arm_value);
}

static void add_code(Aligner *aligner, const DraftLine *line) {
    bool has_code = line->end > line->begin;
    buffer_repeat(&aligner->out, ' ', has_code || line->table || line->comment.source ? line->indent : 0);
    if (line->table) {
        add_cells(aligner, line);
    } else if (line->arm_value) {
        add_arm_line(aligner, line);
    } else if (has_code) {
        buffer_bytes(&aligner->out, aligner->draft->code.bytes + line->begin, line->end - line->begin);
    }
}

static bool has_side_comment(const DraftLine *line) {
    return line->comment.source && (line->table || line->end > line->begin);
}

// Lines that each have a comment after their code are laid out twice: first only to measure them.
static size_t comment_column(Aligner *aligner, const DraftLine *first) {
    Aligner trial = *aligner;
    size_t start = aligner->out.length;
    size_t column = 0;
    for (const DraftLine *line = first; line <= &LAST(aligner->draft->lines) && has_side_comment(line);
         line++) {
        add_code(&trial, line);
        column = widen(column, text_width(trial.out.bytes + start, trial.out.length - start),
                       WIDEST_BEFORE_COMMENT);
        trial.out.length = start;
    }
    aligner->out = trial.out;
    return column;
}

Buffer align_draft(const Draft *draft) {
    Aligner aligner = {.draft = draft, .out = {.arena = draft->code.arena}};
    Buffer *out = &aligner.out;
    size_t column = 0;
    EACH (line, draft->lines) {
        if (has_side_comment(line) && (line == draft->lines.items || !has_side_comment(line - 1))) {
            column = comment_column(&aligner, line);
        }
        size_t start = out->length;
        add_code(&aligner, line);
        if (has_side_comment(line)) {
            pad(out, text_width(out->bytes + start, out->length - start), column);
            buffer_add(out, "  ");
        }
        if (line->comment.source) {
            buffer_bytes(out, span_start(line->comment), span_length(line->comment));
        }
        buffer_char(out, '\n');
        if (out->length > LIMIT_SOURCE_BYTES) {
            break;
        }
    }
    return aligner.out;
}
