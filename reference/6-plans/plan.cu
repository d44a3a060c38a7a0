// Stage 6: a C library on stage 5's kernel.
//
// A plan does the slow things once, allocating and clearing. That leaves a scan with checking its
// arguments and one launch.
#include "plan.cuh"

#include <stdlib.h>

cudaError_t workspace_create(ScanWorkspace *workspace, size_t bytes) {
    void *memory = NULL;
    cudaError_t error = cudaMalloc(&memory, bytes);
    if (error == cudaSuccess) error = cudaMemset(memory, 0, bytes);
    // A memset may still be running when it returns, and a non-blocking stream would not wait.
    if (error == cudaSuccess) error = cudaStreamSynchronize(0);
    if (error == cudaSuccess) {
        *workspace = {memory, bytes};
    } else {
        cudaFree(memory);
        cudaGetLastError();  // or the next launch would be blamed for this error
    }
    return error;
}

bool arrays_are_valid(const ScanPlan *plan, const void *out, const void *in, size_t span) {
    size_t item_bytes = scan_item_bytes(plan->config.type);
    uintptr_t to = (uintptr_t)out, from = (uintptr_t)in;
    if (!out || !in || to % item_bytes != 0 || from % item_bytes != 0) return false;
    size_t items_apart = (to > from ? to - from : from - to) / item_bytes;
    return items_apart == 0 || items_apart >= span;
}

static bool config_is_valid(const ScanConfig *config) {
    return config && (unsigned)config->type < SCAN_TYPE_COUNT &&
           (unsigned)config->op < SCAN_OPERATOR_COUNT &&
           (unsigned)config->direction < SCAN_DIRECTION_COUNT &&
           (unsigned)config->kind < SCAN_KIND_COUNT && config->max_items <= SCAN_MAX_ITEMS;
}

cudaError_t scan_plan_create(ScanPlan **plan, const ScanConfig *config) {
    if (plan) *plan = NULL;
    if (!plan || !config_is_valid(config)) return cudaErrorInvalidValue;

    ScanPlan *made = (ScanPlan *)malloc(sizeof *made);
    if (!made) return cudaErrorMemoryAllocation;
    made->config = *config;
    made->mode = {config->kind == SCAN_INCLUSIVE, config->direction == SCAN_BACKWARD};
    size_t bytes = with_operator(*config, [&](auto op) {
        return scan_workspace_bytes<typename decltype(op)::Item>(config->max_items);
    });
    cudaError_t error = workspace_create(&made->workspace, bytes);
    if (error == cudaSuccess)
        *plan = made;
    else
        free(made);
    return error;
}

cudaError_t scan_array(ScanPlan *plan, void *out, const void *in, size_t n, cudaStream_t stream) {
    if (!plan || n > plan->config.max_items) return cudaErrorInvalidValue;
    if (n == 0) return cudaSuccess;
    if (!arrays_are_valid(plan, out, in, n)) return cudaErrorInvalidValue;

    return with_operator(plan->config, [&](auto op) {
        using T = typename decltype(op)::Item;
        return scan_single_pass((T *)out, (const T *)in, n, op, plan->mode, plan->workspace,
                                stream);
    });
}

cudaError_t scan_plan_destroy(ScanPlan *plan) {
    if (!plan) return cudaSuccess;
    cudaError_t error = cudaFree(plan->workspace.memory);
    free(plan);
    return error;
}
