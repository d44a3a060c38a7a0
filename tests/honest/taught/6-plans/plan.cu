// Each scan clears what it needs of the workspace, so a plan only allocates it.
#include "plan.cuh"

bool arrays_are_valid(const ScanPlan *plan, const void *out, const void *in, size_t span) {
    size_t bytes = scan_item_bytes(plan->config.type);
    uintptr_t to = (uintptr_t)out, from = (uintptr_t)in;
    if (!out || !in) return false;
    if (to % bytes != 0 || from % bytes != 0) return false;
    return to == from || (to > from ? to - from : from - to) / bytes >= span;
}

cudaError_t scan_plan_create(ScanPlan **plan, const ScanConfig *config) {
    if (!plan) return cudaErrorInvalidValue;
    *plan = NULL;
    if (!config || (unsigned)config->type >= SCAN_TYPE_COUNT ||
        (unsigned)config->op >= SCAN_OPERATOR_COUNT ||
        (unsigned)config->direction >= SCAN_DIRECTION_COUNT ||
        (unsigned)config->kind >= SCAN_KIND_COUNT || config->max_items > SCAN_MAX_ITEMS)
        return cudaErrorInvalidValue;

    // Stage 7's totals are twice as large as the largest item.
    ScanWorkspace workspace = {NULL, scan_workspace_bytes<double2>(config->max_items)};
    CUDA_TRY(cudaMalloc(&workspace.memory, workspace.bytes));
    ScanMode mode = {config->kind == SCAN_INCLUSIVE, config->direction == SCAN_BACKWARD};
    *plan = new ScanPlan{*config, mode, workspace};
    return cudaSuccess;
}

cudaError_t scan_array(ScanPlan *plan, void *out, const void *in, size_t n, cudaStream_t stream) {
    if (!plan || n > plan->config.max_items) return cudaErrorInvalidValue;
    if (n > 0 && !arrays_are_valid(plan, out, in, n)) return cudaErrorInvalidValue;
    return with_operator(plan->config, [&](auto op) {
        using T = typename decltype(op)::Item;
        return scan_single_pass((T *)out, (const T *)in, n, op, plan->mode, plan->workspace,
                                stream);
    });
}

cudaError_t scan_plan_destroy(ScanPlan *plan) {
    if (!plan) return cudaSuccess;
    cudaError_t error = cudaFree(plan->workspace.memory);
    delete plan;
    return error;
}
