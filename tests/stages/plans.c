// The tests of stage 6: a C library with plans.
#include "backend.h"
#include "common/misuse.h"
#include "common/scan_job.h"

const char *variant_settle(Variant *variant) {
    if (variant->call || variant->threads || variant->width || variant->padding ||
        variant->has_values)
        return "stage 6 scans one array, and has no rows, threads or values";
    return config_problem(variant);
}

static cudaError_t call(const Trial *trial, Plan plan, const Buffers *buffers,
                        cudaStream_t stream) {
    return STAGE_FUNCTION(scan_array)(plan.scan, buffers->at[buffers->count - 1].data,
                                      buffers->at[0].data, trial->n, stream);
}

static const Job job = {create_scan_plan, describe_scan, call, judge_scan,
                        .destroy = destroy_scan_plan};
static void scan(const Trial *trial) { run_job(&job, trial); }

Runner *const stage_runner = scan;

static const Variant plain;

// The sizes that CUDPP tested itself with.
static const size_t cudpp_sizes[] = {39,      128,     256,     512,     1000,    1024,   1025,
                                     32768,   45537,   65536,   131072,  262144,  500001, 524288,
                                     1048576, 1048577, 1048581, 2097152, 4194304, 8388608};
enum { SMALL_CUDPP_SIZES = 10 };

START_TEST(sums) {
    run_every_pattern(scan, (Trial){.n = 5000});
    for (size_t i = 0; i < SMALL_CUDPP_SIZES; i++)
        run_variant(cudpp_sizes[i], PATTERN_RANDOM, plain);
    run_variant(0, PATTERN_ONES, plain);
    run_variant(0, PATTERN_ONES, (Variant){.plan_items = 100});
    run_variant(1, PATTERN_ONES, plain);
    for (unsigned mode = 1; mode < MODES; mode++)
        run_variant(5000, PATTERN_RANDOM, in_mode(plain, mode));
}
END_TEST

// Each pair meets both directions and both kinds on items of both signs, where an exclusive scan
// shows its identity; and one mode from odd addresses, on many items that use all their bits.
START_TEST(types) {
    unsigned turn = 0;
    for (ItemType type = TYPE_INT32; type <= TYPE_DOUBLE; type++) {
        for (Operator op = OP_ADD; op <= OP_MAX; op++, turn++) {
            Variant variant = {.type = type, .op = op};
            for (unsigned mode = 0; mode < MODES / 2; mode++)
                run_variant(100, PATTERN_RANDOM, in_mode(variant, mode));
            variant.in_skew = turn % 5, variant.out_skew = turn % 3;
            run_variant(9001, PATTERN_LARGE, in_mode(variant, turn % (MODES - 1) + 1));
        }
    }
}
END_TEST

// One plan for 4,000,000 items serves 670,000 ones and then 700,000.
static void scan_ones_on_a_large_plan(const Trial *trial) {
    Plan plan;
    EXPECT_DONE("the plan is for 4,000,000 items", create_scan_plan(trial, 4000000, &plan));
    for (Trial ones = *trial; ones.n <= 700000; ones.n += 30000) {
        Buffers buffers = describe_scan(&ones);
        buffers_upload(&buffers);
        EXPECT_DONE(text("a plan for 4,000,000 items scans %zu ones, inclusively", ones.n),
                    call(&ones, plan, &buffers, NULL));
        buffers_take(&buffers);
        judge_scan(&ones, &buffers);
    }
    EXPECT_DONE("the plan is being destroyed", destroy_scan_plan(plan));
}

START_TEST(reuse) {
    run_variant(100, PATTERN_RANDOM, (Variant){.usage = USE_REUSED, .plan_items = 5000});
    run_variant(20000, PATTERN_RANDOM, (Variant){.usage = USE_REUSED, .plan_items = 4000000});
    run_variant(20000, PATTERN_RANDOM, (Variant){.usage = USE_REUSED, .type = TYPE_UINT64});
    run_trial(scan_ones_on_a_large_plan,
              (Trial){670000, PATTERN_ONES, {.inclusive = true}, .is_fixed = true});
}
END_TEST

