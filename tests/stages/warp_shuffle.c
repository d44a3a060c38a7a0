// The tests of stage 4: a warp's scan and a block's, for any type and operator.
#include "adapters/adapters.h"
#include "common/buffers.h"
#include "common/judge_scan.h"
#include "record.h"

enum { WARP = 32, MOST_THREADS = 1024 };

const char *variant_settle(Variant *variant) {
    if (variant->call == CALL_ONLY) variant->call = CALL_BLOCK;
    const Variant known = {variant->call, .type = variant->type, .op = variant->op,
                           .threads = variant->threads};
    if (variant->call > CALL_WARP || !text_equal(variant_words(known), variant_words(*variant)))
        return "stage 4 takes block or warp, a type, an operator and threads=N";
    if (variant->threads % WARP != 0 || variant->threads > MOST_THREADS)
        return "threads is a multiple of 32, up to 1024";
    return adapter_problem(variant);
}

static unsigned block_threads(const Trial *trial) {
    if (trial->variant.threads) return trial->variant.threads;
    if (trial->n > MOST_THREADS) return MOST_THREADS;
    return trial->n == 0 ? WARP : (unsigned)(trial->n + WARP - 1) / WARP * WARP;
}

// Every thread's total is the last item of its block's inclusive scan.
static void expect_totals(const Trial *trial, Scan scan, const Byte *got) {
    const ItemType type = scan.variant.type;
    scan.variant.inclusive = true;
    const Expected totals = expected_scan(&scan);
    for (size_t i = 0; i < scan.n; i++) {
        const size_t end = i - i % scan.width + scan.width,
                     last = (end < scan.n ? end : scan.n) - 1;
        item_store(type, totals.items, i, item_load(type, totals.items, last));
        if (totals.slack) totals.slack[i] = totals.slack[last];
    }
    const size_t wrong = first_mismatch(&scan, &totals, got);
    if (wrong == scan.n) return;
    const Comparison comparison = comparison_of(type, scan.n, scan.in, totals, got);
    fail_comparison(trial, &comparison, wrong, KIND_WRONG_TOTAL,
                    text("in thread %zu, *total %s, but should be %s", wrong % scan.width,
                         item_is_poison(type, got, wrong)
                             ? "is never set"
                             : text("is %s", item_text(type, got, wrong)),
                         item_text(type, totals.items, wrong)));
}

static void refuse_skeleton(void) {
    if (!STAGE_FUNCTION(adapter_met_skeleton)()) return;
    const SourceLine where = stage_line("BLOCK_SCAN_NOT_STARTED");
    fail_trial(
        finding_new(KIND_NOT_STARTED, &where,
                    "stage 4 still returns BLOCK_SCAN_NOT_STARTED: this is the file to edit"),
        NULL);
}

static void scan(const Trial *trial) {
    const Variant variant = trial->variant;
    const bool is_warp = variant.call == CALL_WARP;
    const size_t n = trial->n, bytes = item_bytes(variant.type);
    const Byte *input = trial_items(trial);
    Buffers buffers = {{{"in", bytes, n, input, .is_read_only = true},
                        {"out", bytes, .n = n},
                        {"totals", bytes, .n = n}},
                       3};
    buffers_upload(&buffers);
    const Buffer *in = &buffers.at[0], *out = &buffers.at[1], *totals = &buffers.at[2];

    call_begin();
    const bool has_result =
        call_end(STAGE_FUNCTION(adapter_scan_blocks)(variant, out->data, totals->data, in->data, n,
                                                     block_threads(trial)),
                 cudaSuccess);
    refuse_skeleton();
    buffers_take(&buffers);
    if (!has_result) return;

    Scan expected = {variant, n, is_warp ? WARP : block_threads(trial), folds_exactly(trial),
                     input};
    expected.variant.inclusive = is_warp;
    expect_scan(trial, &expected, out->after);
    if (!is_warp) expect_totals(trial, expected, totals->after);
}

Runner *const stage_runner = scan;

static void scan_pair(Variant pair, Call call, size_t n, unsigned threads) {
    pair.call = call;
    pair.threads = threads;
    run_trial(scan, (Trial){n, PATTERN_RANDOM, .variant = pair});
    run_trial(scan, (Trial){n, PATTERN_LARGE, .variant = pair});
}

// One warp, then several, of which some call twice and some once, and one never.
START_TEST(warp) {
    run_every_pattern(scan, (Trial){WARP, .variant = {.call = CALL_WARP}});
    scan_pair(adapter_pairs[0], CALL_WARP, 200, 128);
    scan_pair(adapter_pairs[0], CALL_WARP, 64, 96);
}
END_TEST

START_TEST(block) {
    run_every_pattern(scan, (Trial){256, .variant = {.call = CALL_BLOCK}});
    for (size_t n = WARP; n <= MOST_THREADS; n += WARP)
        run_trial(scan, (Trial){n, PATTERN_RANDOM, .variant = {.call = CALL_BLOCK}});
}
END_TEST

START_TEST(types) {
    static const size_t sizes[] = {32, 96, 256, 992, 1024};
    for (size_t p = 1; p < ADAPTER_PAIRS; p++) {
        scan_pair(adapter_pairs[p], CALL_WARP, 64, 0);
        for (size_t i = 0; i < LENGTH(sizes); i++)
            scan_pair(adapter_pairs[p], CALL_BLOCK, sizes[i], 0);
    }
}
END_TEST

START_TEST(repeat) {
    static const unsigned threads[] = {32, 64, 160, 1024};
    for (size_t i = 0; i < LENGTH(threads); i++) {
        scan_pair(adapter_pairs[0], CALL_BLOCK, 4 * threads[i], threads[i]);
        scan_pair(adapter_pairs[ADAPTER_PAIRS - 1], CALL_BLOCK, 3 * threads[i], threads[i]);
    }
}
END_TEST

START_TEST(budgets) {
    const size_t n = stated_budget_items();
    run_against_budgets(scan, (Trial){n, PATTERN_RANDOM, .variant = {.call = CALL_WARP}});
    run_against_budgets(scan, (Trial){n, PATTERN_RANDOM, .variant = {.call = CALL_BLOCK}});
}
END_TEST

void add_stage_tests(Suite *suite) {
    add_test(suite, "warp", warp);
    add_test(suite, "block", block);
    add_test(suite, "types", types);
    add_test(suite, "repeat", repeat);
    add_test(suite, "budgets", budgets);
}
