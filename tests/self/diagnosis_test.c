// Properties of the inputs and of the naming of causes, over seeded sizes and tiles.
#include "self_test.h"

#include "int_scan.h"
#include "record.h"

#include <limits.h>
#include <string.h>

enum { ROUNDS = 40 };

START_TEST(the_sum_of_every_range_fits_an_int) {
    session.workspace.seed = (uint64_t)_i;
    const size_t n = 1 + random_at(0) % ((size_t)1 << (_i % 21));
    for (Pattern pattern = PATTERN_ONES; pattern < PATTERN_GIVEN; pattern++) {
        const int *in = trial_input(&(Trial){n, .pattern = pattern});
        long long magnitude = 0;
        for (size_t i = 0; i < n; i++) magnitude += in[i] < 0 ? -(long long)in[i] : in[i];
        ck_assert_int_le(magnitude, INT_MAX);
        if (pattern == PATTERN_LARGE) ck_assert_int_ge(magnitude, INT_MAX / 4);
    }
}
END_TEST

START_TEST(the_seed_decides_the_input) {
    const Trial trial = {100, .pattern = PATTERN_RANDOM};
    const int *first = trial_input(&trial);
    ck_assert_mem_eq(first, trial_input(&trial), trial.n * sizeof(int));
    session.workspace.seed++;
    ck_assert_mem_ne(first, trial_input(&trial), trial.n * sizeof(int));
}
END_TEST

// A tiled scan on the host, which adds `times` the offset of the tile that is `back` tiles earlier.
static int *tiled_scan(const int *in, size_t n, size_t tile, int times, size_t back) {
    int *out = text_allocate(n * sizeof(int)),
        *offsets = text_allocate((n / tile + 2) * sizeof(int));
    for (size_t start = 0, b = 0; start < n; start += tile, b++) {
        int sum = 0;
        for (size_t i = start; i < start + tile && i < n; sum += in[i++])
            out[i] = sum + (b >= back ? times * offsets[b - back] : 0);
        offsets[b + 1] = offsets[b] + sum;
    }
    return out;
}

static FindingKind cause_of(ScanOutput scan, const int *got) {
    FindingKind kind = KIND_WRONG_RESULT;
    const char *message;
    scan.got = got;
    find_cause(&scan, &kind, &message);
    return kind;
}

START_TEST(a_cause_is_named_only_if_it_explains_every_item) {
    session.workspace.seed = (uint64_t)_i;
    const size_t tile = 32 * (1 + random_at(0) % 40), n = 4 * tile + random_at(1) % 5000;
    const int *in = trial_input(&(Trial){n, .pattern = PATTERN_RANDOM});
    const ScanOutput scan = {n, in, tiled_scan(in, n, tile, 1, 0), .tile = tile};
    const struct {
        int *got;
        FindingKind kind;
    } mistakes[] = {{tiled_scan(in, n, tile, 0, 0), KIND_OFFSETS_MISSING},
                    {tiled_scan(in, n, tile, 2, 0), KIND_OFFSETS_DOUBLED},
                    {tiled_scan(in, n, tile, 1, 1), KIND_OFFSETS_SHIFTED},
                    {tiled_scan(in, n, tile, 3, 0), KIND_WRONG_RESULT}};
    for (size_t m = 0; m < LENGTH(mistakes); m++) {
        ck_assert_int_eq(cause_of(scan, mistakes[m].got), mistakes[m].kind);
        mistakes[m].got[random_at(2) % n] += 1;
        ck_assert_int_eq(cause_of(scan, mistakes[m].got), KIND_WRONG_RESULT);
    }
}
END_TEST

START_TEST(the_tile_is_read_from_the_launch) {
    session.workspace.seed = (uint64_t)_i;
    const size_t threads = 32 * (1 + random_at(0) % 32), tile = threads << random_at(1) % 4;
    const size_t n = tile + 1 + random_at(2) % (8 * tile);
    const LaunchShape launch = {(n + tile - 1) / tile, .threads = threads};
    ck_assert_uint_eq(tile_items(&launch, n), tile);
    ck_assert(!looks_swapped(&launch, n));
}
END_TEST

START_TEST(an_excerpt_marks_the_edge_and_the_wrong_items) {
    const int in[] = {1, 1, 1, 1, 1, 1}, expected[] = {0, 1, 2, 3, 4, 5};
    int got[] = {0, 1, 2, 3, 0, 0};
    memset(&got[5], POISON_BYTE, sizeof(int));
    ck_assert_str_eq(scan_excerpt(&(ScanOutput){6, in, expected, got, 4}, 4, 8),
                     "\nindex     0  1  2  3 | 4  5"
                     "\ninput     1  1  1  1 | 1  1"
                     "\nexpected  0  1  2  3 | 4  5"
                     "\ngot       0  1  2  3 | 0  ?"
                     "\n                       ^  ^"
                     "\n| is the edge between two tiles"
                     "\n? was never written");
}
END_TEST

TCase *diagnosis_tests(void) {
    TCase *tests = tcase_create("diagnosis");
    tcase_add_loop_test(tests, the_sum_of_every_range_fits_an_int, 0, ROUNDS);
    tcase_add_test(tests, the_seed_decides_the_input);
    tcase_add_loop_test(tests, a_cause_is_named_only_if_it_explains_every_item, 0, ROUNDS);
    tcase_add_loop_test(tests, the_tile_is_read_from_the_launch, 0, ROUNDS);
    tcase_add_test(tests, an_excerpt_marks_the_edge_and_the_wrong_items);
    return tests;
}
