// The tests of stage 7: many rows with a pitch, and the summed-area table.
#include "common/misuse.h"
#include "common/scan_job.h"

const char *variant_settle(Variant *variant) {
    if (variant->call == CALL_ONLY) variant->call = CALL_ROWS;
    if ((variant->call != CALL_ROWS && variant->call != CALL_TABLE) || variant->threads ||
        variant->has_values)
        return "stage 7 takes rows or table, and has no threads or values";
    if (variant->call == CALL_TABLE && (variant->op != OP_ADD || variant->backward))
        return "a table is a forward sum";
    variant->inclusive |= variant->call == CALL_TABLE;
    return config_problem(variant);
}

typedef __typeof__(scan_rows) RowsFunction;

static RowsFunction *function_for(Call call) {
    return call == CALL_TABLE ? STAGE_FUNCTION(summed_area_table) : STAGE_FUNCTION(scan_rows);
}

static cudaError_t call(const Trial *trial, Plan plan, const Buffers *buffers,
                        cudaStream_t stream) {
    return function_for(trial->variant.call)(plan.scan, buffers->at[buffers->count - 1].data,
                                             buffers->at[0].data, trial_shape(trial), stream);
}

static const Job job = {create_scan_plan, describe_scan, call, judge_scan,
                        .destroy = destroy_scan_plan};
static void scan(const Trial *trial) { run_job(&job, trial); }

Runner *const stage_runner = scan;

static const Variant rows = {.call = CALL_ROWS}, table = {.call = CALL_TABLE, .inclusive = true};

typedef struct {
    unsigned width, rows, padding;
} Shape;

static Trial shaped(Variant variant, Shape shape, Pattern pattern) {
    variant.width = shape.width;
    variant.padding = shape.padding;
    return (Trial){(size_t)shape.width * shape.rows, pattern, .variant = variant};
}

static void scan_shape(Variant variant, Shape shape, Pattern pattern) {
    const Trial trial = shaped(variant, shape, pattern);
    run_variant(trial.n, pattern, trial.variant);
}

static void scan_shapes(Variant variant, const Shape shapes[], size_t count) {
    for (size_t i = 0; i < count; i++) scan_shape(variant, shapes[i], PATTERN_RANDOM);
}

// dim x dim ones with pitch dim: CUDPP's rows went wrong unless the pitch was a multiple of 4.
static void scan_squares_of_ones(Variant variant) {
    static const unsigned dims[] = {3, 5, 6, 7, 10, 33, 101, 250};
    for (size_t i = 0; i < LENGTH(dims); i++)
        scan_shape(variant, (Shape){dims[i], dims[i], 0}, PATTERN_ONES);
}

// A grid's y and z end at 65,535, and one shape has more rows than that.
START_TEST(widths) {
    static const Shape shapes[] = {{100, 1, 0},  {0, 0, 0},     {1, 1, 0},    {1, 3000, 0},
                                   {7, 1000, 0}, {2, 66000, 0}, {31, 70, 0},  {32, 70, 0},
                                   {33, 70, 0},  {256, 17, 0},  {1024, 5, 0}, {1025, 5, 0},
                                   {1792, 3, 0}, {4097, 3, 0},  {40001, 2, 0}};
    run_every_pattern(scan, shaped(rows, (Shape){16, 8, 0}, PATTERN_ONES));
    scan_squares_of_ones((Variant){CALL_ROWS, .inclusive = true});
    scan_shapes(rows, shapes, LENGTH(shapes));
}
END_TEST

START_TEST(pitches) {
    static const Shape shapes[] = {{16, 8, 16},  {5, 4, 3},     {1, 500, 1},  {8, 700, 4},
                                   {8, 700, 1},  {33, 100, 31}, {100, 1, 28}, {3, 40, 5000},
                                   {1024, 5, 4}, {5001, 3, 2}};
    scan_shapes(rows, shapes, LENGTH(shapes));
    for (uint64_t i = 0; i < 18; i += 3)
        scan_shape(rows,
                   (Shape){1 + random_at(i) % 300, 1 + random_at(i + 1) % 40, random_at(i + 2) % 9},
                   PATTERN_LARGE);
}
END_TEST

