// From a trial to the arrays, the plan and the verdict of a scan.
#include "scan_job.h"

#include "judge_scan.h"

#include <string.h>

ScanShape trial_shape(const Trial *trial) {
    const size_t asked = trial->variant.width;
    const size_t width = asked && asked < trial->n ? asked : trial->n;
    return (ScanShape){width, width ? trial->n / width : 0, width + trial->variant.padding};
}

Buffers describe_scan(const Trial *trial) {
    const Variant *variant = &trial->variant;
    const ScanShape shape = trial_shape(trial);
    const size_t alignment = item_alignment(variant->type);
    const Buffer in = {.name = variant->in_place ? "out, which is also in" : "in",
                       .item_bytes = item_bytes(variant->type),
                       .n = shape.width * shape.rows,
                       .before = trial_items(trial),
                       .is_read_only = !variant->in_place,
                       .skew_bytes = variant->in_skew * alignment,
                       .width = shape.width,
                       .padding = variant->padding};
    Buffer out = in;
    out.name = "out";
    out.before = NULL;
    out.is_read_only = false;
    out.skew_bytes = variant->out_skew * alignment;
    return (Buffers){{in, out}, variant->in_place ? 1 : 2};
}

void judge_scan(const Trial *trial, const Buffers *buffers) {
    const Buffer *in = &buffers->at[0];
    const Scan scan = {trial->variant, in->n, in->width, folds_exactly(trial), in->before};
    expect_scan(trial, &scan, buffers->at[buffers->count - 1].after);
}

ScanConfig config_of(const Variant *variant, size_t max_items) {
    static const ScanType types[] = {
        [TYPE_INT8] = SCAN_INT8,     [TYPE_UINT8] = SCAN_UINT8,   [TYPE_INT16] = SCAN_INT16,
        [TYPE_UINT16] = SCAN_UINT16, [TYPE_INT32] = SCAN_INT32,   [TYPE_UINT32] = SCAN_UINT32,
        [TYPE_INT64] = SCAN_INT64,   [TYPE_UINT64] = SCAN_UINT64, [TYPE_FLOAT] = SCAN_FLOAT,
        [TYPE_DOUBLE] = SCAN_DOUBLE};
    static const ScanOperator operators[] = {[OP_ADD] = SCAN_ADD,
                                             [OP_MULTIPLY] = SCAN_MULTIPLY,
                                             [OP_MIN] = SCAN_MIN,
                                             [OP_MAX] = SCAN_MAX};
    return (ScanConfig){types[variant->type], operators[variant->op],
                        variant->backward ? SCAN_BACKWARD : SCAN_FORWARD,
                        variant->inclusive ? SCAN_INCLUSIVE : SCAN_EXCLUSIVE, max_items};
}

// The configuration is wiped afterwards, since a plan keeps its own copy.
cudaError_t create_scan_plan(const Trial *trial, size_t max_items, Plan *plan) {
    static ScanConfig config;
    config = config_of(&trial->variant, max_items);
    plan->scan = UNSET_PLAN;
    const cudaError_t returned = STAGE_FUNCTION(scan_plan_create)(&plan->scan, &config);
    memset(&config, 0, sizeof config);
    return expect_null_after_failure(returned, !plan->scan);
}

cudaError_t destroy_scan_plan(Plan plan) { return STAGE_FUNCTION(scan_plan_destroy)(plan.scan); }

const char *config_problem(const Variant *variant) {
    return is_digits(variant->type) || variant->op == OP_APPEND
               ? "a plan has no digits and no append"
               : NULL;
}

Variant in_mode(Variant variant, unsigned mode) {
    variant.inclusive = mode & 1;
    variant.backward = mode & 2;
    variant.in_place = mode & 4;
    return variant;
}
