// Stage 3: stage 2 without bank conflicts. Only scan_tiles differs.
#include "cuda_check.h"
#include "scan.h"

enum { TILE = 512, THREADS = TILE / 2, BANKS = 32 };

// The tree's strides are powers of two, so a warp's nodes crowd into a few of the 32 banks. A gap
// after every 32 nodes moves each row of nodes one bank along, which spreads them over all banks.
__host__ __device__ constexpr int padded(int index) { return index + index / BANKS; }

// Each block scans its own tile. `totals`, unless NULL, gets each tile's sum.
__global__ void scan_tiles(int *out, int *totals, const int *in, size_t n) {
    __shared__ int tile[padded(TILE - 1) + 1];
    const int t = threadIdx.x;
    const int first = t, second = t + THREADS;  // neighbouring threads take neighbouring items
    const size_t start = (size_t)blockIdx.x * TILE;

    tile[padded(first)] = start + first < n ? in[start + first] : 0;
    tile[padded(second)] = start + second < n ? in[start + second] : 0;

    for (int stride = 1; stride < TILE; stride *= 2) {
        __syncthreads();  // the level below is complete
        const int right = 2 * stride * (t + 1) - 1, left = right - stride;
        if (right < TILE) tile[padded(right)] += tile[padded(left)];
    }

    if (t == 0) {
        if (totals) totals[blockIdx.x] = tile[padded(TILE - 1)];
        tile[padded(TILE - 1)] = 0;
    }

    for (int stride = TILE / 2; stride > 0; stride /= 2) {
        __syncthreads();  // the level above is complete
        const int right = 2 * stride * (t + 1) - 1, left = right - stride;
        if (right < TILE) {
            const int left_sum = tile[padded(left)];
            tile[padded(left)] = tile[padded(right)];
            tile[padded(right)] += left_sum;
        }
    }

    __syncthreads();  // other threads wrote the slots that this one stores
    if (start + first < n) out[start + first] = tile[padded(first)];
    if (start + second < n) out[start + second] = tile[padded(second)];
}

// One block a tile, one thread an item. offsets[b] is the sum of all tiles before tile b.
__global__ void add_offsets(int *out, const int *offsets, size_t n) {
    const size_t i = (size_t)blockIdx.x * TILE + threadIdx.x;
    if (i < n) out[i] += offsets[blockIdx.x];
}

// Blocks cannot wait for each other, so each step is a launch of its own.
static cudaError_t scan_many_tiles(int *out, const int *in, size_t n, int *totals, size_t tiles) {
    int *offsets = totals + tiles;
    scan_tiles<<<tiles, THREADS>>>(out, totals, in, n);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(scan_exclusive(offsets, totals, tiles));  // the same problem, 512 times smaller
    add_offsets<<<tiles, TILE>>>(out, offsets, n);
    return cudaGetLastError();
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    if (n == 0) return cudaSuccess;
    const size_t tiles = (n + TILE - 1) / TILE;
    if (tiles == 1) {
        scan_tiles<<<1, THREADS>>>(out, NULL, in, n);
        return cudaGetLastError();
    }

    // The steps have a function of their own, so that no early return skips the cudaFree.
    int *scratch;
    CUDA_TRY(cudaMalloc(&scratch, 2 * tiles * sizeof(int)));
    const cudaError_t scanned = scan_many_tiles(out, in, n, scratch, tiles);
    const cudaError_t freed = cudaFree(scratch);
    return scanned != cudaSuccess ? scanned : freed;
}
