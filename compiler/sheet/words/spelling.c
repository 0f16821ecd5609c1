// Names are mostly typed in lower case. Their capitals are taken from the author's own sentences, so that
// `css_david` is "CSS David" in a pack that writes it so.
#include <string.h>

#include "base/text.h"
#include "sheet/author.h"

enum { SHORTEST_TELLING_WORD = 4 };

static bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_small((char)(text[length] | ' ')) || (unsigned char)text[length] > 0x7F) {
        length++;
    }
    return length;
}

// The capitals of "Combat Results Table" tell nothing.
static bool is_headline(const char *text) {
    for (const char *gap = strchr(text, ' '); gap; gap = strchr(gap + 1, ' ')) {
        if (is_small(gap[1]) && word_length(gap + 1) >= SHORTEST_TELLING_WORD) {
            return false;
        }
    }
    return true;
}

// A word that stands in lower case anywhere stays so.
static void learn_sentences(Author *author, const char *text) {
    if (is_headline(text)) {
        return;
    }
    for (const char *at = text; *at;) {
        size_t length = word_length(at);
        bool is_inside = at - text > 1 && at[-1] == ' ' && !strchr(".:?!", at[-2]);
        if (length > 1 && (is_inside || is_small(*at))) {
            const char *folded = text_fold(author->arena, at, length);
            void **slot = map_slot(author->arena, &author->spellings, folded, strlen(folded));
            *slot = !*slot || is_small(*at) ? arena_text(author->arena, at, length) : *slot;
        }
        at += length ? length : 1;
    }
}

void learn_spellings(Author *author) {
    EACH (rule, author->model->rules) {
        EACH (line, (*rule)->preamble.documentation) {
            learn_sentences(author, *line);
        }
        EACH (ruling, (*rule)->preamble.rulings) {
            learn_sentences(author, ruling->text);
        }
    }
}

const char *spelled_name(const Author *author, const char *name) {
    Buffer out = {.arena = author->arena};
    for (const char *at = spoken_name(author->arena, name); *at;) {
        size_t length = word_length(at);
        const char *spelling = length ? map_get(&author->spellings, at, length) : NULL;
        length += length == 0;
        buffer_add(&out, spelling ? spelling : arena_text(author->arena, at, length));
        at += length;
    }
    return buffer_text(&out);
}

const char *pack_title(const Author *author, const Pack *pack) {
    bool tells_apart = pack->title && *pack->title;
    EACH (other, author->model->packs) {
        tells_apart = tells_apart &&
                      (*other == pack || !(*other)->title ||
                       strcmp(brief(author->arena, (*other)->title), brief(author->arena, pack->title)) != 0);
    }
    return tells_apart ? arena_format(author->arena, "“%s”", brief(author->arena, pack->title))
                       : brief(author->arena, pack->name.text);
}
