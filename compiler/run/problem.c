// Saying what went wrong, with which value, and where.
#include "run/problem.h"

#include "base/text.h"
#include "machine.h"
#include "run/game.h"

enum { MOST_CALLERS = 8, LONGEST_REASON = 2000 };

const char *event_text(Arena *arena, const hr_game *game, const hr_event *event) {
    size_t size = hr_describe(game, event, NULL, 0) + 1;
    char *text = arena_alloc(arena, size, 1);
    hr_describe(game, event, text, size);
    return text;
}

const char *problem_text(Arena *arena, const hr_game *game) {
    hr_event problem = hr_problem(game);
    if (game->problem.mishap == HR_ENDLESS) {
        return game->at.steps_left <= 0 ? "this takes 10 million steps, and may never end"
                                        : "this needs too many calls and searches, and may never end";
    }
    return event_text(arena, game, &problem);
}

// The rules that `turns` declares have no source to show.
static bool can_show(const Origin *origin) {
    return origin->span.source && !(origin->rule && origin->rule->built_in);
}

Diagnostic *report_problem(Context *context, const Program *program, const hr_game *game) {
    hr_event problem = hr_problem(game);
    const Origin *trail[1 + MOST_CALLERS];
    size_t count = 0;
    const Origin *origin = event_origin(program, &problem);
    const Rule *rule = origin->rule;
    // A reading call puts the position back, and then only the place itself is known.
    int32_t frame = game->at.instruction == game->problem.instruction ? game->at.frame : 0;
    while (count < COUNT_OF(trail)) {
        if (can_show(origin)) {
            trail[count++] = origin;
        }
        int32_t back = frame > 0 ? game->cells[frame - 1] : 0;
        if (back == 0) {
            break;
        }
        origin = &program->origins.items[program_place(program, back - 1)];
        frame -= program->pack.code[back - 1].a + 1;
    }

    Diagnostic *diagnostic = report_error(
        context, problem.kind == HR_EVENT_FAULT ? "fault" : "refused", count ? trail[0]->span : (Span){0},
        "%s", text_clip(context->arena, problem_text(context->arena, game), LONGEST_REASON));
    for (size_t index = 1; index < count; index++) {
        add_note_at(context, diagnostic, trail[index]->span, "reached from here");
    }
    return rule ? cite_rule(diagnostic, rule) : diagnostic;
}
