// The XML parts of a zip file, read through libzip and expat within the limit on what it unpacks to.
#ifndef IMPORT_CELLS_PACKAGE_H
#define IMPORT_CELLS_PACKAGE_H

#include "import/cells/spread.h"

typedef struct {
    Spread *spread;
    struct zip *zip;
    size_t unpacked;
} Package;

// Names come without their prefix. `close` and `text` may be NULL. Parsing stops once the spread has failed.
typedef struct {
    void (*open)(void *data, const char *name, const char **attributes);
    void (*close)(void *data, const char *name);
    void (*text)(void *data, const char *text, size_t length);
    void *data;
} XmlHandler;

bool package_open(Package *package, Spread *spread);
void package_close(Package *package);
bool package_has(const Package *package, const char *part);

// Reports a part that is missing or damaged.
void package_read(Package *package, const char *part, const XmlHandler *handler);
void package_damaged(Package *package, const char *why);

// "" if it is absent.
const char *xml_attribute(const char **attributes, const char *name);

// Of a tag such as <strike>, which is on unless its `val` says otherwise.
static inline bool xml_is_on(const char **attributes) {
    char value = *xml_attribute(attributes, "val");
    return value != '0' && value != 'f';
}

#endif
