// Charts as they are typed in a forum post: Markdown tables, and columns lined up with spaces.
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "import/cells/facts.h"

static bool is_fence(Span line) {
    const char *text = span_start(line);
    return strncmp(text, "```", 3) == 0 || strncmp(text, "~~~", 3) == 0 ||
           strncasecmp(text, "[code]", 6) == 0 || strncasecmp(text, "[/code]", 7) == 0;
}

// `|---|:-:|`, `+----+` or `=====`
static bool is_rule(Span line) {
    const char *text = span_start(line);
    size_t length = span_length(line);
    return length >= 3 && strspn(text, "-=+|: \t") >= length &&
           (memchr(text, '-', length) || memchr(text, '=', length));
}

static Span strip_emphasis(Span cell) {
    static const char *const marks[] = {"**", "__", "`", "*", "_"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *text = span_start(cell);
        uint32_t size = (uint32_t)strlen(marks[i]);
        size_t length = span_length(cell);
        if (length > 2 * (size_t)size && strncmp(text, marks[i], size) == 0 &&
            strncmp(text + length - size, marks[i], size) == 0 && text[size] != ' ' &&
            text[length - size - 1] != '\\' && strspn(text, "*_") < length) {
            cell.begin += size;
            cell.end -= size;
        }
    }
    return cell;
}

// Adds the character that the markup at `text` stands for, and gives the markup's length.
static size_t add_unescaped(Buffer *out, const char *text, size_t length) {
    static const struct {
        const char *markup;
        char plain;
    } escapes[] = {{"<br>", ' '}, {"<br/>", ' '}, {"<br />", ' '}, {"&nbsp;", ' '}, {"&amp;", '&'},
                   {"&lt;", '<'}, {"&gt;", '>'},  {"&quot;", '"'}, {"&#124;", '|'}};
    if (*text == '\\' && length > 1 && ispunct((unsigned char)text[1])) {
        buffer_char(out, text[1]);
        return 2;
    }
    for (size_t i = 0; (*text == '<' || *text == '&') && i < COUNT_OF(escapes); i++) {
        size_t size = strlen(escapes[i].markup);
        if (size <= length && strncasecmp(text, escapes[i].markup, size) == 0) {
            buffer_char(out, escapes[i].plain);
            return size;
        }
    }
    buffer_char(out, *text);
    return 1;
}

// Of `~~old~~` at the start of the text; 0 if there is none.
static size_t struck_length(const char *text, size_t length) {
    const char *end = length > 4 && strncmp(text, "~~", 2) == 0 ? memchr(text + 2, '~', length - 3) : NULL;
    return end && end > text + 2 && end[1] == '~' ? (size_t)(end - text) + 2 : 0;
}

static void add_markdown(Spread *spread, Buffer *plain, uint32_t row, uint32_t column, Span cell) {
    cell = span_trim(cell);
    SpreadEntry place = spread_place(spread, row, column, cell.begin, cell.end);
    Span inner = strip_emphasis(cell);
    plain->length = 0;
    Mend mend = MEND_MARKUP;
    for (size_t at = inner.begin; at < inner.end;) {
        size_t struck = struck_length(spread->source->text + at, inner.end - at);
        mend = struck ? MEND_STRUCK : mend;
        at += struck ? struck : add_unescaped(plain, spread->source->text + at, inner.end - at);
    }
    if (plain->length != span_length(cell)) {
        spread_count_mend(spread, &place, NULL, buffer_text(plain), mend);
    }
    spread_add(spread, place, buffer_text(plain), plain->length);
}

static uint32_t add_barred_line(Spread *spread, Buffer *plain, uint32_t row, Span line) {
    const char *text = spread->source->text;
    uint32_t column = 0;
    if (!memchr(span_start(line), '|', span_length(line))) {
        line.begin += (uint32_t)strspn(span_start(line), "#");
    } else if (text[line.begin] == '|') {
        line.begin++;
    }
    for (uint32_t begin = line.begin, at = begin; begin < line.end && !spread->failed; at++) {
        if (at == line.end || text[at] == '|') {
            add_markdown(spread, plain, row, column++, (Span){spread->source, begin, at});
            begin = at + 1;
        } else if (text[at] == '\\' && at + 1 < line.end) {
            at++;
        }
    }
    return column;
}

void spread_read_bars(Spread *spread) {
    Buffer plain = {.arena = spread->arena};
    for (uint32_t row = 0; row < spread->source->line_starts.count && !spread->failed; row++) {
        Span line = span_trim(source_line(spread->source, row + 1));
        if (!is_rule(line)) {
            spread_end_row(spread, is_fence(line) ? 0 : add_barred_line(spread, &plain, row, line));
        }
    }
}

