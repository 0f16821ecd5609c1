// An xlsx file: finding its parts, and choosing the sheet.
#include "import/cells/workbook.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

enum { MOST_SHEETS = 1000, MOST_RELATIONS = 10 * MOST_SHEETS, SHEETS_NAMED = 12 };

typedef struct {
    const char *name, *part;
    bool hidden;
} Tab;

typedef struct {
    Workbook *workbook;
    Arena *arena;
    const char *folder; // that targets are relative to
    Map targets;        // of the worksheets, by relationship
    size_t relation_count;
    const char *main, *strings, *styles;
    LIST(Tab) tabs;
} Contents;

static void open_relation(void *data, const char *name, const char **attributes) {
    Contents *contents = data;
    if (strcmp(name, "Relationship") != 0 || ++contents->relation_count > MOST_RELATIONS) {
        return;
    }
    const char *type = xml_attribute(attributes, "Type");
    const char *id = xml_attribute(attributes, "Id");
    const char *target = xml_attribute(attributes, "Target");
    char *part = *target == '/' ? arena_format(contents->arena, "%s", target + 1)
                                : arena_format(contents->arena, "%.200s%s%s", contents->folder,
                                               *contents->folder ? "/" : "", target);
    if (path_has_ending(type, "/officeDocument")) {
        contents->main = part;
    } else if (path_has_ending(type, "/sharedStrings")) {
        contents->strings = part;
    } else if (path_has_ending(type, "/styles")) {
        contents->styles = part;
    } else if (path_has_ending(type, "/worksheet")) {
        *map_slot(contents->arena, &contents->targets, id, strlen(id)) = part;
    }
}

static void open_book_tag(void *data, const char *name, const char **attributes) {
    Contents *contents = data;
    if (strcmp(name, "workbookPr") == 0) {
        const char *value = xml_attribute(attributes, "date1904");
        contents->workbook->from_1904 = strcmp(value, "1") == 0 || strcmp(value, "true") == 0;
    } else if (strcmp(name, "sheet") == 0) {
        const char *id = xml_attribute(attributes, "id");
        const char *state = xml_attribute(attributes, "state");
        Tab tab = {.part = map_get(&contents->targets, id, strlen(id)),
                   .hidden = *state && strcmp(state, "visible") != 0};
        if (tab.part && contents->tabs.count == MOST_SHEETS) {
            spread_fail(contents->workbook->spread, NULL, "limit",
                        "copy the chart into a workbook of its own", "this workbook has more than %d sheets",
                        MOST_SHEETS);
        } else if (tab.part) {
            tab.name = text_printable(contents->arena, xml_attribute(attributes, "name"));
            PUSH(contents->arena, contents->tabs, tab);
        }
    }
}

static void read_contents(Contents *contents) {
    Package *package = &contents->workbook->package;
    XmlHandler relations = {.open = open_relation, .data = contents};
    if (package_has(package, "_rels/.rels")) {
        package_read(package, "_rels/.rels", &relations);
    }
    const char *main = contents->main ? contents->main : "xl/workbook.xml";
    if (!package->spread->failed &&
        (!package_has(package, main) || !strstr(main, "workbook") || !path_has_ending(main, ".xml"))) {
        spread_fail(package->spread, NULL, "workbook",
                    "save the chart as xlsx or CSV, or copy it and paste it into 'houserule import -'",
                    "this is %s, not an xlsx workbook",
                    package_has(package, "content.xml") ? "an OpenDocument file (ods)"
                                                        : "some other kind of zip file");
    }
    contents->folder = path_folder(contents->arena, main);
    const char *file = strrchr(main, '/') ? strrchr(main, '/') + 1 : main;
    package_read(
        package,
        path_join(contents->arena, contents->folder, arena_format(contents->arena, "_rels/%s.rels", file)),
        &relations);
    package_read(package, main, &(XmlHandler){.open = open_book_tag, .data = contents});
    if (contents->tabs.count == 0) {
        package_damaged(package, "it has no sheet");
    }
}

static const char *list_tabs(const Contents *contents) {
    Buffer list = {.arena = contents->arena};
    for (size_t i = 0; i < contents->tabs.count && i < SHEETS_NAMED; i++) {
        buffer_separate(&list, i, contents->tabs.count, "and");
        buffer_format(&list, "'%s'", spread_shown(contents->workbook->spread, contents->tabs.items[i].name));
    }
    buffer_add(&list, contents->tabs.count > SHEETS_NAMED ? " and more" : "");
    return buffer_text(&list);
}

static const Tab *find_tab(const Contents *contents, const char *wanted) {
    const char *loose = text_loosen(contents->arena, wanted);
    const Tab *found = NULL;
    EACH (tab, contents->tabs) {
        if (strcmp(tab->name, wanted) == 0 ||
            (!found && strcmp(text_loosen(contents->arena, tab->name), loose) == 0)) {
            found = tab;
        }
    }
    char *end = NULL;
    unsigned long number = strtoul(wanted, &end, 10);
    return !found && !*end && number >= 1 && number <= contents->tabs.count
               ? &contents->tabs.items[number - 1]
               : found;
}

static bool holds_chart(const Spread *spread) {
    size_t wide_rows = 0;
    EACH (row, spread->rows) {
        wide_rows += row->count >= 2;
    }
    return wide_rows >= 2;
}

static void read_tab(Workbook *workbook, const Tab *tab) {
    spread_forget_rows(workbook->spread);
    workbook->spread->sheet_name = tab->name;
    workbook_read_sheet(workbook, tab->part);
}

static void read_chosen_tab(const Contents *contents) {
    Spread *spread = contents->workbook->spread;
    const char *wanted = spread->request->sheet;
    if (wanted) {
        const Tab *tab = find_tab(contents, wanted);
        if (tab) {
            read_tab(contents->workbook, tab);
        } else {
            spread_fail(spread, NULL, "setting",
                        arena_format(spread->arena, "it has %s", list_tabs(contents)),
                        "this workbook has no sheet '%s'", spread_shown(spread, wanted));
        }
        return;
    }
    EACH (tab, contents->tabs) {
        if (!tab->hidden && !spread->failed && !holds_chart(spread)) {
            read_tab(contents->workbook, tab);
        }
    }
    if (contents->tabs.count > 1 && holds_chart(spread)) {
        spread_note(spread, "read the sheet '%s', the first with a chart; --sheet chooses among %s",
                    spread_shown(spread, spread->sheet_name), list_tabs(contents));
    }
}

void spread_read_workbook(Spread *spread) {
    Workbook workbook = {.spread = spread, .strings = {.arena = spread->arena}};
    if (!package_open(&workbook.package, spread)) {
        return;
    }
    Contents contents = {.workbook = &workbook, .arena = spread->arena, .folder = ""};
    read_contents(&contents);
    if (contents.strings && package_has(&workbook.package, contents.strings)) {
        workbook_read_strings(&workbook, contents.strings);
    }
    if (contents.styles && package_has(&workbook.package, contents.styles)) {
        workbook_read_styles(&workbook, contents.styles);
    }
    if (!spread->failed) {
        read_chosen_tab(&contents);
    }
    package_close(&workbook.package);
}
