// The prompt, through libedit.
#include "cli/prompt.h"

#include <errno.h>
#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

enum { HISTORY_LINES = 1000, MOST_OFFERS = 200, LINE_WIDTH = 78 };

struct Prompt {
    Sitting *sitting;
    Buffer line;
    bool after_return;
    EditLine *editor; // NULL for plain reading
    History *history;
    int32_t viewer; // whose history it is
    const char *label;
};

bool at_terminal(void) {
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static Prompt *prompt_of(EditLine *editor) {
    Prompt *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static const char *label_of(EditLine *editor) {
    return prompt_of(editor)->label;
}

static size_t shared_length(TextList words) {
    size_t shared = strlen(words.items[0]);
    EACH (word, words) {
        size_t length = 0;
        while (length < shared && (*word)[length] == words.items[0][length]) {
            length++;
        }
        shared = length;
    }
    while (shared > 0 && is_continuation_byte(words.items[0][shared])) {
        shared--;
    }
    return shared;
}

static void list_offers(TextList words) {
    size_t column = LINE_WIDTH;
    for (size_t index = 0; index < words.count && index <= MOST_OFFERS; index++) {
        const char *word = index < MOST_OFFERS ? words.items[index] : "…";
        size_t length = strcspn(word, " ,()[]");
        size_t width = text_width(word, length) + 2;
        bool wraps = column + width > LINE_WIDTH;
        (void)printf("%s%.*s", wraps ? "\n" : "  ", (int)length, word);
        column = wraps ? width : column + width;
    }
    (void)putchar('\n');
    (void)fflush(stdout);
}

static unsigned char complete(EditLine *editor, int key) {
    (void)key;
    Arena *arena = arena_new();
    const LineInfo *info = el_line(editor);
    const char *line = arena_text(arena, info->buffer, (size_t)(info->cursor - info->buffer));
    size_t start = 0;
    TextList words = sitting_complete(prompt_of(editor)->sitting, arena, line, &start);
    size_t shared = words.count ? shared_length(words) : 0;
    unsigned char result = words.count ? CC_REDISPLAY : CC_REFRESH_BEEP;
    if (words.count == 1 || shared > strlen(line + start)) {
        int characters = 0;
        for (const char *at = line + start; *at; at++) {
            characters += !is_continuation_byte(*at);
        }
        el_deletestr(editor, characters);
        el_insertstr(editor, arena_text(arena, words.items[0], shared));
        result = CC_REFRESH;
    } else if (words.count) {
        list_offers(words);
    }
    arena_free(arena);
    return result;
}

// libedit drops what the locale does not know, and names are UTF-8 whatever the locale.
static void choose_locale(void) {
    static const char *const LOCALES[] = {"", "C.UTF-8", "en_US.UTF-8"};
    for (size_t index = 0; index < COUNT_OF(LOCALES); index++) {
        if (setlocale(LC_CTYPE, LOCALES[index]) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0) {
            return;
        }
    }
}

Prompt *prompt_open(Arena *arena, Sitting *sitting, bool edits) {
    Prompt *prompt = NEW(arena, Prompt);
    *prompt = (Prompt){.sitting = sitting, .line = {.arena = arena}, .viewer = sitting_viewer(sitting)};
    if (!edits) {
        return prompt;
    }
    choose_locale();
    EditLine *editor = prompt->editor = el_init("houserule", stdin, stdout, stderr);
    prompt->history = history_init();
    if (!editor || !prompt->history) {
        out_of_memory();
    }
    HistEvent event;
    history(prompt->history, &event, H_SETSIZE, HISTORY_LINES);
    history(prompt->history, &event, H_SETUNIQUE, 1);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, label_of);
    el_set(editor, EL_HIST, history, prompt->history);
    el_set(editor, EL_ADDFN, "complete", "Complete a name", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    return prompt;
}

static void do_nothing(int signal_number) {
    (void)signal_number;
}

// Ctrl-C drops the line and not the game.
static const char *edit_line(Prompt *prompt) {
    struct sigaction interrupt = {.sa_handler = do_nothing};
    struct sigaction before;
    sigemptyset(&interrupt.sa_mask);
    sigaction(SIGINT, &interrupt, &before);
    int count = 0;
    const char *line = el_gets(prompt->editor, &count);
    bool interrupted = !line && count < 0 && errno == EINTR;
    sigaction(SIGINT, &before, NULL);
    if (!line) {
        (void)putchar('\n');
    }
    return interrupted ? "" : line;
}

static bool read_edited(Prompt *prompt) {
    HistEvent event;
    // One viewer must not be able to call up what another typed.
    if (prompt->viewer != sitting_viewer(prompt->sitting)) {
        prompt->viewer = sitting_viewer(prompt->sitting);
        history(prompt->history, &event, H_CLEAR);
    }
    Arena *arena = arena_new();
    prompt->label = text_printable(arena, sitting_prompt(prompt->sitting, arena));
    const char *line = edit_line(prompt);
    arena_free(arena);
    if (line) {
        buffer_bytes(&prompt->line, line, strcspn(line, "\n"));
    }
    if (prompt->line.length > 0) {
        history(prompt->history, &event, H_ENTER, buffer_text(&prompt->line));
    }
    return line != NULL;
}

// Of a line that is too long, only enough is kept to show that it is. LF, CRLF and CR end a line.
static bool read_plain(Prompt *prompt) {
    int byte = getchar();
    byte = byte == '\n' && prompt->after_return ? getchar() : byte;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getchar()) {
        if (prompt->line.length <= LONGEST_TYPED_LINE) {
            buffer_char(&prompt->line, (char)byte);
        }
    }
    prompt->after_return = byte == '\r';
    return byte != EOF || prompt->line.length > 0;
}

bool prompt_read(Prompt *prompt, const char **line, size_t *length) {
    prompt->line.length = 0;
    bool got = prompt->editor ? read_edited(prompt) : read_plain(prompt);
    *line = buffer_text(&prompt->line);
    *length = prompt->line.length;
    return got;
}

void prompt_close(Prompt *prompt) {
    if (prompt->editor) {
        history_end(prompt->history);
        el_end(prompt->editor);
    }
}
