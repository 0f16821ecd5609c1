// A host for tests.
#include "support/games.h"

#include <string.h>

#include "run/game.h"
#include "run/narrator.h"
#include "run/problem.h"
#include "support/compile.h"
#include "support/testing.h"

static Host *host_of(Context *context, const Model *model) {
    assert_non_null(model);
    Host *host = NEW(context->arena, Host);
    const Program *program = lower_model(context->arena, model, 0);
    *host = (Host){context, program, game_new(context->arena, program, 0), {.arena = context->arena}};
    return host;
}

Host *host_open(const char *path) {
    Context *context = context_new();
    return host_of(context, check_pack(context, &(CheckRequest){.load.path = path}));
}

Host *host_compile(const char *text) {
    Context *context = context_new();
    return host_of(context, must_compile(context, text));
}

void host_free(Host *host) {
    context_free(host->context);
}

int32_t host_rule(const Host *host, const char *name) {
    for (int32_t number = 0; number < host->program->pack.rule_count; number++) {
        if (strcmp(host->program->pack.rules[number].name, name) == 0) {
            return number;
        }
    }
    fail_msg("there is no rule '%s'", name);
    return -1;
}

static void hear(hr_game *game, const hr_event *event, void *context) {
    Host *host = context;
    const char *audience = event->audience == HR_EVERYONE ? ""
                           : event->audience == HR_REFEREE
                               ? ">referee"
                               : arena_format(host->heard.arena, ">%d", (int)event->audience);
    buffer_format(&host->heard, "%s%s %s; ", event_kind_word(event->kind), audience,
                  event_text(host->heard.arena, game, event));
}

const char *host_heard(Host *host) {
    const char *heard = buffer_text(&host->heard);
    host->heard = (Buffer){.arena = host->context->arena};
    hr_listen(host->game, hear, host);
    return heard;
}

int32_t host_get(const Host *host, const char *name, int32_t index) {
    int32_t value = 0;
    assert_int_equal(hr_get(host->game, HR_REFEREE, host_rule(host, name), &index, &value), HR_OK);
    return value;
}
