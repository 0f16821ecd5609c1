// Names, numbers, strings and comments in generated C.
#include "emit/c_text.h"

#include <string.h>

#include "base/text.h"

enum { LONGEST_REMARK = 100, LONGEST_C99_STRING = 4000 };

static bool is_plain(char character) {
    return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9') ||
           character == '_';
}

const char *c_word(Arena *arena, const char *name) {
    const char *end = name;
    while (is_plain(*end)) {
        end++;
    }
    if (!*end) {
        return name;
    }
    const char *folded = text_fold(arena, name, strlen(name));
    Buffer word = {.arena = arena};
    for (size_t left = strlen(folded); left > 0;) {
        int32_t character = 0;
        size_t length = text_next(folded, left, &character);
        if (character < 0x80) {
            buffer_bytes(&word, is_plain(*folded) ? folded : "_", 1);
        } else {
            buffer_format(&word, "u%04x", (unsigned)character);
        }
        folded += length;
        left -= length;
    }
    return buffer_text(&word);
}

const char *c_upper(Arena *arena, const char *word) {
    char *upper = arena_text(arena, word, strlen(word));
    for (char *at = upper; *at; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    }
    return upper;
}

void add_texts(Buffer *out, const char *const *texts) {
    for (; *texts; texts++) {
        buffer_add(out, *texts);
    }
}

const char *c_claim(Emitter *emitter, const char *full, Name name) {
    void **slot = map_slot(emitter->lasting, &emitter->claimed, full, strlen(full));
    if (*slot) {
        Context *context = emitter->program->model->context;
        const Name *other = *slot;
        Diagnostic *error = report_error(context, "collision", name.span,
                                         "'%s' and '%s' would both be %s in C", name.text, other->text, full);
        add_note_at(context, error, other->span, "the other is here; rename one of them");
        emitter->collided = true;
    } else {
        *(Name *)(*slot = NEW(emitter->lasting, Name)) = name;
    }
    return full;
}

const char *c_name(Emitter *emitter, const char *kind, Name name) {
    Buffer full = {.arena = emitter->arena};
    const char *word = c_word(emitter->arena, name.text);
    ADD_TEXTS(&full, emitter->prefix, "_", kind, "_", word);
    // Rules of one kind have names of their own, so only another script's spelling can make two alike.
    bool is_alone = strcmp(kind, "enum") != 0 && !strchr(word, 'u');
    return is_alone ? buffer_text(&full) : c_claim(emitter, buffer_text(&full), name);
}

// Keywords of C and C++, macros in lower case that common headers define, and the generated code's own
// locals.
static bool is_reserved(const Emitter *emitter, const char *word) {
    static const char RESERVED[] =
        " alignas alignof and and_eq arguments asm assert auto band bitand bitor bool break case catch cell "
        "char"
        " class co_await co_return co_yield column compl complex concept const const_cast consteval constexpr"
        " constinit continue decltype default delete do double dynamic_cast else enum environ errno explicit "
        "export"
        " extern false far float for fortran friend game goto i386 if imaginary inline int interface linux "
        "long"
        " math_errhandling mips mutable namespace near new noexcept noreturn not not_eq nullptr operator or "
        "or_eq"
        " pascal powerpc private protected public register reinterpret_cast requires restrict result return "
        "row"
        " sa_handler sa_sigaction short signed sizeof small sparc st_atime st_ctime st_mtime static "
        "static_assert"
        " static_cast status stderr stdin stdout struct sun switch template this thread_local throw true try "
        "typedef"
        " typeid typename typeof typeof_unqual union unix unsigned using value viewer virtual void volatile "
        "way"
        " while xor xor_eq ";
    size_t length = strlen(word);
    char spaced[32] = " ";
    if (length + 3 <= sizeof spaced) {
        *stpcpy(spaced + 1, word) = ' ';
        if (strstr(RESERVED, spaced)) {
            return true;
        }
    }
    size_t prefix = strlen(emitter->prefix);
    return (length > 2 && strcmp(word + length - 2, "_t") == 0) || strncmp(word, "hr_", 3) == 0 ||
           (strncmp(word, emitter->prefix, prefix) == 0 && word[prefix] == '_');
}

