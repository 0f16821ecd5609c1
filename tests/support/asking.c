// From text to odds.
#include "support/asking.h"

#include <math.h>

#include "run/game.h"
#include "support/compile.h"
#include "support/testing.h"

const Program *program_of(Context *context, const char *text) {
    const Program *program = lower_model(context->arena, must_compile(context, text), LOWER_QUESTIONS);
    assert_non_null(program);
    return program;
}

const Program *without_questions(const Program *program) {
    return lower_model(program->model->context->arena, program->model, 0);
}

const Odds *ask(const Program *program, const char *question, const OddsRequest *request) {
    const Rule *rule = model_find(program->model, SPACE_QUESTIONS, question);
    assert_non_null(rule);
    return odds_answer(program->model->context->arena, program, rule, request ? request : &(OddsRequest){0});
}

int32_t rule_number(const Program *program, NameSpace space, const char *name) {
    const Rule *rule = model_find(program->model, space, name);
    assert_non_null(rule);
    return rule ? lowered(program, rule)->number : -1;
}

hr_game *started_game(const Program *program) {
    hr_game *game = game_new(program->model->context->arena, program, 0);
    assert_int_equal(hr_start(game, 0), HR_OK);
    return game;
}

bool is_near(Rational found, Rational truth, uint64_t cases) {
    double chance = mpq_get_d(truth);
    double count = (double)cases;
    return cases ? fabs(mpq_get_d(found) - chance) <= 5 * sqrt(chance * (1 - chance) / count) + 3 / count
                 : mpq_equal(found, truth);
}

void assert_fraction(Rational found, const char *expected) {
    Arena *arena = arena_new();
    assert_string_equal(found ? fraction_text(arena, found) : "none", expected);
    arena_free(arena);
}
