// The stages of an import in order, and the check of what they wrote.
#include "import/import.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "check/check.h"
#include "import/chart/chart.h"
#include "syntax/format.h"

static bool starts_with_bytes(const ImportRequest *request, const char *bytes, size_t count) {
    return request->length >= count && memcmp(request->bytes, bytes, count) == 0;
}

// The bytes tell the format, since the ending of a file's name may not.
static void read_cells(Spread *spread) {
    const ImportRequest *request = spread->request;
    if (request->length > LIMIT_SOURCE_BYTES) {
        spread_fail(spread, NULL, "limit", "save the chart in a file of its own",
                    "this file is larger than %d MiB", LIMIT_SOURCE_BYTES >> 20);
    } else if (starts_with_bytes(request, "PK\3\4", 4) || starts_with_bytes(request, "PK\5\6", 4)) {
        spread_read_workbook(spread);
    } else if (starts_with_bytes(request, "\xD0\xCF\x11\xE0", 4)) {
        spread_fail(spread, NULL, "workbook", "save it as xlsx or CSV, without a password",
                    "this is an old Excel file (xls), or a workbook with a password");
    } else if (starts_with_bytes(request, "%PDF-", 5)) {
        spread_fail(spread, NULL, "workbook",
                    "copy the chart from it and paste that into 'houserule import -'", "this is a PDF file");
    } else if (request->sheet) {
        spread_fail(spread, NULL, "setting", "leave out --sheet",
                    "this is text, and only an xlsx workbook has sheets");
    } else {
        spread_read_text(spread);
        if (spread->separator == ' ' && !request->separator) {
            spread_note(spread, "took spaces to part the cells; --separator says otherwise");
        }
    }
}

static const char *table_name(const Chart *chart) {
    const ImportRequest *request = chart->spread->request;
    if (request->name) {
        return request->name;
    }
    const char *file = strrchr(request->path, '/') ? strrchr(request->path, '/') + 1 : request->path;
    const char *stem =
        strrchr(file, '.') ? arena_text(chart->arena, file, (size_t)(strrchr(file, '.') - file)) : file;
    const char *otherwise = chart->title ? import_name(chart->arena, chart->title, "chart") : "chart";
    return import_name(
        chart->arena, request->sheet && strpbrk(request->sheet, "0123456789") == NULL ? request->sheet : stem,
        otherwise);
}

static void write_worked_out(Spread *spread, Buffer *out) {
    static void (*const stages[])(Chart *) = {chart_find, chart_arrange, chart_read_axes, chart_read_results};
    Chart chart = {.spread = spread, .arena = spread->arena};
    for (size_t i = 0; i < COUNT_OF(stages) && !spread->failed; i++) {
        stages[i](&chart);
    }
    if (!spread->failed) {
        chart_write(&chart, table_name(&chart), out);
    }
}

static int read_own_pack(void *data, Arena *arena, FileContents *file, const char **identity) {
    (void)arena;
    *identity = file->path;
    file->bytes = data;
    file->length = strlen(data);
    return strcmp(file->path, "imported.rules") == 0 ? 0 : ENOENT;
}

// The checker's errors are the chart's own faults. They don't stop the import, since the pack is the place to
// mend them.
static void warn_of_faults(Spread *spread, char *pack) {
    Context *trial = context_new();
    check_pack(trial, &(CheckRequest){.load = {.path = "imported.rules", .reader = {read_own_pack, pack}}});
    size_t told = 0;
    EACH (fault, trial->diagnostics) {
        if ((*fault)->severity == SEVERITY_ERROR && told++ < 3) {
            const char *way_out = arena_format(
                spread->arena, "the table is as the chart has it; 'houserule check' will show %s",
                trial->error_count == 1 ? "the place"
                                        : arena_format(spread->arena, "all %zu faults", trial->error_count));
            spread_warn(spread, NULL, (*fault)->code, way_out, "the chart has a fault: %s",
                        (*fault)->message);
        }
    }
    context_free(trial);
}

// NULL, with an error, if the text is no pack. If lining it up would make it too large, it stays as it is.
static char *lay_out(Spread *spread, Buffer *draft) {
    if (draft->length > LIMIT_SOURCE_BYTES) {
        spread_fail(spread, NULL, "limit", "split it into smaller charts",
                    "the chart would make a pack of more than %d MiB", LIMIT_SOURCE_BYTES >> 20);
        return NULL;
    }
    Context *trial = context_new();
    const char *text = format_text(trial, buffer_text(draft));
    if (!text && trial->diagnostics.count && strcmp(trial->diagnostics.items[0]->code, "limit") != 0) {
        spread_fail(spread, NULL, "syntax",
                    spread->declared ? "mend the rows under '" DECLARATION_MARKER
                                       "', or delete them with that row"
                                     : "look at the values given with --where and --empty",
                    "the table's declaration can't be read: %s", trial->diagnostics.items[0]->message);
    }
    text = text && strlen(text) <= LIMIT_SOURCE_BYTES ? text : buffer_text(draft);
    char *kept = spread->failed ? NULL : arena_text(spread->arena, text, strlen(text));
    context_free(trial);
    return kept;
}

Imported import_chart(Context *context, const ImportRequest *request) {
    Spread spread;
    spread_open(&spread, context, request);
    Buffer draft = {.arena = context->arena};
    bool stands_alone = true;
    read_cells(&spread);
    if (!spread.failed && spread.declared) {
        stands_alone = write_declared(&spread, &draft);
    } else if (!spread.failed) {
        write_worked_out(&spread, &draft);
    }
    spread_close(&spread);
    char *pack = spread.failed ? NULL : lay_out(&spread, &draft);
    if (!pack) {
        return (Imported){0};
    }
    spread_note_mends(&spread);
    if (stands_alone) {
        warn_of_faults(&spread, pack);
    }
    return (Imported){pack, spread.notes};
}
