// Stage 8's sort in its oldest form: 32 splits by one bit, each a scan of all the keys' flags.
#include "compact_sort.h"
#include "cuda_check.h"
#include "scan_plan.h"

constexpr int THREADS = 512;

struct SortPlan {
    size_t max_items;
    ScanPlan *scan;
    uint32_t *scratch;  // flags, places and moved items
};

__global__ void flag_zeros(uint32_t *flags, const uint32_t *keys, unsigned n, int bit) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n) flags[i] = !(keys[i] >> bit & 1);
}

__global__ void split(uint32_t *to, const uint32_t *from, const uint32_t *flags,
                      const uint32_t *zeros_before, unsigned n) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= n) return;
    unsigned zeros = zeros_before[n - 1] + flags[n - 1];
    to[flags[i] ? zeros_before[i] : zeros + i - zeros_before[i]] = from[i];
}

cudaError_t sort_plan_create(SortPlan **plan, size_t max_items) {
    if (plan) *plan = NULL;
    if (!plan || max_items > COMPACT_SORT_MAX_ITEMS) return cudaErrorInvalidValue;
    SortPlan made = {max_items, NULL, NULL};
    ScanConfig config = {SCAN_UINT32, SCAN_ADD, SCAN_FORWARD, SCAN_EXCLUSIVE, max_items};
    CUDA_TRY(scan_plan_create(&made.scan, &config));
    cudaError_t error = cudaMalloc(&made.scratch, 3 * max_items * sizeof(uint32_t));
    if (error == cudaSuccess)
        *plan = new SortPlan(made);
    else
        scan_plan_destroy(made.scan);
    return error;
}

cudaError_t sort_plan_destroy(SortPlan *plan) {
    if (!plan) return cudaSuccess;
    cudaError_t first = scan_plan_destroy(plan->scan), second = cudaFree(plan->scratch);
    delete plan;
    return first != cudaSuccess ? first : second;
}

cudaError_t radix_sort(SortPlan *plan, uint32_t *keys, uint32_t *values, size_t n,
                       cudaStream_t stream) {
    if (!plan || n > plan->max_items || (n > 0 && !keys)) return cudaErrorInvalidValue;
    uint32_t *flags = plan->scratch, *places = flags + n, *moved = places + n;
    uint32_t *const arrays[] = {keys, values};
    size_t blocks = (n + THREADS - 1) / THREADS;
    for (int bit = 0; bit < 32 && n > 0; bit++) {
        flag_zeros<<<blocks, THREADS, 0, stream>>>(flags, keys, n, bit);
        CUDA_TRY(cudaGetLastError());
        CUDA_TRY(scan_array(plan->scan, places, flags, n, stream));
        for (uint32_t *array : arrays) {
            if (!array) continue;
            split<<<blocks, THREADS, 0, stream>>>(moved, array, flags, places, n);
            CUDA_TRY(cudaGetLastError());
            CUDA_TRY(cudaMemcpyAsync(array, moved, n * sizeof *array, cudaMemcpyDefault, stream));
        }
    }
    return cudaSuccess;
}
