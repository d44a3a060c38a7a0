// Checks of stage 6 that only a real GPU can make: they need its speed, its memory or its timing.
//
// Usage: plan-stress LIBRARY TEST, where LIBRARY is the stage as stage6.gpu-compile built it.
#include "scan_plan.h"

#include <check.h>
#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define MUST(call) ck_assert_str_eq(cudaGetErrorName(call), "cudaSuccess")

enum { STATUS_SKIPPED = 77, ITEMS = 20000003 };
static const size_t huge_items = ((size_t)1 << 32) + 1234567;

static __typeof__(scan_plan_create) *plan_create;
static __typeof__(scan_array) *scan;
static __typeof__(scan_plan_destroy) *plan_destroy;

static uint64_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state ^ state >> 32;
}

// A plan, a stream that waits for no other, and an array on the device and on the host.
typedef struct {
    ScanPlan *plan;
    cudaStream_t stream;
    size_t bytes;
    void *device, *host;
} Rig;

static Rig rig_open(ScanType type, ScanDirection direction, size_t items, size_t host_items) {
    const ScanConfig config = {type, SCAN_ADD, direction, SCAN_INCLUSIVE, items};
    Rig rig = {.bytes = host_items * scan_item_bytes(type)};
    MUST(plan_create(&rig.plan, &config));
    MUST(cudaStreamCreateWithFlags(&rig.stream, cudaStreamNonBlocking));
    MUST(cudaMalloc(&rig.device, items * scan_item_bytes(type)));
    MUST(cudaMallocHost(&rig.host, rig.bytes));
    return rig;
}

static void rig_copy(const Rig *rig, void *to, const void *from, size_t bytes) {
    MUST(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, rig->stream));
    MUST(cudaStreamSynchronize(rig->stream));
}

static void *rig_download(const Rig *rig, const void *device) {
    void *copy = malloc(rig->bytes);
    ck_assert_ptr_nonnull(copy);
    rig_copy(rig, copy, device, rig->bytes);
    return copy;
}

static void rig_close(const Rig *rig) {
    MUST(cudaStreamSynchronize(rig->stream));
    MUST(plan_destroy(rig->plan));
    MUST(cudaStreamDestroy(rig->stream));
    MUST(cudaFree(rig->device));
    MUST(cudaFreeHost(rig->host));
}

// ---- Many scans in place, on ranges of one array ----
//
// An inclusive sum that wraps around loses nothing, so an error in any one scan is still there
// after all the others. One comparison at the end checks them all, with no wait between them.

typedef struct {
    size_t start, n;
} Range;

// Every order of magnitude is as likely as any other, and half the ranges are aligned.
static Range random_range(int largest_power) {
    const size_t n = 1 + next_random() % ((size_t)2 << next_random() % largest_power);
    const size_t start = next_random() % (ITEMS - n);
    return (Range){next_random() % 2 ? start : start / 64 * 64, n};
}

static Rig open_with_words(ScanDirection direction) {
    const Rig rig = rig_open(SCAN_UINT32, direction, ITEMS, ITEMS);
    for (size_t i = 0; i < ITEMS; i++) ((uint32_t *)rig.host)[i] = (uint32_t)next_random();
    rig_copy(&rig, rig.device, rig.host, rig.bytes);
    return rig;
}

static void queue_scan(const Rig *rig, Range range) {
    uint32_t *items = (uint32_t *)rig->device + range.start;
    MUST(scan(rig->plan, items, items, range.n, rig->stream));
}

static void expect_scans(const Rig *rig, ScanDirection direction, const Range *ranges, int count) {
    uint32_t *expected = rig->host, *got = rig_download(rig, rig->device);
    for (const Range *range = ranges; range < ranges + count; range++) {
        uint32_t *items = expected + range->start, sum = 0;
        if (direction == SCAN_FORWARD)
            for (size_t i = 0; i < range->n; i++) items[i] = sum += items[i];
        else
            for (size_t i = range->n; i-- > 0;) items[i] = sum += items[i];
    }
    size_t right = 0;
    while (right < ITEMS && got[right] == expected[right]) right++;
    free(got);
    ck_assert_msg(right == ITEMS, "after %d scans, item %zu is wrong", count, right);
}

