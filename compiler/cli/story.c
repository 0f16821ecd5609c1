// Listening to a script, and reading the faces that it is to roll.
#include "cli/story.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "run/problem.h"

enum { LINES_PER_ARENA = 1000 };

struct Story {
    Call call; // with an arena of its own, which is emptied now and then, since a script may go on for long
    size_t lines;
    Narrator narrator;
    json_t *messages, *trace;
    bool traces;
};

static void hear(hr_game *game, const hr_event *event, void *context) {
    Story *story = context;
    bool is_message = event->kind == HR_EVENT_MESSAGE;
    Arena *arena = story->call.arena;
    const char *line = is_message || story->traces ? narrate(&story->narrator, arena, game, event) : NULL;
    if (!line) {
        return;
    }
    if (!story->messages) {
        print_text(&story->call, "%s%s\n", is_message ? "" : "  ", line);
    } else if (is_message) {
        json_array_append_new(story->messages, json_text(arena, line));
    }
    if (story->trace) {
        json_array_append_new(story->trace,
                              json_pack("{ss so so}", "kind", event_kind_word(event->kind), "case",
                                        json_text(arena, event_case_number(story->narrator.program, event)),
                                        "text", json_text(arena, line)));
    }
    if (++story->lines % LINES_PER_ARENA == 0) {
        arena_free(arena);
        story->call.arena = arena_new();
    }
}

Story *story_begin(const Call *call, const Program *program, ScriptRequest *request) {
    Story *story = NEW(call->arena, Story);
    *story = (Story){.call = *call,
                     .narrator = {.program = program, .faces = {.arena = call->arena}},
                     .traces = has_flag(call, &FLAG_TRACE)};
    story->call.arena = arena_new();
    if (format_is(call, "json")) {
        story->messages = json_array();
        story->trace = story->traces ? json_array() : NULL;
    }
    request->listener = hear;
    request->context = story;
    return story;
}

json_t *story_end(Story *story) {
    arena_free(story->call.arena);
    return story->messages ? json_pack("{so so*}", "messages", story->messages, "trace", story->trace) : NULL;
}

bool call_faces(const Call *call, FaceList *faces) {
    TextList lists = flag_values(call, &FLAG_DICE);
    EACH (list, lists) {
        const char *at = *list;
        do {
            char *end = NULL;
            errno = 0;
            long long face = strtoll(at, &end, 10);
            if (end == at || errno != 0 || face <= INT32_MIN || face > INT32_MAX || !strchr(", ", *end)) {
                wrong_call(call, "--dice takes faces with commas between them, such as 3,5; not '%s'",
                           text_clip(call->arena, *list, 60));
                return false;
            }
            PUSH(call->arena, *faces, (int32_t)face);
            at = end + strspn(end, ", ");
        } while (*at);
    }
    return true;
}
