// No guards: the input is copied to zeroed scratch of whole tiles, scanned there, and copied out.
// Small Blelloch tiles, with one block looping over their totals, make this the deepest honest
// style and the one with most traffic.
#include "cuda_check.h"
#include "scan.h"

enum { TILE = 256, THREADS = TILE / 2 };

// Scans TILE items in place, starting from `first`, and returns their sum to thread 0.
__device__ int scan_tile(int *items, int first) {
    __shared__ int tree[TILE];
    const int t = threadIdx.x;
    tree[t] = items[t];
    tree[t + THREADS] = items[t + THREADS];
    int span = 2, total = 0;
    for (int busy = THREADS; busy > 0; busy /= 2, span *= 2) {
        __syncthreads();
        if (t < busy) tree[span * t + span - 1] += tree[span * t + span / 2 - 1];
    }
    if (t == 0) {
        total = tree[TILE - 1];
        tree[TILE - 1] = first;
    }
    for (int busy = 1; busy <= THREADS; busy *= 2) {
        span /= 2;
        __syncthreads();
        if (t >= busy) continue;
        const int left = tree[span * t + span / 2 - 1];
        tree[span * t + span / 2 - 1] = tree[span * t + span - 1];
        tree[span * t + span - 1] += left;
    }
    __syncthreads();
    items[t] = tree[t];
    items[t + THREADS] = tree[t + THREADS];
    return total;
}

__global__ void scan_tiles(int *items, int *totals) {
    const int total = scan_tile(items + (size_t)blockIdx.x * TILE, 0);
    if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

__global__ void scan_totals(int *totals, size_t count) {
    int carry = 0;
    for (size_t start = 0; start < count; start += TILE) carry += scan_tile(totals + start, carry);
}

__global__ void add_offsets(int *items, const int *offsets) {
    items[(size_t)blockIdx.x * TILE + threadIdx.x] += offsets[blockIdx.x];
}

static size_t whole_tiles(size_t n) { return (n + TILE - 1) / TILE * TILE; }

static cudaError_t scan_in(int *scratch, int *out, const int *in, size_t n) {
    const size_t tiles = whole_tiles(n) / TILE;
    int *totals = scratch + whole_tiles(n);
    CUDA_TRY(cudaMemset(scratch, 0, (whole_tiles(n) + whole_tiles(tiles)) * sizeof(int)));
    CUDA_TRY(cudaMemcpy(scratch, in, n * sizeof(int), cudaMemcpyDeviceToDevice));
    scan_tiles<<<tiles, THREADS>>>(scratch, totals);
    scan_totals<<<1, THREADS>>>(totals, tiles);
    add_offsets<<<tiles, TILE>>>(scratch, totals);
    CUDA_TRY(cudaGetLastError());
    return cudaMemcpy(out, scratch, n * sizeof(int), cudaMemcpyDeviceToDevice);
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    if (n == 0) return cudaSuccess;
    int *scratch;
    CUDA_TRY(cudaMalloc(&scratch, (whole_tiles(n) + whole_tiles(n / TILE + 1)) * sizeof(int)));
    const cudaError_t error = scan_in(scratch, out, in, n);
    cudaFree(scratch);
    return error;
}
