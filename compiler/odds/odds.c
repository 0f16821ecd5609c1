// A question's grid, answer by answer, and what to say when that fails.
#include "odds/odds.h"

#include "base/text.h"
#include "odds/exact.h"
#include "odds/sample.h"

enum { MEBIBYTE = 1024 * 1024, LONGEST_NAME = 80 };

typedef struct {
    Arena *arena, *scratch;
    const Rule *question;
    Odds *odds;
    Meter meter;
    ValueList *axes;    // by parameter, the values to try
    int32_t *arguments; // of the answer in hand
} Asking;

static const char *copy_of(Arena *arena, const char *text) {
    return text ? arena_format(arena, "%s", text) : NULL;
}

static Odds *new_odds(Arena *arena, const Rule *question, const OddsRequest *request) {
    Odds *odds = NEW(arena, Odds);
    *odds = (Odds){.name = question->declaration ? copy_of(arena, question->name.text) : "",
                   .title = copy_of(arena, rule_title(question)),
                   .case_number = copy_of(arena, question->preamble.case_number),
                   .span = question->name.span.source ? question->name.span : question->span,
                   .samples = request->samples,
                   .seed = request->samples ? request->seed : 0};
    EACH (parameter, question->parameters) {
        PUSH(arena, odds->parameters, copy_of(arena, (*parameter)->name.text));
    }
    return odds;
}

// "question 'battle' (a = 3, d = 2)"
static const char *subject(const Asking *asking, const OddsAnswer *answer) {
    Arena *arena = asking->arena;
    const Odds *odds = asking->odds;
    const char *name = *odds->name
                           ? arena_format(arena, "question '%s'", text_clip(arena, odds->name, LONGEST_NAME))
                           : "this question";
    if (!answer || answer->arguments.count == 0) {
        return name;
    }
    return arena_format(arena, "%s (%s)", name, text_clip(arena, answer_arguments(arena, odds, answer), 200));
}

static void fail(Asking *asking, OddsStatus status, const char *failure, const char *advice) {
    asking->odds->status = status;
    asking->odds->failure = failure;
    asking->odds->advice = advice;
    asking->odds->answers.count = 0;
}

static void fail_as_too_large(Asking *asking, const OddsAnswer *answer, const Setback *setback) {
    Arena *arena = asking->arena;
    const Meter *meter = &asking->meter;
    const char *budget = meter->state == METER_OUT_OF_TIME
                             ? "the time allowed"
                             : arena_format(arena, "%zu MiB of memory", meter->most_bytes / MEBIBYTE);
    const char *cause = "it has too many states";
    const char *advice = "estimate it with --sample 100000, or allow more time and memory with --budget 4";
    size_t done = meter->progress.answers_done;
    if (asking->odds->samples) {
        cause =
            meter->state == METER_OUT_OF_TIME ? "some of its cases never end" : "it has too many outcomes";
        advice = "take fewer samples, or allow more time and memory with --budget 4";
    } else if (setback->roll) {
        cause = arena_format(arena, "it makes %s", setback->roll);
    } else if (done >= 10) {
        cause = arena_format(arena, "its grid has %zu answers, and %zu were done",
                             meter->progress.answer_count, done);
        advice = arena_format(arena, "narrow the grid with --set, %s", advice);
        answer = NULL;
    } else if (setback->variable) {
        cause =
            arena_format(arena, setback->still_growing ? "'%s' keeps growing" : "'%s' takes too many values",
                         text_clip(arena, setback->variable, LONGEST_NAME));
        advice =
            arena_format(arena, "cap it with min(), or report mean() of a plain counter; or else %s", advice);
    }
    fail(asking, ODDS_TOO_LARGE,
         arena_format(arena, "%s is too large to %s in %s: %s", subject(asking, answer),
                      asking->odds->samples ? "estimate" : "solve exactly", budget, cause),
         advice);
}

static void fail_for_policy(Asking *asking, const OddsAnswer *answer, const Rule *choice) {
    Arena *arena = asking->arena;
    const char *name = text_clip(arena, choice->name.text, LONGEST_NAME);
    Buffer names = {.arena = arena};
    for (size_t i = 0; i < choice->parameters.count; i++) {
        buffer_format(&names, "%s%s%s", i ? ", " : "(", choice->parameters.items[i]->name.text,
                      i + 1 == choice->parameters.count ? ")" : "");
    }
    fail(asking, ODDS_NO_POLICY,
         arena_format(arena, "%s meets the choice '%s', and has no policy for it", subject(asking, answer),
                      name),
         arena_format(arena, "say in the question how it is answered: policy %s%s = …", name,
                      text_clip(arena, buffer_text(&names), 200)));
}

static void explain(Asking *asking, const OddsAnswer *answer, const Setback *setback) {
    Arena *arena = asking->arena;
    if (setback->unanswered) {
        fail_for_policy(asking, answer, setback->unanswered);
    } else if (setback->no_case) {
        fail(asking, ODDS_NO_CASE,
             arena_format(arena, "'given' leaves no %s of %s", asking->odds->samples ? "sample" : "case",
                          subject(asking, answer)),
             asking->odds->samples ? "if its test is only rare, take more samples"
                                   : "its test can never hold where it stands");
    } else if (asking->meter.state == METER_INTERRUPTED) {
        fail(asking, ODDS_INTERRUPTED, arena_format(arena, "%s was stopped", subject(asking, NULL)), NULL);
    } else {
        fail_as_too_large(asking, answer, setback);
    }
}