START_TEST(streams) {
    run_variant(20000, PATTERN_RANDOM, (Variant){.usage = USE_CAPTURED});
    run_variant(20000, PATTERN_RANDOM, (Variant){.usage = USE_STREAMS});
    run_variant(100, PATTERN_RANDOM, (Variant){.usage = USE_GRAPH});
    run_variant(30000, PATTERN_RANDOM, (Variant){.usage = USE_GRAPH});
    run_variant(9001, PATTERN_RANDOM,
                in_mode((Variant){.usage = USE_GRAPH, .type = TYPE_DOUBLE}, 7));
}
END_TEST

START_TEST(floats) {
    const Variant repeated = {.usage = USE_REPEATED, .type = TYPE_FLOAT};
    run_variant(100003, PATTERN_LARGE, repeated);
    run_variant(40001, PATTERN_LARGE,
                in_mode((Variant){.usage = USE_REPEATED, .type = TYPE_DOUBLE}, 3));
    run_variant(40001, PATTERN_LARGE,
                (Variant){.usage = USE_REPEATED, .type = TYPE_FLOAT, .op = OP_MULTIPLY});
}
END_TEST

// ---- Misuse ----

static cudaError_t create(ScanConfig config) {
    ScanPlan *plan = UNSET_PLAN;
    const cudaError_t returned = STAGE_FUNCTION(scan_plan_create)(&plan, &config);
    return expect_null_after_failure(returned, !plan);
}

static void misuse_create(const Trial *trial) {
    const ScanConfig good = config_of(&trial->variant, 100);
    ScanPlan *plan = UNSET_PLAN;
    EXPECT_REFUSED("`plan` is NULL", STAGE_FUNCTION(scan_plan_create)(NULL, &good));
    EXPECT_REFUSED("`config` is NULL", STAGE_FUNCTION(scan_plan_create)(&plan, NULL));
    expect_null_after_failure(cudaErrorInvalidValue, !plan);
    EXPECT_REFUSED("the type is SCAN_TYPE_COUNT", create((ScanConfig){.type = SCAN_TYPE_COUNT}));
    EXPECT_REFUSED("the type is -1", create((ScanConfig){.type = -1}));
    EXPECT_REFUSED("the operator is SCAN_OPERATOR_COUNT",
                   create((ScanConfig){.op = SCAN_OPERATOR_COUNT}));
    EXPECT_REFUSED("the direction is SCAN_DIRECTION_COUNT",
                   create((ScanConfig){.direction = SCAN_DIRECTION_COUNT}));
    EXPECT_REFUSED("the kind is SCAN_KIND_COUNT", create((ScanConfig){.kind = SCAN_KIND_COUNT}));
    EXPECT_REFUSED("max_items is SIZE_MAX", create((ScanConfig){.max_items = SIZE_MAX}));
    EXPECT_REFUSED("max_items is SCAN_MAX_ITEMS + 1",
                   create((ScanConfig){.max_items = SCAN_MAX_ITEMS + 1}));
    EXPECT_IDLE("NULL is destroyed", cudaSuccess, STAGE_FUNCTION(scan_plan_destroy)(NULL));
}

// The largest plan is no misuse. Its allocation is made to fail, which spares the memory.
static void create_largest(const Trial *trial) {
    Plan plan;
    set_context("max_items is SCAN_MAX_ITEMS, which is allowed");
    call_begin_with(WATCH_FAULTS);
    if (call_end(create_scan_plan(trial, SCAN_MAX_ITEMS, &plan), cudaSuccess))
        EXPECT_DONE("the plan is being destroyed", destroy_scan_plan(plan));
}