START_TEST(back_to_back) {
    enum { SCANS = 10000 };
    static Range ranges[SCANS];
    const ScanDirection direction = (ScanDirection)_i;
    const Rig rig = open_with_words(direction);
    for (int s = 0; s < SCANS; s++)
        ranges[s] = s % 1000 == 500 ? (Range){0, ITEMS} : random_range(s % 10 ? 19 : 24);
    for (int s = 0; s < SCANS; s++) queue_scan(&rig, ranges[s]);
    expect_scans(&rig, direction, ranges, SCANS);
    rig_close(&rig);
}

// A graph of two scans, replayed with and without other scans in between.
START_TEST(graph_replay) {
    enum { REPLAYS = 200 };
    static Range ranges[3 * REPLAYS];
    const Range captured[] = {{1, 3000017}, {2000000, 45537}};
    const Rig rig = open_with_words(SCAN_FORWARD);

    cudaGraph_t graph;
    cudaGraphExec_t replay;
    MUST(cudaStreamBeginCapture(rig.stream, cudaStreamCaptureModeGlobal));
    for (int c = 0; c < 2; c++) queue_scan(&rig, captured[c]);
    MUST(cudaStreamEndCapture(rig.stream, &graph));
    MUST(cudaGraphInstantiate(&replay, graph, 0));

    int count = 0;
    for (int r = 0; r < REPLAYS; r++) {
        MUST(cudaGraphLaunch(replay, rig.stream));
        for (int c = 0; c < 2; c++) ranges[count++] = captured[c];
        if (next_random() % 2) queue_scan(&rig, ranges[count++] = random_range(24));
    }
    expect_scans(&rig, SCAN_FORWARD, ranges, count);
    MUST(cudaGraphExecDestroy(replay));
    MUST(cudaGraphDestroy(graph));
    rig_close(&rig);
}

// ---- More than 2^32 items ----

// The input repeats every ITEMS bytes. That is odd, so an index that wraps meets another item.
START_TEST(past_32_bits) {
    const Rig rig = rig_open(SCAN_UINT8, SCAN_FORWARD, huge_items, ITEMS);
    uint8_t *device = rig.device, *piece = rig.host, *input = malloc(ITEMS), sum = 0;
    ck_assert_ptr_nonnull(input);
    for (size_t i = 0; i < ITEMS; i++) piece[i] = input[i] = (uint8_t)next_random();
    for (size_t start = 0; start < huge_items; start += ITEMS)
        rig_copy(&rig, device + start, piece, MIN(ITEMS, huge_items - start));

    MUST(scan(rig.plan, device, device, huge_items, rig.stream));

    for (size_t start = 0; start < huge_items; start += ITEMS) {
        const size_t n = MIN(ITEMS, huge_items - start);
        rig_copy(&rig, piece, device + start, n);
        size_t right = 0;
        while (right < n && piece[right] == (sum += input[right])) right++;
        ck_assert_msg(right == n, "item %zu is wrong", start + right);
    }
    free(input);
    rig_close(&rig);
}

// ---- Floating point ----

static long double real_at(const void *array, ScanType type, size_t i) {
    return type == SCAN_FLOAT ? ((const float *)array)[i] : ((const double *)array)[i];
}

