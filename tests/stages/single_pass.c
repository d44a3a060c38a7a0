// The tests of stage 5: one pass over any length, under any order of blocks.
//
// A solution may choose its own tile, so the sizes lie around every likely edge.
#include "adapters/adapters.h"
#include "common/scan_job.h"
#include "record.h"

const char *variant_settle(Variant *variant) {
    if (variant->call || variant->threads || variant->width || variant->padding ||
        variant->has_values)
        return "stage 5 scans one array, and has no rows, threads or values";
    if (variant->usage == USE_STREAMS || variant->usage == USE_LIFETIME)
        return "stage 5 has no plans";
    return adapter_problem(variant);
}

// Exactly as large as the stage asks, so that a stray access gets its line.
static cudaError_t create(const Trial *trial, size_t max_items, Plan *plan) {
    call_begin_with(WATCH_FAULTS);
    const size_t bytes = STAGE_FUNCTION(adapter_workspace_bytes)(trial->variant.type, max_items);
    call_end(cudaSuccess, cudaSuccess);
    const size_t most = (1 << 20) + 4 * max_items * item_bytes(trial->variant.type);
    if (bytes == 0 || bytes > most) {
        const SourceLine where = stage_line("scan_workspace_bytes");
        fail_trial(finding_new(KIND_WRONG_STATUS, &where,
                               "scan_workspace_bytes asks for %zu bytes for %zu items", bytes,
                               max_items),
                   "workspace size");
    }
    plan->workspace = device_input("workspace", text_allocate(bytes), bytes);
    return cudaSuccess;
}

static cudaError_t call(const Trial *trial, Plan plan, const Buffers *buffers,
                        cudaStream_t stream) {
    return STAGE_FUNCTION(adapter_scan)(trial->variant, buffers->at[buffers->count - 1].data,
                                        buffers->at[0].data, trial->n, plan.workspace.data,
                                        plan.workspace.bytes, stream);
}

static cudaError_t destroy(Plan plan) {
    device_take(plan.workspace);
    return cudaSuccess;
}

static const Job job = {create, describe_scan, call, judge_scan, destroy, .is_plan_ours = true};
static void scan(const Trial *trial) { run_job(&job, trial); }

Runner *const stage_runner = scan;

static const Variant plain;

START_TEST(one_tile) {
    static const size_t sizes[] = {3, 2, 1, 0, 31, 32, 33, 100, 127};
    run_every_pattern(scan, (Trial){.n = 128});
    for (size_t i = 0; i < LENGTH(sizes); i++) run_variant(sizes[i], PATTERN_RANDOM, plain);
}
END_TEST

START_TEST(many_tiles) {
    static const size_t sizes[] = {255,  256,  257,  513,  1023, 1024, 1025, 1791, 1792,  1793,
                                   2048, 2049, 3584, 4095, 4096, 4097, 8192, 8193, 16385, 33793};
    run_every_pattern(scan, (Trial){.n = 10007});
    for (size_t i = 0; i < LENGTH(sizes); i++) run_variant(sizes[i], PATTERN_RANDOM, plain);
    for (uint64_t i = 0; i < 4; i++) run_variant(129 + random_at(i) % 20000, PATTERN_LARGE, plain);
}
END_TEST

// More blocks than the simulator holds at once, even with 8192 items in each, and more than 32 * 32
// tiles of up to 3072.
START_TEST(any_order) {
    run_in_orders(70001, plain, 3);
    run_in_orders(131072, plain, 1);
    run_in_orders(3200003, plain, 1);
}
END_TEST

START_TEST(modes) {
    static const size_t sizes[] = {1, 100, 4096, 9001};
    static const unsigned skews[][2] = {{1, 0}, {0, 1}, {2, 2}, {3, 1}};
    for (unsigned mode = 1; mode < MODES; mode++)
        for (size_t i = 0; i < LENGTH(sizes); i++)
            run_variant(sizes[i], PATTERN_RANDOM, in_mode(plain, mode));
    for (unsigned i = 0; i < 2 * LENGTH(skews); i++) {
        const Variant skewed = {.in_skew = skews[i / 2][0], .out_skew = skews[i / 2][1]};
        run_variant(4099, PATTERN_RANDOM, in_mode(skewed, i % 2 ? i : 0));
    }
}
END_TEST

// Operand order matters once more where a look-back takes its second step of 32 tiles.
START_TEST(types) {
    for (unsigned p = 1; p < ADAPTER_PAIRS; p++) {
        Variant pair = adapter_pairs[p];
        run_variant(100, PATTERN_RANDOM, pair);
        for (unsigned mode = 0; mode < 4; mode++)
            run_variant(5003, mode % 2 ? PATTERN_LARGE : PATTERN_RANDOM, in_mode(pair, mode));
        pair.in_skew = 1, pair.out_skew = 3;
        run_variant(20011, PATTERN_LARGE, in_mode(pair, p));
    }
    run_variant(150000, PATTERN_RANDOM, (Variant){.type = TYPE_DIGITS8, .op = OP_APPEND});
}
END_TEST

// A workspace serves every shorter array too, and a shorter array may have more tiles.
START_TEST(workspace) {
    run_variant(100, PATTERN_RANDOM, (Variant){.usage = USE_REUSED, .plan_items = 5000});
    run_variant(30000, PATTERN_RANDOM, (Variant){.usage = USE_REUSED});
    run_variant(12001, PATTERN_RANDOM,
                (Variant){.usage = USE_REUSED, .type = TYPE_DIGITS16, .op = OP_APPEND});
    run_variant(131072, PATTERN_RANDOM, (Variant){.plan_items = 131073});
    run_variant(20000, PATTERN_RANDOM, (Variant){.usage = USE_CAPTURED});
}
END_TEST

START_TEST(errors) {
    static const size_t sizes[] = {100, 20000};
    for (size_t i = 0; i < LENGTH(sizes); i++)
        run_with_each_failure(scan, (Trial){sizes[i], .pattern = PATTERN_RANDOM});
}
END_TEST

START_TEST(budgets) {
    for (size_t p = 0; p < ADAPTER_PAIRS; p++)
        run_misaligned(9001, in_mode(adapter_pairs[p], p % 2 ? 2 : 0));
    run_against_budgets(scan, (Trial){stated_budget_items(), .pattern = PATTERN_RANDOM});
}
END_TEST

START_TEST(huge) {
    run_variant((1 << 25) + 1, PATTERN_LARGE, plain);
    run_variant(5000011, PATTERN_RANDOM,
                in_mode((Variant){.usage = USE_REUSED, .type = TYPE_DIGITS16, .op = OP_APPEND}, 7));
}
END_TEST

void add_stage_tests(Suite *suite) {
    add_test(suite, "one-tile", one_tile);
    add_test(suite, "many-tiles", many_tiles);
    add_test(suite, "any-order", any_order);
    add_test(suite, "modes", modes);
    add_test(suite, "types", types);
    add_test(suite, "workspace", workspace);
    add_test(suite, "errors", errors);
    add_test(suite, "budgets", budgets);
    add_test(suite, "huge", huge);
}
