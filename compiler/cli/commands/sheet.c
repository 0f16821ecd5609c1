// houserule sheet
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "cli/command.h"
#include "import/export.h"
#include "sheet/aid.h"

static const Flag FLAG_FILE = {"output", 'o', "F",
                               "the file to write: F.html, F.md or F.csv; else standard output"};
static const Flag FLAG_TABLE = {"table", 0, "NAME", "write this table alone"};
static const Flag FLAG_ONLY = {
    "only", 0, "SECTIONS",
    "keep only these of setup, charts, maps, triggers, actions, terms, odds, rulings, sources"};
static const Flag FLAG_TIME = {"budget", 0, "N", "allow odds and costs N times the usual 20 seconds"};

// NULL, with a message, if the call does not say.
static const char *format_of(const Call *call, const char *path) {
    static const struct {
        const char *ending, *format;
    } endings[] = {
        {".html", "html"}, {".htm", "html"}, {".md", "markdown"}, {".markdown", "markdown"}, {".csv", "csv"}};
    if (call->format_given || strcmp(path, "-") == 0) {
        return call->format_given || !has_flag(call, &FLAG_TABLE) ? call->format : "csv";
    }
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (path_has_ending(path, endings[i].ending)) {
            return endings[i].format;
        }
    }
    if (path_has_ending(path, ".pdf")) {
        wrong_call(call, "for a PDF, write a file that ends in .html and print it from a browser");
    } else {
        wrong_call(call, "can't tell what to write in '%s': end it in .html, .md or .csv, or give --format",
                   path);
    }
    return NULL;
}

static bool read_sections(const Call *call, unsigned *sections) {
    TextList lists = flag_values(call, &FLAG_ONLY);
    *sections = lists.count ? 0 : ALL_SECTIONS;
    EACH (list, lists) {
        const char *rest = *list;
        do {
            const char *word = arena_text(call->arena, rest, strcspn(rest, ", "));
            size_t section = 0;
            while (section < SECTION_COUNT && strcasecmp(word, SECTION_TITLES[section]) != 0) {
                section++;
            }
            if (section == SECTION_COUNT) {
                wrong_call(call, "an aid has no section '%s'; --only can %s",
                           text_clip(call->arena, word, 80), FLAG_ONLY.help);
                return false;
            }
            *sections |= 1U << section;
            rest += strlen(word);
            rest += strspn(rest, ", ");
        } while (*rest);
    }
    return true;
}

// NULL with a message.
static const Rule *find_table(const Call *call, const Model *model, const char *name) {
    enum { MOST_NAMED = 12 };
    const Rule *table = model_find(model, SPACE_VALUES, name);
    if (table && table->kind == RULE_TABLE) {
        return table;
    }
    Buffer names = {.arena = call->arena};
    size_t count = 0;
    EACH (rule, model->rules) {
        if ((*rule)->kind == RULE_TABLE && !(*rule)->replaced && count++ <= MOST_NAMED) {
            buffer_format(&names, "%s%s", count > 1 ? ", " : "",
                          count > MOST_NAMED ? "…" : (*rule)->name.text);
        }
    }
    print_error(call, "there is no table '%s'; this pack has %s", name, count ? buffer_text(&names) : "none");
    return NULL;
}

static Status run_sheet(Call *call) {
    const char *path = has_flag(call, &FLAG_FILE) ? flag_value(call, &FLAG_FILE) : "-";
    const char *table_name = flag_value(call, &FLAG_TABLE);
    if (call->operands.count != 1) {
        return wrong_call(call, "name one file; --with stacks more on it");
    }
    if (table_name && has_flag(call, &FLAG_ONLY)) {
        return wrong_call(call, "give --table or --only, not both");
    }
    AidRequest request = {0};
    uint64_t times = 1;
    const char *format = format_of(call, path);
    if (!format || !read_sections(call, &request.sections) ||
        !flag_number(call, &FLAG_TIME, 1, 1000, &times)) {
        return STATUS_TROUBLE;
    }
    request.seconds = (double)(times * AID_SECONDS);
    bool is_csv = strcmp(format, "csv") == 0;
    if (is_csv && !table_name) {
        return wrong_call(call, "a CSV file holds one table: name it with --table NAME");
    }
    Status status = STATUS_FINE;
    Model *model = compile_pack(call, call->operands.items[0], &status);
    if (!model) {
        return status;
    }
    request.table = table_name ? find_table(call, model, table_name) : NULL;
    if (table_name && !request.table) {
        return STATUS_TROUBLE;
    }

    Buffer out = {.arena = call->arena};
    if (is_csv) {
        export_table_csv(&out, model, request.table);
    } else {
        const Aid *aid = aid_compose(call->arena, model, &request);
        (strcmp(format, "html") == 0 ? aid_html : aid_markdown)(&out, aid);
        print_diagnostics(call, model->context);
    }
    return write_products(call, model, &(FileContents){path, out.bytes, out.length}, 1);
}

const Command sheet_command = {
    .name = "sheet",
    .operands = "FILE -o F",
    .summary = "Write a play aid to print or to read on a phone",
    .description =
        "The aid shows the pack with all its variants applied. The ending of F chooses HTML or Markdown.",
    .example = "houserule sheet my_rules.rules -o card.html\n"
               "houserule sheet my_rules.rules --only charts,maps -o card.md\n"
               "houserule sheet my_rules.rules --table combat_results -o combat.csv",
    .flags = (const Flag *const[]){&FLAG_FILE, &FLAG_TABLE, &FLAG_ONLY, &FLAG_TIME, PACK_FLAGS, NULL},
    .formats = (const char *const[]){"html", "markdown", "csv", NULL},
    .run = run_sheet,
};
