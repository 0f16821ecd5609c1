// houserule import
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/new_file.h"
#include "import/import.h"

enum { MOST_TIERS = 8, MOST_MEANINGS = 100 };

static const Flag NAME = {"name", 0, "NAME", "name the table and its pack; the file's name otherwise"};
static const Flag OUTPUT = {"output", 'o', "FILE", "write the pack to FILE, which must be new"};
static const Flag SHEET = {"sheet", 0, "NAME", "read this sheet of a workbook, by its name or number"};
static const Flag RANGE = {"range", 0, "CELLS", "read only these cells, such as A3:H10"};
static const Flag SEPARATOR = {"separator", 0, "SIGN",
                               "what parts the cells: comma, semicolon, tab, bar or spaces"};
static const Flag DECIMAL = {"decimal", 0, "SIGN", "what stands before a fraction: point or comma"};
static const Flag HEADING_ROWS = {"heading-rows", 0, "N", "how many rows are headings"};
static const Flag KEY_COLUMNS = {"key-columns", 0, "N", "how many columns at the left are keys"};
static const Flag ROWS = {"rows", 0, "KIND",
                          "read the rows as range, steps, ratio, names, or dice such as 2d6"};
static const Flag COLUMNS = {"columns", 0, "KIND",
                             "likewise the columns, or as results; for two tiers, KIND,KIND"};
static const Flag RESULT = {"result", 0, "KIND", "read the values as numbers, names or pairs"};
static const Flag WHERE = {"where", 0, "TEXT=VALUE", "say what a cell stands for, as in NE=0 or P=never"};
static const Flag EMPTY = {"empty", 0, "VALUE", "say what an empty cell stands for"};

typedef struct {
    const char *word;
    int value;
} Choice;

// Each list ends with a NULL word. The value is -1 if the word is none of them.
static int choose(const Choice *choices, const char *word) {
    while (choices->word && strcasecmp(choices->word, word) != 0) {
        choices++;
    }
    return choices->word ? choices->value : -1;
}

// Leaves `value` alone if the flag is absent.
static bool read_choice(const Call *call, const Flag *flag, const Choice *choices, const char *wanted,
                        int *value) {
    const char *word = flag_value(call, flag);
    *value = word ? choose(choices, word) : *value;
    if (*value < 0) {
        wrong_call(call, "--%s takes %s, not '%s'", flag->name, wanted, word);
    }
    return *value >= 0;
}

static bool is_dice(const char *word) {
    word += strspn(word, "0123456789");
    return (*word == 'd' || *word == 'D') && word[1] &&
           (strcmp(word + 1, "%") == 0 || !word[1 + strspn(word + 1, "0123456789")]);
}

static bool read_axes(const Call *call, const Flag *flag, AxisReadings *readings) {
    static const Choice kinds[] = {
        {"auto", READ_AUTO},  {"range", READ_RANGE}, {"steps", READ_STEPS},     {"ratio", READ_RATIO},
        {"odds", READ_RATIO}, {"names", READ_NAMES}, {"results", READ_RESULTS}, {NULL, 0}};
    for (const char *rest = flag_value(call, flag); rest;
         rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        const char *word = arena_text(call->arena, rest, strcspn(rest, ","));
        int kind = is_dice(word) ? READ_DICE : choose(kinds, word);
        if (kind < 0 || (kind == READ_RESULTS && (flag == &ROWS || strchr(flag_value(call, flag), ',')))) {
            wrong_call(call, "--%s takes range, steps, ratio, names, %sor dice such as 2d6, not '%s'",
                       flag->name, flag == &ROWS ? "" : "results alone, ", word);
            return false;
        }
        PUSH(call->arena, *readings, (AxisReading){(ReadAs)kind, kind == READ_DICE ? word : NULL});
    }
    return true;
}

static bool read_meanings(const Call *call, StandsForList *meanings) {
    TextList given = flag_values(call, &WHERE);
    if (has_flag(call, &EMPTY)) {
        PUSH(call->arena, given, arena_format(call->arena, "=%s", flag_value(call, &EMPTY)));
    }
    EACH (text, given) {
        const char *plain = text_printable(call->arena, *text);
        const char *sign = strrchr(plain, '=');
        if (!sign || !sign[1] || strchr(plain, '\n') || given.count > MOST_MEANINGS) {
            wrong_call(call,
                       "--where takes a cell's text and its value, as in NE=0, and --empty a value; at most "
                       "%d of them",
                       MOST_MEANINGS);
            return false;
        }
        size_t length = (size_t)(sign - plain);
        length -= length > 0 && sign[-1] == ' ';
        PUSH(call->arena, *meanings,
             (StandsFor){arena_text(call->arena, plain, length), sign + 1 + (sign[1] == ' ')});
    }
    return true;
}

