// Text files: finding what parts their cells, and reading CSV and tab-separated text through libcsv.
#include <csv.h>
#include <string.h>
#include <strings.h>

#include "base/arithmetic.h"
#include "import/cells/spread.h"

enum { MOST_COUNTED = 64 };

// How many lines agree on how often the separator stands in them, outside quotes. For a space it counts the
// runs of two or more between words.
static size_t agreeing_lines(const char *text, char separator) {
    size_t lines[MOST_COUNTED + 1] = {0};
    size_t best = 0;
    const char *const start = text;
    while (*text) {
        int64_t count = 0;
        bool quoted = false;
        for (text += strspn(text, " "); *text && *text != '\n'; text++) {
            // A quote straight after a digit opens nothing: it stands for inches.
            bool is_inches = !quoted && text > start && text[-1] >= '0' && text[-1] <= '9';
            quoted ^= *text == '"' && !is_inches && (separator == ',' || separator == ';');
            bool parts = separator == ' ' ? text[0] == ' ' && text[1] == ' ' && (unsigned char)text[2] > ' '
                                          : *text == separator;
            count += parts && !quoted;
        }
        text += *text == '\n';
        size_t *same = &lines[smaller(count, MOST_COUNTED)];
        if (count && ++*same > best) {
            best = *same;
        }
    }
    return best;
}

// Lines such as `1-2: Miss`.
static size_t listed_lines(const char *text) {
    size_t count = 0;
    for (; *text; text += *text == '\n') {
        const char *colon = text + strcspn(text, ":,;|\t\n");
        count += *text >= '0' && *text <= '9' && strncmp(colon, ": ", 2) == 0;
        text = colon + strcspn(colon, "\n");
    }
    return count;
}

// Commas also stand in numbers, lists and prose, so a rarer separator wins with half as many lines.
static char find_separator(const char *text) {
    size_t commas = agreeing_lines(text, ',');
    size_t semicolons = agreeing_lines(text, ';');
    size_t tabs = agreeing_lines(text, '\t');
    size_t bars = agreeing_lines(text, '|');
    size_t spaces = agreeing_lines(text, ' ');
    if (bars >= 2 && bars >= tabs && bars >= semicolons &&
        (2 * bars > commas || strstr(text, "--|") || strstr(text, "-- |"))) {
        return '|';
    }
    if (tabs >= 2 && 2 * tabs > commas && 2 * tabs > semicolons) {
        return '\t';
    }
    if (semicolons >= 2 && 2 * semicolons > commas && semicolons >= spaces) {
        return ';';
    }
    return commas >= 2 && commas >= spaces && commas > listed_lines(text) ? ',' : ' ';
}

typedef struct {
    Spread *spread;
    uint32_t row, column;
    size_t begin, end; // of the cell that is being read
} CsvReader;

static void on_field(void *text, size_t length, void *data) {
    CsvReader *reader = data;
    bool is_fence = reader->column == 0 && length >= 3 && memcmp(text, "```", 3) == 0;
    if (length && !is_fence) {
        SpreadEntry place =
            spread_place(reader->spread, reader->row, reader->column, reader->begin, reader->end);
        spread_add(reader->spread, place, text, length);
    }
    reader->column++;
    reader->begin = reader->end + 1;
}

static void on_record(int ending, void *data) {
    CsvReader *reader = data;
    (void)ending;
    spread_end_row(reader->spread, reader->column);
    reader->row++;
    reader->column = 0;
    reader->begin = reader->end + 1;
}

static int is_padding(unsigned char character) {
    return character == ' ';
}

// Feeds the parser up to each separator in turn, which tells where each cell stands. False if the quotes are
// at fault, and then `reader` is at that cell.
static bool parse_delimited(CsvReader *reader, unsigned char strictness, unsigned char quote) {
    Spread *spread = reader->spread;
    const Source *source = spread->source;
    const char stops[] = {spread->separator, '\n', '\0'};
    struct csv_parser parser;
    csv_init(&parser, (unsigned char)(CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI) & strictness);
    csv_set_delim(&parser, (unsigned char)spread->separator);
    csv_set_quote(&parser, quote);
    csv_set_space_func(&parser, is_padding);
    csv_set_blk_size(&parser, source->length + 2); // it grows by this much at a time
    bool sound = true;
    for (size_t at = reader->begin; at < source->length && sound && !spread->failed;) {
        reader->end = at + strcspn(source->text + at, stops);
        size_t length = reader->end - at + (reader->end < source->length);
        sound = csv_parse(&parser, source->text + at, length, on_field, on_record, reader) == length;
        at += length;
    }
    reader->end = source->length;
    reader->begin = reader->begin < reader->end ? reader->begin : reader->end;
    // Only a strict parser tells of a quote that is still open at the end.
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    sound = sound && csv_fini(&parser, on_field, on_record, reader) == 0;
    if (csv_error(&parser) == CSV_ENOMEM) {
        out_of_memory();
    }
    csv_free(&parser);
    return sound || spread->failed;
}

// Text from a web page has quotes for inches and dittos, and a spreadsheet's has them round a cell.
static void read_delimited(Spread *spread, size_t start) {
    bool is_pasted = spread->separator == '\t';
    CsvReader reader = {.spread = spread, .begin = start};
    if (parse_delimited(&reader, is_pasted ? 0xFF : CSV_REPALL_NL, '"')) {
        return;
    }
    if (is_pasted) {
        spread_forget_rows(spread);
        parse_delimited(&(CsvReader){.spread = spread, .begin = start}, CSV_REPALL_NL, '\0');
        return;
    }
    SpreadEntry place = spread_place(spread, reader.row, reader.column, reader.begin, reader.begin);
    spread_fail(spread, &place, "syntax", "close it, or write a quote that is part of the text as \"\"\"\"",
                "the quote that opens cell %s is never closed", spread_cell_name(spread, &place));
}

void spread_read_text(Spread *spread) {
    const ImportRequest *request = spread->request;
    spread->source = source_decode(spread->context, spread->shown_path, request->bytes, request->length);
    if (!spread->source) {
        spread->failed = true;
        return;
    }
    const char *text = spread->source->text;
    const char *hint = text + (*text == '"');
    bool has_hint = strncasecmp(hint, "sep=", 4) == 0 && hint[4] > 0 && !strchr("\n\"", hint[4]);
    size_t start = has_hint ? strcspn(text, "\n") : 0;
    start += has_hint && text[start];
    spread->separator = (char)(request->separator ? request->separator
                               : has_hint         ? hint[4]
                                                  : find_separator(text));
    if (spread->separator == '|' && !has_hint) {
        spread_read_bars(spread);
    } else if (spread->separator == ' ' && !has_hint) {
        spread_read_spaces(spread);
    } else {
        read_delimited(spread, start);
    }
}
