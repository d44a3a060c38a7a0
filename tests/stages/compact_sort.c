// The tests of stage 8: stream compaction, and a stable radix sort.
//
// A sort may go through its keys 32 times, so its sizes on the simulator are small.
#include "common/misuse.h"
#include "compact_sort_jobs.h"

const char *variant_settle(Variant *variant) {
    if (variant->call == CALL_ONLY) variant->call = variant->has_values ? CALL_SORT : CALL_COMPACT;
    const Variant known = {variant->call,
                           variant->usage,
                           .has_values = variant->has_values && variant->call == CALL_SORT,
                           .in_skew = variant->in_skew,
                           .out_skew = variant->out_skew,
                           .plan_items = variant->plan_items};
    if (variant->call < CALL_COMPACT || !text_equal(variant_words(known), variant_words(*variant)))
        return "stage 8 takes compact or sort, values for a sort, skews, plan=N and a usage";
    return NULL;
}

static void run(const Trial *trial) {
    run_job(trial->variant.call == CALL_SORT ? &sort_job : &compact_job, trial);
}

Runner *const stage_runner = run;

static const Variant compaction = {.call = CALL_COMPACT}, keys = {.call = CALL_SORT},
                     pairs = {.call = CALL_SORT, .has_values = true};

static Variant skewed(Variant variant, unsigned in_skew, unsigned out_skew) {
    variant.in_skew = in_skew;
    variant.out_skew = out_skew;
    return variant;
}

static Variant used(Variant variant, Usage usage) {
    variant.usage = usage;
    return variant;
}

START_TEST(compact_test) {
    static const size_t sizes[] = {1,   0,    2,    31,   32,   33,   256,
                                   257, 1024, 1025, 4097, 8192, 8193, 20011};
    run_every_pattern(run, (Trial){100, .variant = compaction});
    for (size_t i = 0; i < LENGTH(sizes); i++) run_variant(sizes[i], PATTERN_RANDOM, compaction);
    run_every_pattern(run, (Trial){20000, .variant = compaction});
    run_variant(9001, PATTERN_RANDOM, skewed(compaction, 1, 3));
    run_in_orders(300007, compaction, 1);
}
END_TEST

// Equal keys come first: a pass that is not stable also undoes those before it, which hides why.
START_TEST(sort_test) {
    static const size_t sizes[] = {1, 0, 2, 33, 257, 1025, 4096, 4097};
    run_trial(run, (Trial){300, PATTERN_ONES, pairs, .block_order = 1});
    run_every_pattern(run, (Trial){300, .variant = pairs});
    for (size_t i = 0; i < LENGTH(sizes); i++)
        run_variant(sizes[i], PATTERN_RANDOM, i % 2 ? pairs : keys);
    run_variant(1500, PATTERN_LARGE, skewed(pairs, 1, 3));
}
END_TEST

START_TEST(long_sort) {
    run_variant(9001, PATTERN_LARGE, keys);
    run_in_orders(20011, pairs, 1);
}
END_TEST

START_TEST(streams) {
    static const Usage usages[] = {USE_REUSED, USE_CAPTURED, USE_STREAMS, USE_GRAPH};
    for (size_t i = 0; i < LENGTH(usages); i++)
        run_variant(20000, PATTERN_RANDOM, used(compaction, usages[i]));
    run_variant(0, PATTERN_RANDOM, used(compaction, USE_GRAPH));
    run_variant(100, PATTERN_RANDOM, (Variant){CALL_COMPACT, .plan_items = 100000});
    for (size_t i = 0; i < LENGTH(usages); i++)
        run_variant(usages[i] == USE_REUSED ? 4200 : 600, PATTERN_RANDOM, used(pairs, usages[i]));
    run_variant(4200, PATTERN_RANDOM,
                (Variant){CALL_SORT, .has_values = true, .plan_items = 100000});
}
END_TEST

// ---- Misuse ----

enum { N = 100 };

static void misuse_plan(const Job *job, const Trial *trial) {
    Plan plan;
    EXPECT_REFUSED("max_items is SIZE_MAX", job->create(trial, SIZE_MAX, &plan));
    EXPECT_REFUSED("max_items is COMPACT_SORT_MAX_ITEMS + 1",
                   job->create(trial, COMPACT_SORT_MAX_ITEMS + 1, &plan));
    EXPECT_IDLE("NULL is destroyed", cudaSuccess, job->destroy(plan));
}

