// Stage 8: a stable radix sort, eight bits at a time from the lowest.
//
// Each pass counts how often each digit occurs in each tile. Laid out digit by digit, and within a
// digit tile by tile, the counts are in the order of the output. So their exclusive scan, by stage
// 6, tells each tile where its keys with each digit go.
#include "../4-warp-shuffle/block_scan.cuh"
#include "../6-plans/operators.cuh"
#include "compact_sort.h"
#include "cuda_check.h"
#include "scan_plan.h"

#include <cuda_pipeline_primitives.h>
#include <stdlib.h>

constexpr int DIGIT_BITS = 8;
constexpr int DIGITS = 1 << DIGIT_BITS;
constexpr int SORT_THREADS = DIGITS;  // thread d does the bookkeeping for digit d
constexpr int SORT_WARPS = SORT_THREADS / WARP_SIZE;
constexpr int THREAD_KEYS = 16;
constexpr int TILE_KEYS = SORT_THREADS * THREAD_KEYS;

struct Pairs {
    uint32_t *keys, *values;
};

struct SortPlan {
    size_t max_items;
    ScanPlan *scan;
    uint32_t *counts;  // [digit][tile]; the one allocation, which also holds `spare`
    Pairs spare;
};

static size_t tiles_for(size_t n) { return (n + TILE_KEYS - 1) / TILE_KEYS; }

static __device__ unsigned digit_of(uint32_t key, int shift) { return key >> shift & (DIGITS - 1); }

// Where this thread's key number k is. A warp's keys are neighbours, and it takes 32 at a time.
static __device__ unsigned key_index(int k) {
    unsigned lane = threadIdx.x % WARP_SIZE;
    return blockIdx.x * TILE_KEYS + (threadIdx.x - lane) * THREAD_KEYS + k * WARP_SIZE + lane;
}

// The last tile is filled up with keys that sort after all others, and are never written.
static __device__ void load_keys(uint32_t *mine, const uint32_t *keys, unsigned n) {
    for (int k = 0; k < THREAD_KEYS; k++) mine[k] = key_index(k) < n ? keys[key_index(k)] : ~0u;
}

__global__ void count_digits(uint32_t *counts, const uint32_t *keys, unsigned n, int shift) {
    __shared__ unsigned tile_counts[DIGITS];
    uint32_t mine[THREAD_KEYS];
    load_keys(mine, keys, n);
    tile_counts[threadIdx.x] = 0;
    __syncthreads();
    for (int k = 0; k < THREAD_KEYS; k++) atomicAdd(&tile_counts[digit_of(mine[k], shift)], 1);
    __syncthreads();
    counts[threadIdx.x * gridDim.x + blockIdx.x] = tile_counts[threadIdx.x];
}

// Returns how many keys with this digit the warp has met before this lane's, and updates `met`.
static __device__ unsigned rank_in_warp(unsigned digit, unsigned *met) {
    unsigned peers = ALL_LANES;  // the lanes whose digit is the same, found bit by bit
    for (int b = 0; b < DIGIT_BITS; b++) {
        bool bit = digit >> b & 1;
        unsigned ones = __ballot_sync(ALL_LANES, bit);
        peers &= bit ? ones : ~ones;
    }
    unsigned lane = threadIdx.x % WARP_SIZE;
    unsigned rank = met[digit] + __popc(peers & ((1u << lane) - 1));
    __syncwarp();
    if (peers >> lane == 1) met[digit] = rank + 1;  // by the highest of the peers
    __syncwarp();
    return rank;
}

