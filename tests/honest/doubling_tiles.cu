// Hillis-Steele in place in tiles of 256, with one block looping over the totals. It asks for the
// launches' error only once, after the last.
#include "cuda_check.h"
#include "scan.h"

enum { TILE = 256 };

__device__ int inclusive_sum(int item) {
    __shared__ int sums[TILE];
    const int t = threadIdx.x;
    sums[t] = item;
    for (int reach = 1; reach < TILE; reach *= 2) {
        __syncthreads();
        const int before = t >= reach ? sums[t - reach] : 0;
        __syncthreads();
        sums[t] += before;
    }
    return sums[t];
}

__global__ void scan_tiles(int *out, int *totals, const int *in, size_t n) {
    const size_t i = (size_t)blockIdx.x * TILE + threadIdx.x;
    const int item = i < n ? in[i] : 0, sum = inclusive_sum(item);
    if (i < n) out[i] = sum - item;
    if (threadIdx.x == TILE - 1) totals[blockIdx.x] = sum;
}

__global__ void scan_totals(int *totals, size_t count) {
    __shared__ int carried;
    int carry = 0;
    for (size_t i = threadIdx.x; i - threadIdx.x < count; i += TILE) {
        const int total = i < count ? totals[i] : 0, sum = inclusive_sum(total);
        if (i < count) totals[i] = carry + sum - total;
        if (threadIdx.x == TILE - 1) carried = carry + sum;
        __syncthreads();
        carry = carried;
    }
}

__global__ void add_offsets(int *out, const int *offsets, size_t n) {
    const size_t i = (size_t)blockIdx.x * TILE + threadIdx.x;
    if (i < n) out[i] += offsets[blockIdx.x];
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    if (n == 0) return cudaSuccess;
    const size_t tiles = (n + TILE - 1) / TILE;
    int *totals;
    CUDA_TRY(cudaMalloc(&totals, tiles * sizeof(int)));
    scan_tiles<<<tiles, TILE>>>(out, totals, in, n);
    scan_totals<<<1, TILE>>>(totals, tiles);
    add_offsets<<<tiles, TILE>>>(out, totals, n);
    const cudaError_t error = cudaGetLastError();
    cudaFree(totals);
    return error;
}
