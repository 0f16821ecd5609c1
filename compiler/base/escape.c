// Escapes for HTML, Markdown and CSV.
#include "base/escape.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

void buffer_html(Buffer *buffer, const char *text) {
    for (const char *at = text_printable(buffer->arena, text); *at; at++) {
        switch (*at) {
        case '&': buffer_add(buffer, "&amp;"); break;
        case '<': buffer_add(buffer, "&lt;"); break;
        case '>': buffer_add(buffer, "&gt;"); break;
        case '"': buffer_add(buffer, "&quot;"); break;
        case '\'': buffer_add(buffer, "&#39;"); break;
        default: buffer_char(buffer, *at);
        }
    }
}

static bool is_markup(const char *text, size_t at) {
    unsigned char before = at > 0 ? (unsigned char)text[at - 1] : ' ';
    unsigned char after = (unsigned char)text[at + 1];
    switch (text[at]) {
    case '_': return !isalnum(before) || !isalnum(after);
    case '<': return !isdigit(after) && after != ' ' && after != '=';
    case '&': return after != ' ';
    case '>':
    case '#': return at == 0;
    case '-':
    case '+': return at == 0 && after == ' ';
    default: return strchr("\\`*[]|~$", text[at]) != NULL;
    }
}

void buffer_markdown(Buffer *buffer, const char *text) {
    text = text_printable(buffer->arena, text);
    for (size_t at = 0; text[at]; at++) {
        if (is_markup(text, at)) {
            buffer_char(buffer, '\\');
        }
        buffer_bytes(buffer, text[at] == '\n' ? " " : text + at, 1);
    }
}

static bool is_formula(const char *text) {
    text += strspn(text, " \t\n");
    if (*text == '+' || *text == '-') {
        return text[1 + strspn(text + 1, "0123456789.")] != '\0';
    }
    return *text == '=' || *text == '@';
}

void buffer_csv(Buffer *buffer, const char *text) {
    text = text_printable(buffer->arena, text);
    const char *quote = strpbrk(text, ",;\"\t\n") ? "\"" : "";
    buffer_add(buffer, quote);
    buffer_add(buffer, is_formula(text) ? "'" : "");
    for (; *text; text++) {
        buffer_repeat(buffer, *text, *text == '"' ? 2 : 1);
    }
    buffer_add(buffer, quote);
}
