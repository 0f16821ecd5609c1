// The emitted C of made-up packs plays as they do in process. `make test` and `make sanitize` between them
// compile it with gcc and with clang.
#include "differential/trial.h"
#include "support/emitted.h"
#include "support/testing.h"

enum { PACKS = 20 };

static void emit_and_play(Trial *trial, void *data) {
    (void)data;
    assert_emitted_agrees(trial->model, 6, 60);
}

TEST(emitted_c_plays_as_in_process) {
    run_trials(PACKS, emit_and_play, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(emitted_c_plays_as_in_process)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
