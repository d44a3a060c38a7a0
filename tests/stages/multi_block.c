// The tests of stages 2 and 3, which differ only in their budgets: any n.
//
// A solution may choose its own tile, so the sizes lie around every likely edge.
#include "scan_trial.h"

enum { TILE = 512, TWO_LEVELS = TILE * TILE };

static void scan(const Trial *trial) { scan_and_compare(trial, cudaSuccess); }

Runner *const stage_runner = scan;

START_TEST(one_tile) {
    static const size_t sizes[] = {512, 3,  2,  1,   0,   31,  32,  33,
                                   63,  64, 65, 127, 255, 256, 257, 511};
    scan_sizes(sizes, LENGTH(sizes));
}
END_TEST

// Whole tiles come first: the offsets are this stage's lesson, and a short last tile comes after.
START_TEST(many_tiles) {
    static const size_t sizes[] = {1024, 4096, 513,  514,  769,  1023, 1025, 1531, 1536,
                                   1537, 2047, 2048, 2049, 4095, 4097, 8193, 10007};
    scan_sizes(sizes, LENGTH(sizes));
    for (uint64_t i = 0; i < 8; i++)
        run_trial(scan, (Trial){513 + random_at(i) % 9000, .pattern = PATTERN_RANDOM});
}
END_TEST

// Each size once: random items show nearly all that the other patterns would.
START_TEST(large) {
    static const Trial trials[] = {
        {128 * 128 + 1, .pattern = PATTERN_RANDOM},  {256 * 256 + 1, .pattern = PATTERN_RANDOM},
        {TWO_LEVELS - 1, .pattern = PATTERN_RAMP},   {TWO_LEVELS, .pattern = PATTERN_RANDOM},
        {TWO_LEVELS + 1, .pattern = PATTERN_RANDOM}, {670000, .pattern = PATTERN_ONES},
        {700000, .pattern = PATTERN_RANDOM},         {4000000, .pattern = PATTERN_LARGE},
    };
    for (size_t i = 0; i < LENGTH(trials); i++) run_trial(scan, trials[i]);

    // The first size that a float cannot hold takes seconds, so only code with floats meets it.
    if (stage_line("float").line || stage_line("ceilf").line || stage_line(".0f").line ||
        stage_line(".f)").line)
        run_trial(scan, (Trial){FLOAT_EXACT_ITEMS + 1, .pattern = PATTERN_RANDOM});
}
END_TEST

START_TEST(repeat) {
    static const size_t sizes[] = {600, 9000, 7, 0, 2049};
    scan_there_and_back(sizes, LENGTH(sizes));
}
END_TEST

// One level, two and three: each has its own paths out.
START_TEST(errors) {
    static const size_t sizes[] = {100, 5000, TWO_LEVELS + 1};
    for (size_t i = 0; i < LENGTH(sizes); i++)
        run_with_each_failure(scan, (Trial){sizes[i], .pattern = PATTERN_RANDOM});
}
END_TEST

START_TEST(budgets) {
    const size_t sizes[] = {stated_budget_items(), 100, 1000, 10007};
    for (size_t i = 0; i < LENGTH(sizes); i++)
        run_against_budgets(scan, (Trial){sizes[i], .pattern = PATTERN_RANDOM});
}
END_TEST

START_TEST(huge) { run_trial(scan, (Trial){TILE * TWO_LEVELS + 1, .pattern = PATTERN_LARGE}); }
END_TEST

void add_stage_tests(Suite *suite) {
    add_test(suite, "one-tile", one_tile);
    add_test(suite, "many-tiles", many_tiles);
    add_test(suite, "large", large);
    add_test(suite, "repeat", repeat);
    add_test(suite, "errors", errors);
    add_test(suite, "budgets", budgets);
    add_test(suite, "huge", huge);
}