const char *c_local(Emitter *emitter, TextList *taken, const char *name) {
    const char *word = c_word(emitter->arena, name);
    if (word[0] == '_' || is_reserved(emitter, word)) {
        word = arena_format(emitter->arena, word[0] == '_' ? "x%s" : "%s_", word);
    }
    for (size_t index = 0; index < taken->count; index++) {
        if (strcmp(taken->items[index], word) == 0) {
            word = arena_format(emitter->arena, "%s%zu", word, taken->count);
            index = (size_t)-1;
        }
    }
    PUSH(emitter->arena, *taken, word);
    return word;
}

// By hand, since a large pack has millions.
char *put_c_number(char *at, int64_t number) {
    if (number == INT32_MIN || number == INT32_MAX) {
        return stpcpy(at, number < 0 ? "INT32_MIN" : "INT32_MAX");
    }
    *at = '-';
    at += number < 0;
    uint32_t rest = (uint32_t)(number < 0 ? -number : number);
    for (uint32_t ahead = rest; ahead >= 10; ahead /= 10) {
        at++;
    }
    char *end = at + 1;
    do {
        *at-- = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    return end;
}

void add_c_number(Buffer *out, int64_t number) {
    char digits[LONGEST_C_NUMBER];
    buffer_bytes(out, digits, (size_t)(put_c_number(digits, number) - digits));
}

static size_t plain_length(const char *text, size_t length, const char *special) {
    size_t index = 0;
    while (index < length && text[index] >= ' ' && text[index] <= '~' && text[index] != special[0] &&
           text[index] != special[1] && text[index] != special[2]) {
        index++;
    }
    return index;
}

void add_c_string(Buffer *out, const char *text) {
    size_t length = strlen(text);
    if (length > LONGEST_C99_STRING) {
        buffer_add(out, "(const char[]){");
        for (size_t index = 0; text[index]; index++) {
            buffer_format(out, "'\\%o',%s", (unsigned char)text[index], index % 16 == 15 ? "\n" : "");
        }
        buffer_add(out, "0}");
        return;
    }
    buffer_char(out, '"');
    size_t plain = plain_length(text, length, "\"\\?");
    buffer_bytes(out, text, plain);
    for (const char *at = text + plain; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte < ' ' || byte > '~') {
            buffer_format(out, "\\%03o", byte);
            continue;
        }
        if (byte == '"' || byte == '\\' || (byte == '?' && at > text && at[-1] == '?')) {
            buffer_char(out, '\\');
        }
        buffer_char(out, *at);
    }
    buffer_char(out, '"');
}

void add_c_remark(Buffer *out, const char *text, size_t length) {
    size_t shown = length;
    if (length > LONGEST_REMARK) {
        for (shown = LONGEST_REMARK; is_continuation_byte(text[shown]);) {
            shown--;
        }
    }
    size_t start = plain_length(text, shown, "*/?");
    buffer_bytes(out, text, start);
    for (size_t index = start; index < shown; index++) {
        char next = index + 1 < shown ? text[index + 1] : ' ';
        bool blank = text[index] == '\n' || text[index] == '\t';
        // Neither end of a comment, nor a trigraph, may form.
        if (blank || (text[index] == '*' && next == '/') || (text[index] == '/' && next == '*') ||
            (text[index] == '?' && next == '?')) {
            buffer_printable(out, text + start, index + !blank - start);
            buffer_char(out, ' ');
            start = index + 1;
        }
    }
    buffer_printable(out, text + start, shown - start);
    buffer_add(out, shown < length ? "..." : "");
}

void add_c_remark_text(Buffer *out, const char *text) {
    add_c_remark(out, text, strlen(text));
}

void add_c_banner(Emitter *emitter, Buffer *out, const char *what) {
    const Pack *pack = emitter->program->model->main;
    const char *parts[][2] = {{"/* ", pack->title ? pack->title : pack->name.text},
                              {", version ", pack->version},
                              {", by ", pack->author}};
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        if (parts[index][1]) {
            buffer_add(out, parts[index][0]);
            add_c_remark_text(out, parts[index][1]);
        }
    }
    buffer_format(
        out, "\n *\n * %s\n * Written by `houserule build`: change the rules, not this file.\n */\n", what);
}
