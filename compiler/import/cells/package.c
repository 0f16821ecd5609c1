// Streaming a part of a zip file into an XML parser.
#include "import/cells/package.h"

#include <expat.h>
#include <string.h>
#include <zip.h>

#include "base/limits.h"

typedef struct {
    Package *package;
    const XmlHandler *handler;
    XML_Parser parser;
    size_t depth;
} PartReader;

void package_damaged(Package *package, const char *why) {
    if (!package->spread->failed) {
        spread_fail(package->spread, NULL, "workbook",
                    "open it in the spreadsheet and save it again, as xlsx or CSV",
                    "this workbook is damaged: %s", why);
    }
}

static void unpacks_too_far(Package *package) {
    spread_fail(package->spread, NULL, "limit", "copy the chart into a workbook of its own",
                "this workbook unpacks to more than %d MiB", LIMIT_UNPACKED_BYTES >> 20);
}

bool package_open(Package *package, Spread *spread) {
    *package = (Package){.spread = spread};
    zip_source_t *source = zip_source_buffer_create(spread->request->bytes, spread->request->length, 0, NULL);
    package->zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!package->zip) {
        zip_source_free(source);
        package_damaged(package, "it is cut short, or is no zip file");
    }
    return package->zip != NULL;
}

void package_close(Package *package) {
    zip_discard(package->zip);
}

bool package_has(const Package *package, const char *part) {
    return zip_name_locate(package->zip, part, ZIP_FL_NOCASE) >= 0;
}

static const char *without_prefix(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(without_prefix(attributes[0]), name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static bool goes_on(const PartReader *reader) {
    if (reader->package->spread->failed) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
    return !reader->package->spread->failed;
}

static void on_open(void *data, const char *name, const char **attributes) {
    PartReader *reader = data;
    if (++reader->depth > LIMIT_DEPTH) {
        package_damaged(reader->package, "its XML is nested too deeply");
    }
    if (goes_on(reader)) {
        reader->handler->open(reader->handler->data, without_prefix(name), attributes);
    }
}

static void on_close(void *data, const char *name) {
    PartReader *reader = data;
    reader->depth--;
    if (goes_on(reader) && reader->handler->close) {
        reader->handler->close(reader->handler->data, without_prefix(name));
    }
}

static void on_text(void *data, const char *text, int length) {
    PartReader *reader = data;
    if (reader->handler->text) {
        reader->handler->text(reader->handler->data, text, (size_t)length);
    }
}

// No spreadsheet writes one, and its entities could grow without end.
static void on_doctype(void *data, const char *name, const char *system, const char *public, int has_subset) {
    PartReader *reader = data;
    (void)name, (void)system, (void)public, (void)has_subset;
    package_damaged(reader->package, "its XML has a document type");
    goes_on(reader);
}

// The pieces double, since expat scans a token that is cut in two from its start again.
static void parse_part(PartReader *reader, zip_file_t *file, const char *part) {
    Package *package = reader->package;
    for (size_t size = 1 << 16; !package->spread->failed; size += size < (1 << 23) ? size : 0) {
        void *piece = XML_GetBuffer(reader->parser, (int)size);
        if (!piece) {
            out_of_memory();
        }
        zip_int64_t got = zip_fread(file, piece, size);
        package->unpacked += got > 0 ? (size_t)got : 0;
        if (package->unpacked > LIMIT_UNPACKED_BYTES) {
            unpacks_too_far(package);
        } else if (got < 0 || XML_ParseBuffer(reader->parser, (int)got, got == 0) == XML_STATUS_ERROR) {
            Spread *spread = package->spread;
            package_damaged(package,
                            arena_format(spread->arena, "'%s' can't be read", spread_shown(spread, part)));
        } else if (got == 0) {
            return;
        }
    }
}

void package_read(Package *package, const char *part, const XmlHandler *handler) {
    Spread *spread = package->spread;
    if (spread->failed) {
        return;
    }
    // The stated size saves the work of finding out; it may lie, so the bytes are counted too.
    zip_stat_t stated;
    if (zip_stat(package->zip, part, ZIP_FL_NOCASE, &stated) == 0 &&
        stated.size > LIMIT_UNPACKED_BYTES - package->unpacked) {
        unpacks_too_far(package);
        return;
    }
    zip_file_t *file = zip_fopen(package->zip, part, ZIP_FL_NOCASE);
    if (!file) {
        package_damaged(package,
                        arena_format(spread->arena, "'%s' is missing or locked", spread_shown(spread, part)));
        return;
    }
    PartReader reader = {package, handler, XML_ParserCreate(NULL), 0};
    if (!reader.parser) {
        out_of_memory();
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    parse_part(&reader, file, part);
    XML_ParserFree(reader.parser);
    zip_fclose(file);
}