START_TEST(modes) {
    static const Shape shapes[] = {{13, 400, 3}, {64, 70, 0}, {3001, 2, 1}, {48, 100, 16}};
    for (unsigned mode = 1; mode < MODES; mode++) scan_shapes(in_mode(rows, mode), shapes, 3);
    unsigned turn = 0;
    for (ItemType type = TYPE_INT32; type <= TYPE_DOUBLE; type++) {
        for (Operator op = OP_ADD; op <= OP_MAX; op++, turn++) {
            const Variant variant = {CALL_ROWS, .type = type, .op = op, .in_skew = turn % 3,
                                     .out_skew = turn % 5 / 2};
            scan_shape(in_mode(variant, turn % (MODES - 1)), shapes[(turn + type) % LENGTH(shapes)],
                       PATTERN_LARGE);
        }
    }
}
END_TEST

START_TEST(tables) {
    static const Shape shapes[] = {{0, 0, 0},  {1, 1, 0},    {70, 1, 0},   {1, 70, 0},  {32, 32, 0},
                                   {33, 9, 7}, {5, 1100, 2}, {1100, 5, 1}, {65, 257, 3}};
    run_every_pattern(scan, shaped(table, (Shape){16, 8, 0}, PATTERN_ONES));
    scan_squares_of_ones(table);
    scan_shapes(table, shapes, LENGTH(shapes));
    for (ItemType type = TYPE_INT32; type <= TYPE_DOUBLE; type++) {
        const Variant variant = {CALL_TABLE,           .type = type,        .inclusive = true,
                                 .in_place = type % 2, .in_skew = type % 3, .out_skew = 1};
        scan_shape(variant, (Shape){45, 37, 2}, PATTERN_LARGE);
    }
}
END_TEST

// One plan serves any mix of the three calls.
static void mix_calls(const Trial *trial) {
    Plan plan;
    EXPECT_DONE("the plan is for 20,000 items", create_scan_plan(trial, trial->n, &plan));
    static const Call calls[] = {CALL_ROWS, CALL_ONLY, CALL_TABLE, CALL_ONLY, CALL_ROWS};
    for (size_t i = 0; i < LENGTH(calls); i++) {
        const Trial next = {trial->n, i % 2 ? PATTERN_LARGE : PATTERN_RANDOM,
                            .variant = {calls[i], .inclusive = true, .width = calls[i] ? 5000 : 0}};
        Buffers buffers = describe_scan(&next);
        buffers_upload(&buffers);
        EXPECT_DONE(
            text("this is call %zu of scan_rows, scan_array, summed_area_table, scan_array and "
                 "scan_rows, on one plan",
                 i + 1),
            calls[i] ? call(&next, plan, &buffers, NULL)
                     : STAGE_FUNCTION(scan_array)(plan.scan, buffers.at[1].data, buffers.at[0].data,
                                                  next.n, NULL));
        buffers_take(&buffers);
        judge_scan(&next, &buffers);
    }
    EXPECT_DONE("the plan is being destroyed", destroy_scan_plan(plan));
}

START_TEST(streams) {
    static const Usage usages[] = {USE_REUSED, USE_CAPTURED, USE_STREAMS, USE_GRAPH};
    for (size_t i = 0; i < 2 * LENGTH(usages); i++) {
        Variant variant = i < LENGTH(usages) ? rows : table;
        variant.usage = usages[i % LENGTH(usages)];
        scan_shape(variant, i < LENGTH(usages) ? (Shape){3001, 4, 1} : (Shape){70, 40, 1},
                   PATTERN_RANDOM);
    }
    run_trial(mix_calls, (Trial){20000, .variant = table, .is_fixed = true});
    scan_shape((Variant){CALL_ROWS, USE_REPEATED, .type = TYPE_FLOAT}, (Shape){20001, 2, 0},
               PATTERN_LARGE);
    scan_shape((Variant){CALL_TABLE, USE_REPEATED, TYPE_FLOAT, .inclusive = true},
               (Shape){40, 300, 0}, PATTERN_LARGE);
}
END_TEST

// ---- Misuse ----

