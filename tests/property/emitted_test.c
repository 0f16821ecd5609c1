// The emitted C of every ruleset and example, and of the packs in tests/emit/, plays as the in-process run
// does.
#include <glob.h>

#include "check/check.h"
#include "support/emitted.h"
#include "support/testing.h"

static void assert_packs_agree(const char *const *patterns, size_t count) {
    glob_t found = {0};
    for (size_t index = 0; index < count; index++) {
        glob(patterns[index], index ? GLOB_APPEND : 0, NULL, &found);
    }
    for (size_t index = 0; index < found.gl_pathc; index++) {
        Context *context = context_new();
        CheckRequest request = {.load.path = found.gl_pathv[index]};
        PUSH(context->arena, request.load.folders, "rulesets");
        const Model *model = check_pack(context, &request);
        if (!model) {
            fail_msg("%s does not check", request.load.path);
        }
        assert_emitted_agrees(model, 12, 250);
        context_free(context);
    }
    assert_true(found.gl_pathc > 0);
    globfree(&found);
}

TEST(rulesets_and_examples_agree) {
    static const char *const PATTERNS[] = {"rulesets/*/*.rules", "examples/*.rules", "examples/*/*.rules",
                                           "examples/*/*/*.rules"};
    assert_packs_agree(PATTERNS, COUNT_OF(PATTERNS));
}

TEST(every_kind_of_axis_and_awkward_text_agree) {
    assert_packs_agree((const char *const[]){"tests/emit/*.rules"}, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rulesets_and_examples_agree),
                                       cmocka_unit_test(every_kind_of_axis_and_awkward_text_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
