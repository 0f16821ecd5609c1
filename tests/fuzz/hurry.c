// Stands between the runtime and its interpreter, by the linker's --wrap, so that an endless loop faults
// after a few thousand steps. At the real limit a fuzzer would spend its time on nothing else.
#include "base/arithmetic.h"
#include "machine.h"

enum { MOST_STEPS = 3000, MOST_WORK = 30000 };

// NOLINTBEGIN(bugprone-reserved-identifier)
int32_t __real_hr_run_from(hr_game *game, const hr_instruction *now, int32_t *registers);

int32_t __wrap_hr_run_from(hr_game *game, const hr_instruction *now, int32_t *registers) {
    game->at.steps_left = (int32_t)smaller(game->at.steps_left, MOST_STEPS);
    game->at.work_left = (int32_t)smaller(game->at.work_left, MOST_WORK);
    return __real_hr_run_from(game, now, registers);
}
// NOLINTEND(bugprone-reserved-identifier)
