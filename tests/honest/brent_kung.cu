// Brent-Kung's inclusive tree on tiles of 2048, in dynamic shared memory. The levels of
// totals are a loop, not a recursion.
#include "scan.h"

enum { THREADS = 1024, TILE = 2 * THREADS, MOST_LEVELS = 6 };

__global__ void scan_tiles(int *out, int *totals, const int *in, size_t n) {
    extern __shared__ int sums[];
    const int t = threadIdx.x;
    const size_t start = (size_t)blockIdx.x * TILE;
    for (int i = t; i < TILE; i += THREADS) sums[i] = start + i < n ? in[start + i] : 0;
    for (int reach = 1; reach < TILE; reach *= 2) {
        __syncthreads();
        const int i = (t + 1) * 2 * reach - 1;
        if (i < TILE) sums[i] += sums[i - reach];
    }
    for (int reach = TILE / 4; reach > 0; reach /= 2) {
        __syncthreads();
        const int i = (t + 1) * 2 * reach - 1;
        if (i + reach < TILE) sums[i + reach] += sums[i];
    }
    __syncthreads();
    for (int i = t; i < TILE; i += THREADS) {
        // Item 0 of the next tile is the total, and that of this tile is 0.
        if (i == TILE - 1)
            totals[blockIdx.x] = sums[i];
        else if (start + i + 1 < n)
            out[start + i + 1] = sums[i];
    }
    if (t == 0) out[start] = 0;
}

__global__ void add_offsets(int *out, const int *offsets, size_t n) {
    const size_t step = (size_t)gridDim.x * blockDim.x;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step)
        out[i] += offsets[i / TILE];
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    int *arrays[MOST_LEVELS] = {out};
    size_t counts[MOST_LEVELS] = {n};
    cudaError_t error = cudaSuccess;
    int top = 0;
    while (n > 0 && error == cudaSuccess && (top == 0 || counts[top] > 1)) {
        counts[top + 1] = (counts[top] + TILE - 1) / TILE;
        error = cudaMalloc(&arrays[top + 1], counts[top + 1] * sizeof(int));
        if (error != cudaSuccess) break;
        scan_tiles<<<counts[top + 1], THREADS, TILE * sizeof(int)>>>(
            arrays[top], arrays[top + 1], top == 0 ? in : arrays[top], counts[top]);
        error = cudaGetLastError();
        top++;
    }
    for (int level = top - 2; level >= 0 && error == cudaSuccess; level--) {
        add_offsets<<<128, 256>>>(arrays[level], arrays[level + 1], counts[level]);
        error = cudaGetLastError();
    }
    for (int level = 1; level <= top; level++) cudaFree(arrays[level]);
    return error;
}
