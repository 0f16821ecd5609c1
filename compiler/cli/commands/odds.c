// houserule odds
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/spelling.h"
#include "cli/grid.h"
#include "cli/watch.h"
#include "odds/format.h"
#include "odds/meter.h"

#define MOST_SAMPLES UINT64_C(1000000000000)
enum { MOST_THREADS = 256 };

static const Flag FLAG_QUESTION = {"code", 'e', "CODE",
                                   "a question's body, whose last expression is its report"};
static const Flag FLAG_ALL = {"all", 0, NULL,
                              "show every outcome of every answer, with no bands or summaries"};
static const Flag FLAG_SAMPLE = {"sample", 0, "N", "estimate from N cases, with 95% intervals"};
static const Flag FLAG_THREADS = {"threads", 0, "N", "sample on N threads, and not one a core"};

// One question, over all the ways to set the game up.
typedef struct {
    Arena *arena;
    Odds odds;
    bool failed, faulted;
} Inquiry;

typedef struct {
    Call *call;
    const char *code; // may be NULL
    CheckRequest pack;
    FileContents piped; // the pack, if it can be read only once
    OddsRequest request;
    GridPlan plan;
    LIST(Inquiry) inquiries;
    Watch watch;
    double setting_up; // seconds spent on checking the pack anew, which count against every question
    bool printed;
    Status status;
} Survey;

static void worsen(Survey *survey, Status status) {
    survey->status = status > survey->status ? status : survey->status;
}

static bool read_request(const Call *call, OddsRequest *request) {
    uint64_t threads = 0;
    if (!flag_number(call, &FLAG_SAMPLE, 1, MOST_SAMPLES, &request->samples) || !read_budget(call, request) ||
        !flag_number(call, &FLAG_THREADS, 1, MOST_THREADS, &threads)) {
        return false;
    }
    request->threads = (size_t)threads;
    return !(request->samples || has_flag(call, &FLAG_SEED)) || call_seed(call, &request->seed);
}

static int read_piped(void *data, Arena *arena, FileContents *file, const char **identity) {
    const FileContents *piped = data;
    if (strcmp(file->path, piped->path) != 0) {
        return read_from_disk(NULL, arena, file, identity);
    }
    *file = *piped;
    *identity = piped->path;
    return 0;
}

// With settings the pack is checked more than once.
static Status keep_if_piped(Survey *survey) {
    const char *path = survey->pack.load.path;
    struct stat facts;
    if (!path || !has_flag(survey->call, &FLAG_SET) ||
        (strcmp(path, "-") != 0 && (stat(path, &facts) != 0 || !S_ISFIFO(facts.st_mode)))) {
        return STATUS_FINE;
    }
    survey->piped.path = path;
    survey->pack.load.reader = (Reader){read_piped, &survey->piped};
    return read_file(survey->call, &survey->piped);
}

static bool is_question(const Rule *rule) {
    return rule->kind == RULE_QUESTION && !rule->replaced;
}

static void refuse_question(Call *call, const Model *model, const char *name) {
    Speller speller = {.typed = name};
    EACH (rule, model->rules) {
        if (is_question(*rule)) {
            speller_consider(&speller, (*rule)->name.text);
        }
    }
    wrong_call(call, "'%s' has no question '%s'%s", call->operands.items[0], name,
               speller.best ? arena_format(call->arena, "; did you mean '%s'?", speller.best) : "");
}

// Those named, or without names and code all.
static bool choose_questions(Survey *survey, const Model *model, RuleList *questions) {
    Call *call = survey->call;
    Arena *arena = model->context->arena;
    for (size_t i = 1; i < call->operands.count; i++) {
        Rule *question = model_find(model, SPACE_QUESTIONS, call->operands.items[i]);
        if (!question) {
            refuse_question(call, model, call->operands.items[i]);
            worsen(survey, STATUS_TROUBLE);
            return false;
        }
        PUSH(arena, *questions, question);
    }
    for (size_t i = 0; i < model->rules.count && call->operands.count == 1 && !survey->code; i++) {
        if (is_question(model->rules.items[i])) {
            PUSH(arena, *questions, model->rules.items[i]);
        }
    }
    return true;
}

static TextList joined(Arena *arena, TextList first, TextList second) {
    if (first.count == 0) {
        return second;
    }
    TextList both = {0};
    for (size_t i = 0; i < first.count + second.count; i++) {
        PUSH(arena, both, i < first.count ? first.items[i] : second.items[i - first.count]);
    }
    return both;
}