// Sorts the tile by digit in shared memory first, so that neighbouring threads write neighbours.
__global__ void __launch_bounds__(SORT_THREADS)
    move_keys(Pairs to, Pairs from, const uint32_t *starts, unsigned n, int shift) {
    __shared__ unsigned warp_places[SORT_WARPS][DIGITS], tile_to_array[DIGITS];
    __shared__ uint32_t keys[TILE_KEYS], values[TILE_KEYS];
    unsigned *places = warp_places[threadIdx.x / WARP_SIZE], digit = threadIdx.x;

    uint32_t mine[THREAD_KEYS], ranks[THREAD_KEYS];
    load_keys(mine, from.keys, n);
    unsigned array_start = starts[digit * gridDim.x + blockIdx.x];
    for (int w = 0; w < SORT_WARPS; w++) warp_places[w][digit] = 0;
    __syncthreads();
    for (int k = 0; k < THREAD_KEYS; k++) ranks[k] = rank_in_warp(digit_of(mine[k], shift), places);
    __syncthreads();

    // Turn each warp's count of each digit into the place in the tile of its first such key.
    unsigned count = 0, total;
    for (int w = 0; w < SORT_WARPS; w++) count += warp_places[w][digit];
    unsigned place = block_scan_exclusive(count, Add<unsigned>(), &total);
    tile_to_array[digit] = array_start - place;
    for (int w = 0; w < SORT_WARPS; w++) {
        count = warp_places[w][digit];
        warp_places[w][digit] = place;
        place += count;
    }
    __syncthreads();

    // The values travel by asynchronous copies, so that none waits for the one before it.
    for (int k = 0; k < THREAD_KEYS; k++) {
        place = places[digit_of(mine[k], shift)] + ranks[k];
        keys[place] = mine[k];
        if (from.values && key_index(k) < n)
            __pipeline_memcpy_async(values + place, from.values + key_index(k), sizeof *values);
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();

    for (int k = 0; k < THREAD_KEYS; k++) {
        place = k * SORT_THREADS + threadIdx.x;
        unsigned i = tile_to_array[digit_of(keys[place], shift)] + place;
        if (i < n) to.keys[i] = keys[place];
        if (i < n && from.values) to.values[i] = values[place];
    }
}

cudaError_t sort_plan_create(SortPlan **plan, size_t max_items) {
    if (plan) *plan = NULL;
    if (!plan || max_items > COMPACT_SORT_MAX_ITEMS) return cudaErrorInvalidValue;

    SortPlan *made = (SortPlan *)calloc(1, sizeof *made);
    if (!made) return cudaErrorMemoryAllocation;
    size_t counts = DIGITS * tiles_for(max_items), room = TILE_KEYS * tiles_for(max_items);
    ScanConfig config = {SCAN_UINT32, SCAN_ADD, SCAN_FORWARD, SCAN_EXCLUSIVE, counts};
    cudaError_t error = scan_plan_create(&made->scan, &config);
    if (error == cudaSuccess)
        error = cudaMalloc(&made->counts, (counts + 2 * room) * sizeof(uint32_t));
    if (error != cudaSuccess) {
        sort_plan_destroy(made);
        cudaGetLastError();  // or the next launch would be blamed for this error
        return error;
    }
    made->max_items = max_items;
    made->spare = {made->counts + counts, made->counts + counts + room};
    *plan = made;
    return cudaSuccess;
}

cudaError_t sort_plan_destroy(SortPlan *plan) {
    if (!plan) return cudaSuccess;
    cudaError_t first = scan_plan_destroy(plan->scan), second = cudaFree(plan->counts);
    free(plan);
    return first != cudaSuccess ? first : second;
}

static cudaError_t sort_by_digit(SortPlan *plan, Pairs to, Pairs from, size_t n, int shift,
                                 cudaStream_t stream) {
    size_t tiles = tiles_for(n);
    count_digits<<<tiles, SORT_THREADS, 0, stream>>>(plan->counts, from.keys, n, shift);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(scan_array(plan->scan, plan->counts, plan->counts, DIGITS * tiles, stream));
    move_keys<<<tiles, SORT_THREADS, 0, stream>>>(to, from, plan->counts, n, shift);
    return cudaGetLastError();
}

cudaError_t radix_sort(SortPlan *plan, uint32_t *keys, uint32_t *values, size_t n,
                       cudaStream_t stream) {
    if (!plan || n > plan->max_items || (n > 0 && !keys)) return cudaErrorInvalidValue;
    if (n == 0) return cudaSuccess;

    // There and back, so that the keys end where they began.
    Pairs home = {keys, values}, spare = {plan->spare.keys, values ? plan->spare.values : NULL};
    for (int shift = 0; shift < 32; shift += 2 * DIGIT_BITS) {
        CUDA_TRY(sort_by_digit(plan, spare, home, n, shift, stream));
        CUDA_TRY(sort_by_digit(plan, home, spare, n, shift + DIGIT_BITS, stream));
    }
    return cudaSuccess;
}
