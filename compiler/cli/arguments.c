// Reading the words of a call.
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/spelling.h"
#include "base/text.h"
#include "cli/commands.h"

enum { OPERAND = 1, FIRST_LONG_FLAG = 256 };

Status wrong_call(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(call, "%s", arena_vformat(call->arena, format, arguments));
    va_end(arguments);
    (void)fprintf(stderr, "note: see 'houserule %s%s--help'\n", call->command ? call->command->name : "",
                  call->command ? " " : "");
    return STATUS_TROUBLE;
}

static Status unknown_flag(const Call *call, FlagList flags, const char *word) {
    const char *name = word + strspn(word, "-");
    Speller speller = {.typed = arena_text(call->arena, name, strcspn(name, "="))};
    EACH (flag, flags) {
        speller_consider(&speller, (*flag)->name);
    }
    if (speller.best && strcmp(speller.best, speller.typed) == 0 && name - word == 2) {
        return wrong_call(call, "'--%s' takes no value", speller.best);
    }
    return wrong_call(call, "'%s' has no flag '%s'%s", call->command->name, word,
                      speller.best ? arena_format(call->arena, "; did you mean '--%s'?", speller.best) : "");
}

static Status read_choice(const Call *call, const Flag *flag, const char *const *words, const char **chosen) {
    const char *given = flag_value(call, flag);
    for (const char *const *word = words; *word; word++) {
        if (!given || strcasecmp(given, *word) == 0) {
            *chosen = *word;
            return STATUS_FINE;
        }
    }
    return wrong_call(call, "'--%s' takes %s, not '%s'", flag->name, list_words(call->arena, words), given);
}

static const char *const COLOR_WORDS[] = {"auto", "always", "never", NULL};

static Status read_color(Call *call) {
    const char *when = "auto";
    Status status = read_choice(call, &FLAG_COLOR, COLOR_WORDS, &when);
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool automatic =
        strcmp(when, "auto") == 0 && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
    call->color_out = strcmp(when, "always") == 0 || (automatic && isatty(STDOUT_FILENO));
    call->color_errors = strcmp(when, "always") == 0 || (automatic && isatty(STDERR_FILENO));
    return status;
}

// `--color` alone means always, so the next word is its value only if it is one of the three.
static const char *color_value(int count, char **words) {
    for (const char *const *word = COLOR_WORDS; !optarg && *word && optind < count; word++) {
        if (strcmp(words[optind], *word) == 0) {
            return words[optind++];
        }
    }
    return optarg ? optarg : "always";
}

// getopt_long takes any unique start of a flag, which a new flag could later make ambiguous.
static bool is_spelled_out(const Flag *flag, const char *word) {
    return strncmp(word, "--", 2) != 0 || strcspn(word + 2, "=") == strlen(flag->name);
}

Status read_arguments(Call *call, int count, char **words) {
    FlagList flags = command_flags(call->arena, call->command);
    struct option *options = NEW_ARRAY(call->arena, struct option, flags.count + 1);
    Buffer letters = {.arena = call->arena};
    buffer_add(&letters, "-:");
    for (size_t i = 0; i < flags.count; i++) {
        const Flag *flag = flags.items[i];
        int argument = flag == &FLAG_COLOR ? optional_argument
                       : flag->value       ? required_argument
                                           : no_argument;
        options[i] = (struct option){flag->name, argument, NULL, FIRST_LONG_FLAG + (int)i};
        if (flag->letter) {
            buffer_format(&letters, "%c%s", flag->letter, flag->value ? ":" : "");
        }
    }
    while (optind < count) {
        const char *word = words[optind];
        int found = getopt_long(count, words, buffer_text(&letters), options, NULL);
        if (found == -1) {
            break;
        }
        const Flag *flag = NULL;
        for (size_t i = 0; i < flags.count; i++) {
            flag =
                found == FIRST_LONG_FLAG + (int)i || found == flags.items[i]->letter ? flags.items[i] : flag;
        }
        if (found == OPERAND) {
            PUSH(call->arena, call->operands, optarg);
        } else if (found == ':') {
            return wrong_call(call, "'%s' needs a value after it", word);
        } else if (!flag || !is_spelled_out(flag, word)) {
            return unknown_flag(call, flags, word);
        } else {
            PUSH(call->arena, call->flags,
                 (GivenFlag){flag, flag == &FLAG_COLOR ? color_value(count, words) : optarg});
        }
    }
    for (; optind < count; optind++) {
        PUSH(call->arena, call->operands, words[optind]);
    }
    call->format_given = has_flag(call, &FLAG_FORMAT);
    Status status = call->command->formats
                        ? read_choice(call, &FLAG_FORMAT, call->command->formats, &call->format)
                        : STATUS_FINE;
    return status == STATUS_FINE ? read_color(call) : status;
}

TextList flag_values(const Call *call, const Flag *flag) {
    TextList values = {0};
    EACH (given, call->flags) {
        if (given->flag == flag) {
            PUSH(call->arena, values, given->value);
        }
    }
    return values;
}

bool has_flag(const Call *call, const Flag *flag) {
    return flag_values(call, flag).count > 0;
}

const char *flag_value(const Call *call, const Flag *flag) {
    TextList values = flag_values(call, flag);
    return values.count ? LAST(values) : NULL;
}

bool format_is(const Call *call, const char *format) {
    return call->format && strcmp(call->format, format) == 0;
}

bool flag_number(const Call *call, const Flag *flag, uint64_t low, uint64_t high, uint64_t *number) {
    const char *text = flag_value(call, flag);
    if (!text) {
        return true;
    }
    errno = 0;
    uint64_t value = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || errno || value < low || value > high) {
        wrong_call(call, "'--%s' takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", flag->name,
                   low, high, text);
        return false;
    }
    *number = value;
    return true;
}

bool call_seed(const Call *call, uint64_t *seed) {
    if (has_flag(call, &FLAG_SEED)) {
        return flag_number(call, &FLAG_SEED, 0, UINT64_MAX, seed);
    }
    FileContents random = {.path = "/dev/urandom"};
    if (file_read(call->arena, &random, sizeof *seed) != 0 || random.length < sizeof *seed) {
        wrong_call(call, "the system gave no random seed; give one with --seed");
        return false;
    }
    memcpy(seed, random.bytes, sizeof *seed);
    return true;
}
