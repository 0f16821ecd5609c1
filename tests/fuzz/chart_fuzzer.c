// Any bytes as a chart to import. A first byte of 1 is followed by bytes that stand for the command's flags.
// If the rest begins with a form feed, each line that one begins names a part of a workbook, whose XML
// follows; the parts are zipped here, with true checksums.
#include <string.h>
#include <zip.h>

#include "check/check.h"
#include "fuzz/fuzz.h"
#include "import/export.h"
#include "import/import.h"
#include "support/compile.h"

static Input zip_parts(Arena *arena, Input parts) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    PROMISE(zip != NULL);
    zip_source_keep(memory);
    while (parts.length) {
        Input text = take_until(&parts, '\f');
        Input name = take_until(&text, '\n');
        zip_source_t *part = zip_source_buffer(zip, text.bytes, text.length, 0);
        zip_int64_t index = zip_file_add(zip, arena_text(arena, name.bytes, name.length), part, 0);
        if (index < 0) {
            zip_source_free(part);
        } else {
            zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
        }
    }
    if (zip_close(zip) != 0) {
        zip_discard(zip);
    }
    Buffer zipped = {.arena = arena};
    if (zip_source_open(memory) == 0) {
        char piece[4096];
        for (zip_int64_t got; (got = zip_source_read(memory, piece, sizeof piece)) > 0;) {
            buffer_bytes(&zipped, piece, (size_t)got);
        }
        zip_source_close(memory);
    }
    zip_source_free(memory);
    return (Input){zipped.bytes, zipped.length};
}

#define TAKE_ONE_OF(input, array) (array)[take_byte(input) % COUNT_OF(array)]

static AxisReadings take_axes(Arena *arena, Input *input) {
    static const AxisReading kinds[] = {{READ_AUTO, NULL},  {READ_RANGE, NULL}, {READ_STEPS, NULL},
                                        {READ_RATIO, NULL}, {READ_NAMES, NULL}, {READ_DICE, "2d6"},
                                        {READ_DICE, "d%"},  {READ_DICE, "d66"}, {READ_DICE, "0d0"}};
    AxisReadings readings = {0};
    for (int left = take_byte(input) % 4; left > 0; left--) {
        PUSH(arena, readings, TAKE_ONE_OF(input, kinds));
    }
    return readings;
}

static void take_flags(Arena *arena, Input *input, ImportRequest *request) {
    static const ReadAs results[] = {READ_AUTO, READ_NUMBERS, READ_NAMES, READ_PAIRS};
    static const char *const sheets[] = {NULL, NULL, NULL, NULL, "1", "2", "Morale"};
    static const Area areas[] = {{0, 0, 0, 0}, {1, 1, 4, 3}, {0, 0, 1000000, 16000}, {2, 0, 9, 7}};
    static const StandsFor meanings[] = {{"NE", "0"}, {"", "never"}, {"-", "1/2"}, {"P", "yes"}, {"1", "x"}};
    request->separator = TAKE_ONE_OF(input, "\0\0,;\t| ");
    request->decimal = TAKE_ONE_OF(input, ".,");
    request->result = TAKE_ONE_OF(input, results);
    request->sheet = TAKE_ONE_OF(input, sheets);
    request->heading_rows = take_byte(input) % 9U;
    request->key_columns = take_byte(input) % 9U;
    request->area = take_byte(input) % 2 ? &TAKE_ONE_OF(input, areas) : NULL;
    request->rows = take_axes(arena, input);
    request->columns = take_axes(arena, input);
    if (request->columns.count == 0 && take_byte(input) % 2) {
        PUSH(arena, request->columns, (AxisReading){READ_RESULTS, NULL});
    }
    for (int left = take_byte(input) % 3; left > 0; left--) {
        PUSH(arena, request->meanings, TAKE_ONE_OF(input, meanings));
    }
}

// NULL if the import fails, or gives a pack that does not check.
static const Model *import_model(Context *context, const ImportRequest *request) {
    const char *pack = import_chart(context, request).pack;
    PROMISE((pack == NULL) == (context->error_count > 0));
    show_diagnostics(context);
    CheckRequest check = request_for_text(context->arena, pack ? pack : "");
    return pack ? check_pack(context, &check) : NULL;
}

static void go_there_and_back(const Model *model, const Rule *table) {
    Context *context = context_new();
    Buffer csv = {.arena = context->arena};
    export_table_csv(&csv, model, table);
    ImportRequest request = {.path = "chart.csv", .bytes = csv.bytes, .length = csv.length};
    PROMISE(import_model(context, &request) != NULL);
    context_free(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Context *context = context_new();
    Input input = {(const char *)bytes, length};
    ImportRequest request = {.path = "chart.csv"};
    if (length > 0 && *bytes == 1) {
        take_byte(&input);
        take_flags(context->arena, &input, &request);
    }
    if (input.length > 0 && *input.bytes == '\f') {
        take_byte(&input);
        input = zip_parts(context->arena, input);
    }
    request.bytes = exact_copy(context->arena, input).bytes;
    request.length = input.length;
    const Model *model = import_model(context, &request);
    if (model && model->rules.count == 1 && LAST(model->rules)->kind == RULE_TABLE) {
        go_there_and_back(model, LAST(model->rules));
    }
    context_free(context);
    return 0;
}