static uint32_t add_spaced_line(Spread *spread, uint32_t row, Span line, size_t gap) {
    const char *text = spread->source->text;
    uint32_t column = 0;
    for (uint32_t begin = line.begin, at = begin; begin < line.end && !spread->failed; at++) {
        size_t blanks = at < line.end ? strspn(text + at, " \t") : 0;
        if (at >= line.end || blanks >= gap || text[at] == '\t') {
            spread_add(spread, spread_place(spread, row, column++, begin, at), text + begin, at - begin);
            begin = at + (uint32_t)blanks;
            at = begin;
        }
    }
    return column;
}

static size_t count_words(Span line) {
    size_t count = line.end > line.begin;
    for (const char *at = span_start(line); at + 1 < span_start(line) + span_length(line); at++) {
        count += at[0] == ' ' && at[1] != ' ';
    }
    return count;
}

// Single spaces part the cells if at least three lines, and most of them, have the same number of words.
static size_t words_in_each_row(const Source *source) {
    size_t lines[64] = {0};
    size_t best = 2;
    for (uint32_t row = 1; row <= source->line_starts.count; row++) {
        size_t count = count_words(span_trim(source_line(source, row)));
        count = count < COUNT_OF(lines) ? count : 1;
        if (++lines[count] > lines[best] && count > 2) {
            best = count;
        }
    }
    return lines[best] >= 3 && 2 * lines[best] > source->line_starts.count - lines[0] ? best : 0;
}

// Where the key ends in `3-5 Light rain` or `6 or more: Rout`; 0 if the line starts with none.
static uint32_t end_of_key(Spread *spread, Span line) {
    enum { LONGEST_KEY = 24 };
    const char *text = spread->source->text;
    uint32_t end = 0;
    for (uint32_t at = line.begin + 1;
         at + 1 < line.end && at < line.begin + LONGEST_KEY && !isalpha((unsigned char)text[line.begin]);
         at++) {
        if (text[at] == ' ' || (strchr(":)", text[at]) && text[at + 1] == ' ')) {
            char key[LONGEST_KEY + 1] = "";
            memcpy(key, text + line.begin, at - line.begin);
            bool is_key =
                !strchr("- ", text[at - 1]) && key_facts(spread, spread_word(spread, key))->as_numbers;
            end = is_key ? at : end;
            if (text[at] != ' ' || (!end && at > line.begin + 2)) {
                break;
            }
        }
    }
    return end;
}

static uint32_t add_listed_line(Spread *spread, uint32_t row, Span line) {
    const char *text = spread->source->text;
    uint32_t end = end_of_key(spread, line);
    if (end) {
        spread_add(spread, spread_place(spread, row, 0, line.begin, end), text + line.begin,
                   end - line.begin);
        line.begin = end + (text[end] != ' ');
        bool has_joint = line.begin + 3 < line.end && (strncmp(text + line.begin, " - ", 3) == 0 ||
                                                       strncmp(text + line.begin, " = ", 3) == 0);
        line.begin += has_joint ? 2 : 0;
    }
    spread_add(spread, spread_place(spread, row, end > 0, line.begin, line.end), text + line.begin,
               line.end - line.begin);
    return 1 + (end > 0);
}

void spread_read_spaces(Spread *spread) {
    size_t words = words_in_each_row(spread->source);
    bool lined_up = strstr(spread->source->text, "  ") != NULL;
    words = !lined_up && words == 3 && strstr(spread->source->text, ": ") ? 0 : words;
    for (uint32_t row = 0; row < spread->source->line_starts.count && !spread->failed; row++) {
        Span line = span_trim(source_line(spread->source, row + 1));
        if (is_rule(line)) {
            continue;
        }
        // A line of that many words may still be a title; a row of a lined-up chart has a wide gap somewhere.
        bool has_gap = false;
        for (uint32_t at = line.begin; at + 1 < line.end && !has_gap; at++) {
            has_gap = strncmp(spread->source->text + at, "  ", 2) == 0;
        }
        bool by_words = count_words(line) == words && (has_gap || !lined_up || words > 3);
        bool is_spaced = by_words || has_gap || memchr(span_start(line), '\t', span_length(line));
        spread_end_row(spread, is_fence(line) ? 0
                               : is_spaced    ? add_spaced_line(spread, row, line, by_words ? 1 : 2)
                                              : add_listed_line(spread, row, line));
    }
    spread_align_rows(spread);
}
