// Flags, a scan through stage 6, and a scatter.
#include "compact_sort.h"
#include "cuda_check.h"
#include "scan_plan.h"

constexpr int THREADS = 256;

struct CompactPlan {
    size_t max_items;
    ScanPlan *scan;
    uint32_t *places;
};

__global__ void mark_kept(uint32_t *places, const uint8_t *keep, size_t n) {
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < n) places[i] = keep[i] != 0;
}

__global__ void move_kept(uint32_t *out, size_t *kept, const uint32_t *in, const uint8_t *keep,
                          const uint32_t *places, size_t n) {
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < n && keep[i]) out[places[i]] = in[i];
    if (i == n - 1) *kept = places[i] + (keep[i] != 0);
}

cudaError_t compact_plan_create(CompactPlan **plan, size_t max_items) {
    if (plan) *plan = NULL;
    if (!plan || max_items > COMPACT_SORT_MAX_ITEMS) return cudaErrorInvalidValue;
    CompactPlan *made = new CompactPlan{max_items, NULL, NULL};
    ScanConfig config = {SCAN_UINT32, SCAN_ADD, SCAN_FORWARD, SCAN_EXCLUSIVE, max_items};
    cudaError_t error = scan_plan_create(&made->scan, &config);
    if (error == cudaSuccess) error = cudaMalloc(&made->places, max_items * sizeof(uint32_t));
    if (error == cudaSuccess)
        *plan = made;
    else
        compact_plan_destroy(made);
    return error;
}

cudaError_t compact_plan_destroy(CompactPlan *plan) {
    if (!plan) return cudaSuccess;
    cudaError_t first = scan_plan_destroy(plan->scan), second = cudaFree(plan->places);
    delete plan;
    return first != cudaSuccess ? first : second;
}

cudaError_t compact(CompactPlan *plan, uint32_t *out, size_t *kept, const uint32_t *in,
                    const uint8_t *keep, size_t n, cudaStream_t stream) {
    if (!plan || !kept || n > plan->max_items) return cudaErrorInvalidValue;
    if (n == 0) return cudaMemsetAsync(kept, 0, sizeof *kept, stream);
    if (!out || !in || !keep) return cudaErrorInvalidValue;

    size_t blocks = (n + THREADS - 1) / THREADS;
    mark_kept<<<blocks, THREADS, 0, stream>>>(plan->places, keep, n);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(scan_array(plan->scan, plan->places, plan->places, n, stream));
    move_kept<<<blocks, THREADS, 0, stream>>>(out, kept, in, keep, plan->places, n);
    return cudaGetLastError();
}