static bool lay_out_grid(Asking *asking, const OddsRequest *request) {
    Arena *arena = asking->arena;
    const LocalList *parameters = &asking->question->parameters;
    asking->axes = NEW_ARRAY(asking->scratch, ValueList, parameters->count);
    asking->arguments = NEW_ARRAY(asking->scratch, int32_t, parameters->count);
    int64_t answers = 1;
    for (size_t i = 0; i < parameters->count; i++) {
        const Local *parameter = parameters->items[i];
        const char *name = text_clip(arena, parameter->name.text, LONGEST_NAME);
        ValueList *axis = &asking->axes[i];
        *axis = request->arguments ? request->arguments[i] : *axis;
        bool is_given = axis->count > 0;
        if (!is_given && !type_is_bounded(&parameter->type)) {
            fail(asking, ODDS_UNBOUNDED,
                 arena_format(arena, "'%s' of %s has no end, so it makes no grid", name,
                              subject(asking, NULL)),
                 arena_format(arena, "give it values, as in --set %s=1..6", name));
            return false;
        }
        answers *= is_given ? (int64_t)axis->count : values_size(parameter->type.values);
        if (answers > ODDS_MOST_ANSWERS) {
            fail(asking, ODDS_TOO_LARGE,
                 arena_format(arena, "%s has a grid of more than %d answers", subject(asking, NULL),
                              ODDS_MOST_ANSWERS),
                 arena_format(arena, "give '%s' or another parameter fewer values with --set", name));
            return false;
        }
        for (size_t run = 0; !is_given && run < parameter->type.values.count; run++) {
            Run values = parameter->type.values.items[run];
            for (int64_t value = values.low; value <= values.high;
                 value += values.parity == PARITY_ANY ? 1 : 2) {
                PUSH(asking->scratch, *axis, (int32_t)value);
            }
        }
    }
    asking->meter.progress.answer_count = (size_t)answers;
    return true;
}

// With its arguments, and its reports still to be filled in.
static OddsAnswer blank_answer(Asking *asking, size_t number) {
    Arena *arena = asking->arena;
    const Rule *question = asking->question;
    size_t count = question->parameters.count;
    OddsAnswer answer = {
        .arguments = {NEW_ARRAY(arena, const char *, count), count, count},
        .reports = {NEW_ARRAY(arena, ReportOdds, question->reports.count), 0, question->reports.count}};
    while (count-- > 0) {
        asking->arguments[count] = asking->axes[count].items[number % asking->axes[count].count];
        number /= asking->axes[count].count;
        answer.arguments.items[count] = copy_of(
            arena, value_text(arena, &question->parameters.items[count]->type, asking->arguments[count]));
    }
    const OddsAnswer *first = asking->odds->answers.count ? asking->odds->answers.items : NULL;
    EACH (report, question->reports) {
        size_t index = answer.reports.count++;
        answer.reports.items[index] =
            (ReportOdds){.name = first ? first->reports.items[index].name : copy_of(arena, report->name),
                         .kind = report->value->type.kind,
                         .denominator = report->value->type.denominator,
                         .mean_only = report->is_mean};
    }
    meter_charge(&asking->meter, 4 * sizeof answer + 2 * answer.reports.count * sizeof(ReportOdds) +
                                     32 * answer.arguments.count);
    return answer;
}

static void answer_grid(Asking *asking, const Program *program, const OddsRequest *request) {
    Meter *meter = &asking->meter;
    Explorer explorer = {0};
    Sampler *sampler = NULL;
    if (request->samples) {
        sampler = sampler_new(asking->scratch, meter, program, asking->question, request);
    } else {
        explorer_start(&explorer, asking->scratch, meter, program, asking->question, request->position);
    }
    for (; meter->progress.answers_done < meter->progress.answer_count; meter->progress.answers_done++) {
        OddsAnswer answer = blank_answer(asking, meter->progress.answers_done);
        // Starting a case copies the state.
        meter_work(meter, 1000 + (uint64_t)program->pack.saved_cells);
        if (sampler ? !sample_answer(asking->arena, sampler, asking->arguments, &answer, &explorer.setback)
                    : !exact_answer(asking->arena, &explorer, asking->question, asking->arguments, &answer)) {
            explain(asking, &answer, &explorer.setback);
            break;
        }
        PUSH(asking->arena, asking->odds->answers, answer);
    }
    if (sampler) {
        sampler_free(sampler);
    } else {
        explorer_free(&explorer);
    }
}

const Odds *odds_answer(Arena *arena, const Program *program, const Rule *question,
                        const OddsRequest *request) {
    size_t mebibytes = request->mebibytes ? request->mebibytes : ODDS_MEBIBYTES;
    Asking asking = {.arena = arena,
                     .scratch = arena_new(),
                     .question = question,
                     .odds = new_odds(arena, question, request),
                     .meter = meter_start(request->seconds > 0 ? request->seconds : ODDS_SECONDS,
                                          mebibytes < SIZE_MAX / MEBIBYTE ? mebibytes * MEBIBYTE : SIZE_MAX)};
    asking.meter.watcher = request->watcher;
    asking.meter.progress.question = asking.odds->name;
    if (lay_out_grid(&asking, request)) {
        answer_grid(&asking, program, request);
    }
    asking.odds->seconds = meter_elapsed(&asking.meter);
    arena_free(asking.scratch);
    return asking.odds;
}
