// Runs the unit and property tests of the stage tests.
#include "self_test.h"

#include "record.h"

Session session = {.workspace.seed = 1};

int main(void) {
    Suite *suite = suite_create("stage tests");
    suite_add_tcase(suite, manifest_tests());
    suite_add_tcase(suite, log_tests());
    suite_add_tcase(suite, diagnosis_tests());
    suite_add_tcase(suite, items_tests());
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures == 0 ? STATUS_PASSED : STATUS_FAULT;
}
