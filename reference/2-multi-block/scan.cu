// Stage 2: any number of items. Scan each tile, scan the tiles' totals, add them back.
#include "cuda_check.h"
#include "scan.h"

enum { TILE = 512, THREADS = TILE / 2 };

// Each block scans its own tile with stage 1's tree. `totals`, unless NULL, gets each tile's sum.
__global__ void scan_tiles(int *out, int *totals, const int *in, size_t n) {
    __shared__ int tile[TILE];
    const int t = threadIdx.x;
    const int first = 2 * t, second = 2 * t + 1;
    const size_t start = (size_t)blockIdx.x * TILE;

    tile[first] = start + first < n ? in[start + first] : 0;
    tile[second] = start + second < n ? in[start + second] : 0;

    for (int stride = 1; stride < TILE; stride *= 2) {
        __syncthreads();  // the level below is complete
        const int right = 2 * stride * (t + 1) - 1, left = right - stride;
        if (right < TILE) tile[right] += tile[left];
    }

    // The root holds the tile's sum, but only until it is cleared.
    if (t == 0) {
        if (totals) totals[blockIdx.x] = tile[TILE - 1];
        tile[TILE - 1] = 0;
    }

    for (int stride = TILE / 2; stride > 0; stride /= 2) {
        __syncthreads();  // the level above is complete
        const int right = 2 * stride * (t + 1) - 1, left = right - stride;
        if (right < TILE) {
            const int left_sum = tile[left];
            tile[left] = tile[right];
            tile[right] += left_sum;
        }
    }

    if (start + first < n) out[start + first] = tile[first];
    if (start + second < n) out[start + second] = tile[second];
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