static void misuse_scan(const Trial *trial) {
    enum { N = 100 };
    Plan made;
    EXPECT_DONE("the plan is for 100 items", create_scan_plan(trial, N, &made));
    const DeviceArray array = device_zeros(4 * N * sizeof(int));
    ScanPlan *plan = made.scan;
    int *in = array.data, *out = in + 2 * N;
    __typeof__(scan_array) *scan_with = STAGE_FUNCTION(scan_array);

    EXPECT_REFUSED("`plan` is NULL", scan_with(NULL, out, in, N, NULL));
    EXPECT_REFUSED("n is max_items + 1", scan_with(plan, out, in, N + 1, NULL));
    EXPECT_REFUSED("n is 2^32 + 1", scan_with(plan, in, in, ((size_t)1 << 32) + 1, NULL));
    EXPECT_REFUSED("`out` is NULL", scan_with(plan, NULL, in, N, NULL));
    EXPECT_REFUSED("`in` is NULL", scan_with(plan, out, NULL, N, NULL));
    EXPECT_REFUSED("`out` is 2 bytes past an int", scan_with(plan, (char *)out + 2, in, N, NULL));
    EXPECT_REFUSED("`in` is 1 byte past an int", scan_with(plan, out, (char *)in + 1, N, NULL));
    EXPECT_REFUSED("`out` starts at the last item of `in`",
                   scan_with(plan, in + N - 1, in, N, NULL));
    EXPECT_REFUSED("`in` starts at the last item of `out`",
                   scan_with(plan, in, in + N - 1, N, NULL));
    EXPECT_IDLE("n is 0 and both pointers are NULL", cudaSuccess,
                scan_with(plan, NULL, NULL, 0, NULL));
    EXPECT_DONE("`out` starts right after `in`, which is no overlap",
                scan_with(plan, in + N, in, N, NULL));
    EXPECT_DONE("`in` starts right after `out`, which is no overlap",
                scan_with(plan, in, in + N, N, NULL));
    device_take(array);
    EXPECT_DONE("the plan is being destroyed", destroy_scan_plan(made));
}

START_TEST(misuse) {
    run_fixed(misuse_create);
    run_fixed(misuse_scan);
    if (!backend_is_gpu)
        run_trial(create_largest,
                  (Trial){.n = 4096, .is_fixed = true, .injection = FAIL_ALLOCATION});
}
END_TEST

START_TEST(errors) {
    static const size_t sizes[] = {100, 20000};
    for (size_t i = 0; i < LENGTH(sizes); i++)
        run_with_each_failure(scan,
                              (Trial){sizes[i], PATTERN_RANDOM, .variant.usage = USE_LIFETIME});
}
END_TEST

START_TEST(budgets) {
    for (ItemType type = TYPE_INT32; type <= TYPE_DOUBLE; type++)
        run_misaligned(9001, in_mode((Variant){.type = type}, type % 4));
    run_against_budgets(scan, (Trial){stated_budget_items(), .pattern = PATTERN_RANDOM});
}
END_TEST

// CUDPP stopped at 67,107,840 items.
START_TEST(huge) {
    for (size_t i = SMALL_CUDPP_SIZES; i < LENGTH(cudpp_sizes); i++)
        run_variant(cudpp_sizes[i], PATTERN_LARGE, in_mode(plain, i % MODES));
    run_variant(4000000, PATTERN_LARGE, (Variant){.usage = USE_REPEATED, .type = TYPE_FLOAT});
    run_variant(2000003, PATTERN_LARGE, (Variant){.usage = USE_STREAMS, .type = TYPE_INT64});
    run_variant(67107841, PATTERN_LARGE, (Variant){.type = TYPE_UINT8});
}
END_TEST

void add_stage_tests(Suite *suite) {
    add_test(suite, "sums", sums);
    add_test(suite, "types", types);
    add_test(suite, "reuse", reuse);
    add_test(suite, "streams", streams);
    add_test(suite, "floats", floats);
    add_test(suite, "misuse", misuse);
    add_test(suite, "errors", errors);
    add_test(suite, "budgets", budgets);
    add_test(suite, "huge", huge);
}
