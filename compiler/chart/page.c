// The start and end of a web page.
#include "chart/page.h"

#include "base/escape.h"

extern const unsigned char PAGE_STYLE[]; // chart.mk makes it from page.css

void page_begin(Buffer *out, const char *title, const char *more_style) {
    buffer_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" "
                    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>");
    buffer_html(out, title);
    buffer_format(out, "</title>\n<style>\n%s%s</style>\n</head>\n<body>\n", (const char *)PAGE_STYLE,
                  more_style);
}

void page_end(Buffer *out) {
    buffer_add(out, "</body>\n</html>\n");
}