// The swept options stand in the grid ahead of the question's own parameters.
static void add_answers(Survey *survey, Inquiry *inquiry, const Odds *odds, TextList swept) {
    if (inquiry->odds.answers.count == 0) {
        TextList names = {0};
        EACH (sweep, survey->plan.sweeps) {
            PUSH(inquiry->arena, names, sweep->name);
        }
        inquiry->odds = *odds;
        inquiry->odds.parameters = joined(inquiry->arena, names, odds->parameters);
    } else {
        inquiry->odds.seconds += odds->seconds;
        EACH (answer, odds->answers) {
            PUSH(inquiry->arena, inquiry->odds.answers, *answer);
        }
    }
    for (size_t i = inquiry->odds.answers.count - odds->answers.count; i < inquiry->odds.answers.count; i++) {
        OddsAnswer *answer = &inquiry->odds.answers.items[i];
        answer->arguments = joined(inquiry->arena, swept, answer->arguments);
    }
}

static OddsStyle style_of(const Call *call) {
    return (OddsStyle){.color = call->color_out, .every_outcome = has_flag(call, &FLAG_ALL)};
}

static bool prints_as_it_goes(const Call *call) {
    return format_is(call, "text") || format_is(call, "markdown");
}

static void print_question(Survey *survey, Inquiry *inquiry) {
    const Call *call = survey->call;
    if (!prints_as_it_goes(call)) {
        return;
    }
    Buffer out = {.arena = inquiry->arena};
    buffer_add(&out, survey->printed ? "\n" : "");
    (format_is(call, "text") ? odds_text : odds_markdown)(&out, &inquiry->odds, style_of(call));
    print_buffer(&out);
    (void)fflush(stdout);
    survey->printed = true;
}

static void print_file(const Survey *survey) {
    const Call *call = survey->call;
    OddsList list = {0};
    EACH (inquiry, survey->inquiries) {
        if (!inquiry->failed) {
            PUSH(call->arena, list, &inquiry->odds);
        }
    }
    Buffer out = {.arena = call->arena};
    if (format_is(call, "json")) {
        odds_json(&out, list, print_buffer);
    } else if (format_is(call, "csv")) {
        odds_csv(&out, list, print_buffer);
    } else if (format_is(call, "svg")) {
        odds_svg(&out, list, style_of(call));
    }
    print_buffer(&out);
}

static void report_trouble(Survey *survey, Context *context, TextList swept) {
    EACH (diagnostic, context->diagnostics) {
        for (size_t i = 0; i < swept.count; i++) {
            add_note(context, *diagnostic, "with %s = %s", survey->plan.sweeps.items[i].name, swept.items[i]);
        }
    }
    worsen(survey, print_diagnostics(survey->call, context));
}

// False if it was interrupted.
static bool ask(Survey *survey, Inquiry *inquiry, const Program *program, const Rule *question,
                const ValueList *arguments, size_t combination) {
    Context *context = program->model->context;
    OddsRequest request = survey->request;
    request.arguments = arguments;
    if (!request.samples) {
        request.seconds = fmax(request.seconds - inquiry->odds.seconds - survey->setting_up, DBL_MIN);
    }
    const Odds *odds = odds_answer(inquiry->arena, program, question, &request);
    TextList swept = sweep_values(inquiry->arena, &survey->plan, combination);
    inquiry->failed = odds->status != ODDS_ANSWERED;
    if (odds->status == ODDS_TOO_LARGE && odds->seconds < survey->request.seconds / 10 &&
        odds->seconds > request.seconds) {
        add_note(context,
                 report_error(context, "limit", odds->span,
                              "there was time for only %zu of the %zu ways to set the game up", combination,
                              survey->plan.combinations),
                 "give --set fewer values, or allow more time with --budget 4");
    } else if (inquiry->failed) {
        odds_report_failure(context, odds);
    } else {
        inquiry->faulted = inquiry->faulted || odds_report_faults(context, odds, true);
        add_answers(survey, inquiry, odds, swept);
    }
    bool is_last = combination + 1 == survey->plan.combinations;
    if (is_last || context->diagnostics.count) {
        watch_clear(&survey->watch);
    }
    bool interrupted = odds->status == ODDS_INTERRUPTED;
    if (is_last && !inquiry->failed) {
        print_question(survey, inquiry);
    }
    report_trouble(survey, context, swept);
    if (is_last && (inquiry->failed || prints_as_it_goes(survey->call))) {
        arena_free(inquiry->arena);
        inquiry->arena = NULL;
    }
    return !interrupted;
}

