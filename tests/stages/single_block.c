// The tests of stage 1: any n up to 512, in one launch of one block.
#include "scan_trial.h"

enum { MAX_ITEMS = 512 };

static void scan(const Trial *trial) {
    scan_and_compare(trial, trial->n <= MAX_ITEMS ? cudaSuccess : cudaErrorInvalidValue);
}

Runner *const stage_runner = scan;

// The tree comes first, on the one size that needs no guards.
START_TEST(full_tile) { run_every_pattern(scan, (Trial){.n = MAX_ITEMS}); }
END_TEST

START_TEST(any_size) {
    static const size_t edges[] = {3,  2,  1,   0,   5,   31,  32,  33, 63,
                                   64, 65, 127, 255, 256, 257, 509, 511};
    scan_sizes(edges, LENGTH(edges));
    for (size_t n = 0; n <= MAX_ITEMS; n++) run_trial(scan, (Trial){n, .pattern = PATTERN_RANDOM});
}
END_TEST

START_TEST(repeat) {
    static const size_t sizes[] = {7, 512, 100, 0, 300, 1};
    scan_there_and_back(sizes, LENGTH(sizes));
}
END_TEST

START_TEST(errors) {
    static const size_t too_many[] = {513, 1024, 1025, 65536 + 7};
    for (size_t i = 0; i < LENGTH(too_many); i++) run_trial(scan, (Trial){.n = too_many[i]});
    run_with_each_failure(scan, (Trial){MAX_ITEMS, .pattern = PATTERN_RANDOM});
    run_with_each_failure(scan, (Trial){5, .pattern = PATTERN_RANDOM});
}
END_TEST

START_TEST(budgets) {
    run_against_budgets(scan, (Trial){stated_budget_items(), .pattern = PATTERN_RANDOM});
    run_against_budgets(scan, (Trial){300, .pattern = PATTERN_LARGE});
}
END_TEST

void add_stage_tests(Suite *suite) {
    add_test(suite, "full-tile", full_tile);
    add_test(suite, "any-size", any_size);
    add_test(suite, "repeat", repeat);
    add_test(suite, "errors", errors);
    add_test(suite, "budgets", budgets);
}