static void misuse_compact(const Trial *trial) {
    EXPECT_REFUSED("`plan` is NULL", STAGE_FUNCTION(compact_plan_create)(NULL, N));
    misuse_plan(&compact_job, trial);
    Plan made;
    EXPECT_DONE("the plan is for 100 items", compact_job.create(trial, N, &made));
    const DeviceArray array = device_zeros(8 * N * sizeof(uint32_t));
    uint32_t *in = array.data, *out = in + 2 * N;
    const uint8_t *keep = (uint8_t *)(in + 4 * N);
    size_t *kept = (size_t *)(in + 6 * N);
    CompactPlan *plan = made.compact;
    __typeof__(compact) *f = STAGE_FUNCTION(compact);

    EXPECT_REFUSED("`plan` is NULL", f(NULL, out, kept, in, keep, N, NULL));
    EXPECT_REFUSED("n is max_items + 1", f(plan, out, kept, in, keep, N + 1, NULL));
    EXPECT_REFUSED("n is 2^32 + 1", f(plan, out, kept, in, keep, ((size_t)1 << 32) + 1, NULL));
    EXPECT_REFUSED("`out` is NULL", f(plan, NULL, kept, in, keep, N, NULL));
    EXPECT_REFUSED("`kept` is NULL", f(plan, out, NULL, in, keep, N, NULL));
    EXPECT_REFUSED("`kept` is NULL and n is 0", f(plan, out, NULL, in, keep, 0, NULL));
    EXPECT_REFUSED("`in` is NULL", f(plan, out, kept, NULL, keep, N, NULL));
    EXPECT_REFUSED("`keep` is NULL", f(plan, out, kept, in, NULL, N, NULL));
    device_take(array);
    EXPECT_DONE("the plan is being destroyed", compact_job.destroy(made));
}

static void misuse_sort(const Trial *trial) {
    EXPECT_REFUSED("`plan` is NULL", STAGE_FUNCTION(sort_plan_create)(NULL, N));
    misuse_plan(&sort_job, trial);
    Plan made;
    EXPECT_DONE("the plan is for 100 items", sort_job.create(trial, N, &made));
    const DeviceArray array = device_zeros(2 * N * sizeof(uint32_t));
    __typeof__(radix_sort) *f = STAGE_FUNCTION(radix_sort);

    EXPECT_REFUSED("`plan` is NULL", f(NULL, array.data, NULL, N, NULL));
    EXPECT_REFUSED("n is max_items + 1", f(made.sort, array.data, NULL, N + 1, NULL));
    EXPECT_REFUSED("n is 2^32 + 1", f(made.sort, array.data, NULL, ((size_t)1 << 32) + 1, NULL));
    EXPECT_REFUSED("`keys` is NULL", f(made.sort, NULL, array.data, N, NULL));
    device_take(array);
    EXPECT_DONE("the plan is being destroyed", sort_job.destroy(made));
}

START_TEST(misuse) {
    run_fixed(misuse_compact);
    run_fixed(misuse_sort);
}
END_TEST

START_TEST(errors) {
    run_with_each_failure(run,
                          (Trial){9000, PATTERN_RANDOM, .variant = used(compaction, USE_LIFETIME)});
    run_with_each_failure(run,
                          (Trial){0, PATTERN_RANDOM, .variant = used(compaction, USE_LIFETIME)});
    run_with_each_failure(run, (Trial){40, PATTERN_RANDOM, .variant = used(pairs, USE_LIFETIME)});
}
END_TEST

START_TEST(budgets) {
    run_misaligned(9001, compaction);
    run_misaligned(4200, pairs);
    run_against_budgets(run, (Trial){stated_budget_items(), PATTERN_RANDOM, .variant = compaction});
    run_against_budgets(run, (Trial){stated_budget_items(), PATTERN_LARGE, .variant = keys});
}
END_TEST

START_TEST(huge) {
    run_variant(20000003, PATTERN_RANDOM, compaction);
    run_variant(4000037, PATTERN_LARGE, keys);
    run_variant(2000003, PATTERN_RANDOM, pairs);
}
END_TEST

void add_stage_tests(Suite *suite) {
    add_test(suite, "compact", compact_test);
    add_test(suite, "sort", sort_test);
    add_test(suite, "long-sort", long_sort);
    add_test(suite, "streams", streams);
    add_test(suite, "misuse", misuse);
    add_test(suite, "errors", errors);
    add_test(suite, "budgets", budgets);
    add_test(suite, "huge", huge);
}
