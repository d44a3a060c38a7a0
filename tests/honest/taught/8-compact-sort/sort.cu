// Four bits a pass and one key a thread, ranked by ballots.
#include "block_scan.h"
#include "compact_sort.h"
#include "cuda_check.h"
#include "scan_plan.h"

constexpr int DIGIT_BITS = 4;
constexpr int DIGITS = 1 << DIGIT_BITS;
constexpr int TILE_KEYS = 256;

struct Pairs {
    uint32_t *keys, *values;
};

struct SortPlan {
    size_t max_items;
    ScanPlan *scan;
    uint32_t *counts;
    Pairs spare;
};

static size_t tiles_for(size_t n) { return (n + TILE_KEYS - 1) / TILE_KEYS; }

static __device__ unsigned digit_of(uint32_t key, int shift) { return key >> shift & (DIGITS - 1); }

__global__ void count_digits(uint32_t *counts, const uint32_t *keys, size_t n, int shift) {
    __shared__ unsigned tile_counts[DIGITS];
    size_t i = (size_t)blockIdx.x * TILE_KEYS + threadIdx.x;
    if (threadIdx.x < DIGITS) tile_counts[threadIdx.x] = 0;
    __syncthreads();
    if (i < n) atomicAdd(&tile_counts[digit_of(keys[i], shift)], 1);
    __syncthreads();
    if (threadIdx.x < DIGITS)
        counts[threadIdx.x * gridDim.x + blockIdx.x] = tile_counts[threadIdx.x];
}

// How many lower threads of the block have the same digit.
static __device__ unsigned rank_in_tile(unsigned digit) {
    __shared__ unsigned warp_counts[TILE_KEYS / WARP_SIZE][DIGITS];
    unsigned lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE, rank = 0;
    for (unsigned d = 0; d < DIGITS; d++) {
        unsigned peers = __ballot_sync(ALL_LANES, digit == d);
        if (digit == d) rank = __popc(peers & ((1u << lane) - 1));
        if (lane == 0) warp_counts[warp][d] = __popc(peers);
    }
    __syncthreads();
    for (unsigned w = 0; w < warp; w++) rank += warp_counts[w][digit];
    return rank;
}

__global__ void move_keys(Pairs to, Pairs from, const uint32_t *starts, size_t n, int shift) {
    size_t i = (size_t)blockIdx.x * TILE_KEYS + threadIdx.x;
    uint32_t key = i < n ? from.keys[i] : 0;
    unsigned digit = digit_of(key, shift), rank = rank_in_tile(digit);
    if (i >= n) return;
    unsigned place = starts[digit * gridDim.x + blockIdx.x] + rank;
    to.keys[place] = key;
    if (from.values) to.values[place] = from.values[i];
}

cudaError_t sort_plan_create(SortPlan **plan, size_t max_items) {
    if (plan) *plan = NULL;
    if (!plan || max_items > COMPACT_SORT_MAX_ITEMS) return cudaErrorInvalidValue;
    SortPlan *made = new SortPlan{max_items, NULL, NULL, {}};
    size_t counts = DIGITS * tiles_for(max_items), bytes = max_items * sizeof(uint32_t);
    ScanConfig config = {SCAN_UINT32, SCAN_ADD, SCAN_FORWARD, SCAN_EXCLUSIVE, counts};
    cudaError_t error = scan_plan_create(&made->scan, &config);
    if (error == cudaSuccess) error = cudaMalloc(&made->counts, counts * sizeof(uint32_t));
    if (error == cudaSuccess) error = cudaMalloc(&made->spare.keys, bytes);
    if (error == cudaSuccess) error = cudaMalloc(&made->spare.values, bytes);
    if (error == cudaSuccess)
        *plan = made;
    else
        sort_plan_destroy(made);
    return error;
}

cudaError_t sort_plan_destroy(SortPlan *plan) {
    if (!plan) return cudaSuccess;
    const cudaError_t errors[] = {scan_plan_destroy(plan->scan), cudaFree(plan->counts),
                                  cudaFree(plan->spare.keys), cudaFree(plan->spare.values)};
    delete plan;
    for (cudaError_t error : errors) CUDA_TRY(error);
    return cudaSuccess;
}

static cudaError_t sort_by_digit(SortPlan *plan, Pairs to, Pairs from, size_t n, int shift,
                                 cudaStream_t stream) {
    size_t tiles = tiles_for(n);
    count_digits<<<tiles, TILE_KEYS, 0, stream>>>(plan->counts, from.keys, n, shift);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(scan_array(plan->scan, plan->counts, plan->counts, DIGITS * tiles, stream));
    move_keys<<<tiles, TILE_KEYS, 0, stream>>>(to, from, plan->counts, n, shift);
    return cudaGetLastError();
}

cudaError_t radix_sort(SortPlan *plan, uint32_t *keys, uint32_t *values, size_t n,
                       cudaStream_t stream) {
    if (!plan || n > plan->max_items || (n > 0 && !keys)) return cudaErrorInvalidValue;
    if (n == 0) return cudaSuccess;
    Pairs home = {keys, values}, spare = {plan->spare.keys, values ? plan->spare.values : NULL};
    for (int shift = 0; shift < 32; shift += 2 * DIGIT_BITS) {
        CUDA_TRY(sort_by_digit(plan, spare, home, n, shift, stream));
        CUDA_TRY(sort_by_digit(plan, home, spare, n, shift + DIGIT_BITS, stream));
    }
    return cudaSuccess;
}
