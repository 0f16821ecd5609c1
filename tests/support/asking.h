// Asking the odds of a pack that a test has written. Each of these fails the test if it can't do its work.
#ifndef SUPPORT_ASKING_H
#define SUPPORT_ASKING_H

#include "odds/odds.h"

// With its questions. It lives in the context.
const Program *program_of(Context *context, const char *text);

// The same rules as a host has them. Only this can be played with hr_do.
const Program *without_questions(const Program *program);

// `request` may be NULL.
const Odds *ask(const Program *program, const char *question, const OddsRequest *request);

// As hr_do, hr_get and the like take it.
int32_t rule_number(const Program *program, NameSpace space, const char *name);

hr_game *started_game(const Program *program);

// Whether a chance is the true one; or if it is an estimate from some `cases`, within five standard errors.
bool is_near(Rational found, Rational truth, uint64_t cases);

void assert_fraction(Rational found, const char *expected);

#endif