// Answers every question in one way to set the game up. False if nothing more should be done.
static bool ask_all(Survey *survey, Model *model, size_t combination) {
    Call *call = survey->call;
    Arena *arena = model->context->arena;
    RuleList questions = {0};
    choose_questions(survey, model, &questions);
    if (survey->code) {
        Rule *question = compile_question(call, model, survey->code, &survey->plan, &survey->status);
        if (!question) {
            return false;
        }
        PUSH(arena, questions, question);
    }
    const ValueList **arguments = NEW_ARRAY(arena, const ValueList *, questions.count);
    for (size_t i = 0; i < questions.count; i++) {
        arguments[i] = grid_arguments(call, model, questions.items[i], &survey->plan);
        if (!arguments[i]) {
            worsen(survey, STATUS_TROUBLE);
            return false;
        }
    }
    double started = clock_seconds();
    const Program *program = lower_model(arena, model, LOWER_QUESTIONS);
    survey->setting_up += clock_seconds() - started;
    worsen(survey, print_diagnostics(call, model->context));
    for (size_t i = 0; program && i < questions.count; i++) {
        if (combination == 0) {
            PUSH(call->arena, survey->inquiries, (Inquiry){.arena = arena_new()});
        }
        Inquiry *inquiry = &survey->inquiries.items[i];
        if (ferror(stdout) || (!inquiry->failed && !ask(survey, inquiry, program, questions.items[i],
                                                        arguments[i], combination))) {
            return false;
        }
    }
    bool any_left = false;
    EACH (inquiry, survey->inquiries) {
        any_left |= !inquiry->failed;
    }
    survey->plan.combinations = any_left ? survey->plan.combinations : combination + 1;
    return program != NULL;
}

static bool ask_with_settings(Survey *survey, size_t combination) {
    Context *context = context_new();
    CheckRequest request = survey->pack;
    TextList swept = sweep_values(context->arena, &survey->plan, combination);
    for (size_t i = 0; i < swept.count; i++) {
        swept.items[i] =
            arena_format(context->arena, "%s=%s", survey->plan.sweeps.items[i].name, swept.items[i]);
    }
    request.settings = joined(context->arena, survey->plan.fixed, swept);
    double started = clock_seconds();
    Model *model = check_pack(context, &request);
    survey->setting_up += clock_seconds() - started;
    if (model) {
        // Its warnings were shown when it was checked without the settings.
        context_clear_diagnostics(context);
    } else {
        watch_clear(&survey->watch);
        worsen(survey, print_diagnostics(survey->call, context));
    }
    bool going = model && ask_all(survey, model, combination);
    context_free(context);
    return going;
}

static Status answer_questions(Survey *survey, Model *model) {
    survey->request.watcher = watch_begin(&survey->watch);
    bool going = true;
    if (survey->plan.fixed.count == 0 && survey->plan.sweeps.count == 0) {
        going = ask_all(survey, model, 0);
    } else {
        for (size_t combination = 0; going && combination < survey->plan.combinations; combination++) {
            going = ask_with_settings(survey, combination);
        }
    }
    if (watch_end(&survey->watch)) {
        survey->status = say_stopped();
    } else if (going) {
        print_file(survey);
    }
    EACH (inquiry, survey->inquiries) {
        arena_free(inquiry->arena);
    }
    return survey->status;
}

static Status run_odds(Call *call) {
    Survey survey = {.call = call, .code = flag_value(call, &FLAG_QUESTION)};
    if (!survey.code && call->operands.count == 0) {
        return wrong_call(call, "name a file with questions, or ask one with -e, as in -e '2d6 >= 8'");
    }
    if (flag_values(call, &FLAG_QUESTION).count > 1) {
        return wrong_call(call, "give -e once; ';' parts the statements in it");
    }
    survey.pack = call_request(call, call->operands.count ? call->operands.items[0] : NULL);
    survey.pack.settings = (TextList){0};
    if (!read_request(call, &survey.request) || keep_if_piped(&survey) != STATUS_FINE) {
        return STATUS_TROUBLE;
    }
    Model *model = compile_request(call, &survey.pack, &survey.status);
    RuleList questions = {0};
    if (!model || !choose_questions(&survey, model, &questions)) {
        return survey.status;
    }
    if (!plan_grid(call, model, questions, survey.code != NULL, &survey.plan)) {
        return STATUS_TROUBLE;
    }
    if (questions.count == 0 && !survey.code && format_is(call, "text")) {
        print_text(call, "%s has no questions; write one in it, or ask one with -e\n",
                   call->operands.items[0]);
    }
    return answer_questions(&survey, model);
}

const Command odds_command = {
    .name = "odds",
    .operands = "[FILE] [QUESTION…]",
    .summary = "Work out the exact odds of a pack's questions",
    .description =
        "Answers the questions named, or all of them. --set also fixes a question's parameter, and with\n"
        "a range or a list, such as attack=1..6 or night=no,yes, it makes a grid.",
    .example = "houserule odds -e '2d6 + bonus >= 9' --set bonus=-2..2\n"
               "houserule odds my_rules.rules sinking --format svg > sinking.svg",
    .flags = (const Flag *const[]){&FLAG_QUESTION, PACK_FLAGS, &FLAG_ALL, &FLAG_SAMPLE, &FLAG_SEED,
                                   &FLAG_THREADS, &FLAG_BUDGET, NULL},
    .formats = (const char *const[]){"text", "json", "csv", "markdown", "svg", NULL},
    .run = run_odds,
};