static bool read_name(const Call *call, ImportRequest *request) {
    const char *given = flag_value(call, &NAME);
    const char *name = given ? import_name(call->arena, given, "chart") : NULL;
    bool is_name =
        !given || strcmp(text_loosen(call->arena, name), text_fold(call->arena, given, strlen(given))) == 0;
    if (!is_name) {
        wrong_call(call, "'%s' can't name a table; try --name %s", given, name);
    }
    request->name = given;
    return is_name;
}

static bool read_flags(const Call *call, ImportRequest *request) {
    static const Choice separators[] = {{"comma", ','}, {",", ','},      {"semicolon", ';'},
                                        {";", ';'},     {"tab", '\t'},   {"bar", '|'},
                                        {"|", '|'},     {"spaces", ' '}, {NULL, 0}};
    static const Choice decimals[] = {{"point", '.'}, {".", '.'}, {"comma", ','}, {",", ','}, {NULL, 0}};
    static const Choice results[] = {
        {"numbers", READ_NUMBERS}, {"names", READ_NAMES}, {"pairs", READ_PAIRS}, {NULL, 0}};
    int separator = 0;
    int decimal = 0;
    int result = READ_AUTO;
    uint64_t heading_rows = 0;
    uint64_t key_columns = 0;
    if (!read_choice(call, &SEPARATOR, separators, "comma, semicolon, tab, bar or spaces", &separator) ||
        !read_choice(call, &DECIMAL, decimals, "point or comma", &decimal) ||
        !read_choice(call, &RESULT, results, "numbers, names or pairs", &result) ||
        !flag_number(call, &HEADING_ROWS, 1, MOST_TIERS, &heading_rows) ||
        !flag_number(call, &KEY_COLUMNS, 1, MOST_TIERS, &key_columns) ||
        !read_axes(call, &ROWS, &request->rows) || !read_axes(call, &COLUMNS, &request->columns) ||
        !read_meanings(call, &request->meanings) || !read_name(call, request)) {
        return false;
    }
    request->separator = (char)separator;
    request->decimal = (char)decimal;
    request->result = (ReadAs)result;
    request->heading_rows = (size_t)heading_rows;
    request->key_columns = (size_t)key_columns;
    request->sheet = flag_value(call, &SHEET);
    if (has_flag(call, &RANGE)) {
        Area *area = NEW(call->arena, Area);
        request->area = area;
        if (!import_read_area(flag_value(call, &RANGE), area)) {
            wrong_call(call, "--range takes the top left cell and the bottom right one, as in A3:H10");
            return false;
        }
    }
    return true;
}

static Status run_import(Call *call) {
    ImportRequest request = {0};
    if (call->operands.count > 1 || (call->operands.count == 0 && isatty(STDIN_FILENO))) {
        return wrong_call(call, "name one file to import, or - to paste the chart");
    }
    FileContents file = {.path = call->operands.count ? call->operands.items[0] : "-"};
    if (!read_flags(call, &request)) {
        return STATUS_TROUBLE;
    }
    if (strcmp(file.path, "-") == 0 && isatty(STDIN_FILENO)) {
        (void)fputs("Paste the chart, then press Enter and Ctrl-D.\n", stderr);
    }
    if (read_file(call, &file) != STATUS_FINE) {
        return STATUS_TROUBLE;
    }
    request.path = file.path;
    request.bytes = file.bytes;
    request.length = file.length;
    Context *context = call_context(call);
    Imported imported = import_chart(context, &request);
    EACH (note, imported.notes) {
        (void)fprintf(stderr, "note: %s\n", text_printable(call->arena, *note));
    }
    (void)fputs(imported.notes.count && context->diagnostics.count ? "\n" : "", stderr);
    Status status = print_diagnostics(call, context);
    if (!imported.pack) {
        return status;
    }
    FileContents pack = {has_flag(call, &OUTPUT) ? flag_value(call, &OUTPUT) : "-", imported.pack,
                         strlen(imported.pack)};
    return write_new_file(call, &pack);
}

const Command import_command = {
    .name = "import",
    .operands = "FILE",
    .summary = "Turn a chart from a spreadsheet or a web page into a table",
    .description = "Reads CSV, tab-separated text, Markdown or xlsx, and prints a pack. What it assumed goes "
                   "to standard\n"
                   "error, with the flag that says otherwise. With - for FILE, paste the chart.",
    .example = "houserule import combat.csv -o combat.rules\n"
               "houserule import charts.xlsx --sheet Morale --rows 2d6 --where NE=0",
    .flags = (const Flag *const[]){&NAME, &OUTPUT, &SHEET, &RANGE, &SEPARATOR, &DECIMAL, &HEADING_ROWS,
                                   &KEY_COLUMNS, &ROWS, &COLUMNS, &RESULT, &WHERE, &EMPTY, NULL},
    .run = run_import,
};