static void misuse_call(Call which, ScanPlan *plan, int *out, int *in) {
    RowsFunction *f = function_for(which);
    const ScanShape good = {10, 10, 12};
    const size_t span = 9 * 12 + 10, half = (size_t)1 << 32;
    EXPECT_REFUSED("`plan` is NULL", f(NULL, out, in, good, NULL));
    EXPECT_REFUSED("width * rows exceeds max_items",
                   f(plan, out, in, (ScanShape){17, 6, 17}, NULL));
    EXPECT_REFUSED("width * rows wraps around to 0",
                   f(plan, in, in, (ScanShape){half, half, half}, NULL));
    EXPECT_REFUSED("the pitch is less than the width",
                   f(plan, out, in, (ScanShape){10, 10, 9}, NULL));
    EXPECT_REFUSED("the span's size in bytes wraps around",
                   f(plan, in, in, (ScanShape){10, 2, SIZE_MAX / 4 + 1}, NULL));
    EXPECT_REFUSED("`out` is NULL", f(plan, NULL, in, good, NULL));
    EXPECT_REFUSED("`in` is NULL", f(plan, out, NULL, good, NULL));
    EXPECT_REFUSED("`out` is 2 bytes past an int", f(plan, (char *)out + 2, in, good, NULL));
    EXPECT_REFUSED("`in` is 1 byte past an int", f(plan, out, (char *)in + 1, good, NULL));
    EXPECT_REFUSED("`out` starts at the last item of `in`", f(plan, in + span - 1, in, good, NULL));
    EXPECT_IDLE("there are no rows, and all else is 0 or NULL", cudaSuccess,
                f(plan, NULL, NULL, (ScanShape){10, 0, 0}, NULL));
    EXPECT_IDLE("the width is 0, and so are the pitch and the pointers", cudaSuccess,
                f(plan, NULL, NULL, (ScanShape){0, 10, 0}, NULL));
    EXPECT_DONE("`out` starts right after the last item of `in`, which is no overlap",
                f(plan, in + span, in, good, NULL));
}

static void misuse_rows(const Trial *trial) {
    static const Variant unfit[] = {{.op = OP_MAX, .inclusive = true},
                                    {.backward = true, .inclusive = true},
                                    {.inclusive = false}};
    static const char *const why[] = {"is for a max", "is backward", "is exclusive"};
    const DeviceArray array = device_zeros(400 * sizeof(int));
    int *in = array.data, *out = in + 200;
    Plan plan;
    EXPECT_DONE("the plan is for 100 items",
                create_scan_plan(&(Trial){.variant = table}, 100, &plan));
    misuse_call(CALL_ROWS, plan.scan, out, in);
    misuse_call(CALL_TABLE, plan.scan, out, in);
    EXPECT_DONE("the plan is being destroyed", destroy_scan_plan(plan));
    for (size_t i = 0; i < LENGTH(unfit); i++) {
        EXPECT_DONE("the plan is being made",
                    create_scan_plan(&(Trial){.variant = unfit[i]}, trial->n, &plan));
        EXPECT_REFUSED(text("the table's plan %s", why[i]),
                       function_for(CALL_TABLE)(plan.scan, out, in, (ScanShape){10, 10, 10}, NULL));
        EXPECT_DONE("the plan is being destroyed", destroy_scan_plan(plan));
    }
    device_take(array);
}

START_TEST(misuse) { run_fixed(misuse_rows); }
END_TEST

START_TEST(errors) {
    static const Shape shapes[] = {{10, 10, 1}, {5000, 2, 0}};
    for (size_t i = 0; i < 2 * LENGTH(shapes); i++) {
        Variant variant = i < LENGTH(shapes) ? rows : table;
        variant.usage = USE_LIFETIME;
        run_with_each_failure(scan, shaped(variant, shapes[i % LENGTH(shapes)], PATTERN_RANDOM));
    }
}
END_TEST

// Rows that are short, odd and long, and a table that is nearly square.
START_TEST(budgets) {
    static const unsigned widths[] = {24, 275, 132000, 528};
    run_misaligned(4096, (Variant){CALL_ROWS, .width = 64, .padding = 1});
    run_misaligned(4096, (Variant){CALL_TABLE, .inclusive = true, .width = 64, .padding = 1});
    for (size_t i = 0; i < LENGTH(widths); i++) {
        const Shape shape = {widths[i], (unsigned)stated_budget_items() / widths[i], i % 2 ? 5 : 0};
        Trial trial = shaped(i + 1 < LENGTH(widths) ? rows : table, shape, PATTERN_RANDOM);
        trial.n = stated_budget_items();
        run_against_budgets(scan, trial);
    }
}
END_TEST

START_TEST(huge) {
    static const Shape shapes[] = {{8, 1000003, 1}, {3000, 3000, 0}, {4000001, 2, 3}};
    scan_shapes(rows, shapes, LENGTH(shapes));
    scan_shapes(table, shapes, LENGTH(shapes));
    scan_shape(in_mode(rows, 7), (Shape){4099, 4099, 0}, PATTERN_ONES);
}
END_TEST

void add_stage_tests(Suite *suite) {
    add_test(suite, "widths", widths);
    add_test(suite, "pitches", pitches);
    add_test(suite, "modes", modes);
    add_test(suite, "tables", tables);
    add_test(suite, "streams", streams);
    add_test(suite, "misuse", misuse);
    add_test(suite, "errors", errors);
    add_test(suite, "budgets", budgets);
    add_test(suite, "huge", huge);
}