// The bound of scan_plan.h, against sums in long double.
static void expect_accurate(const void *out, const void *in, ScanType type) {
    const long double du = (256 + ITEMS / 128.0L) * ldexpl(1, type == SCAN_FLOAT ? -24 : -53);
    long double sum = 0, magnitudes = 0;
    for (size_t i = 0; i < ITEMS; i++) {
        sum += real_at(in, type, i), magnitudes += fabsl(real_at(in, type, i));
        if (!(fabsl(real_at(out, type, i) - sum) <= du / (1 - du) * magnitudes))
            ck_abort_msg("item %zu is %Lg, too far from %Lg", i, real_at(out, type, i), sum);
    }
}

// Scans on another stream compete for the device, so that blocks run in another order each time.
START_TEST(reproducible) {
    enum { RUNS = 20 };
    const ScanType type = (ScanType)_i;
    const Rig rig = rig_open(type, SCAN_FORWARD, ITEMS, ITEMS),
              rival = open_with_words(SCAN_FORWARD);
    for (size_t i = 0; i < ITEMS; i++) {
        const double item = ldexp((double)(next_random() >> 11), -53) - 0.25;
        if (type == SCAN_FLOAT)
            ((float *)rig.host)[i] = (float)item;
        else
            ((double *)rig.host)[i] = item;
    }
    rig_copy(&rig, rig.device, rig.host, rig.bytes);

    void *out, *first = NULL;
    MUST(cudaMalloc(&out, rig.bytes));
    for (int run = 0; run < RUNS; run++) {
        MUST(scan(rig.plan, out, rig.device, random_range(24).n, rig.stream));
        for (int r = 0; r < run; r++) queue_scan(&rival, random_range(24));
        MUST(scan(rig.plan, out, rig.device, ITEMS, rig.stream));
        if (run == 0) {
            first = rig_download(&rig, out);
            expect_accurate(first, rig.host, type);
        } else {
            rig_copy(&rig, rig.host, out, rig.bytes);
            ck_assert_msg(memcmp(rig.host, first, rig.bytes) == 0, "run %d has other bits", run);
        }
    }
    free(first);
    MUST(cudaFree(out));
    rig_close(&rival);
    rig_close(&rig);
}

// ---- Running one of them ----

static bool load_stage(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    return library && (plan_create = dlsym(library, "scan_plan_create")) &&
           (scan = dlsym(library, "scan_array")) &&
           (plan_destroy = dlsym(library, "scan_plan_destroy"));
}

int main(int argc, char **argv) {
    const struct {
        const char *name;
        const TTest *test;
        int first, end;  // the values of _i
        size_t bytes;    // of device memory
    } tests[] = {{"back-to-back", back_to_back, SCAN_FORWARD, SCAN_DIRECTION_COUNT, 0},
                 {"graph-replay", graph_replay, 0, 1, 0},
                 {"past-32-bits", past_32_bits, 0, 1, huge_items + huge_items / 8},
                 {"reproducible", reproducible, SCAN_FLOAT, SCAN_DOUBLE + 1, 0}};
    size_t t = 0, count = sizeof tests / sizeof *tests, free_bytes, total_bytes;
    while (argc == 3 && t < count && strcmp(argv[2], tests[t].name) != 0) t++;
    if (argc != 3 || t == count) return fputs("usage: plan-stress LIBRARY TEST\n", stderr), 2;

    // A GPU that is broken, or required and absent, has already failed stage6.gpu-compile.
    if (cudaMemGetInfo(&free_bytes, &total_bytes) != cudaSuccess)
        return puts("skipped: there is no GPU"), STATUS_SKIPPED;
    if (free_bytes < tests[t].bytes)
        return puts("skipped: the GPU has too little free memory"), STATUS_SKIPPED;
    if (!load_stage(argv[1])) return fprintf(stderr, "%s\n", dlerror()), EXIT_FAILURE;

    TCase *tcase = tcase_create(tests[t].name);
    tcase_add_loop_test(tcase, tests[t].test, tests[t].first, tests[t].end);
    Suite *suite = suite_create("stress");
    suite_add_tcase(suite, tcase);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);  // CUDA does not survive a fork
    srunner_run_all(runner, CK_NORMAL);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
