// Shuffles, with eight items a thread in registers. It sums the tiles first and scans them last,
// so it writes the output once. Its scratch comes from the stream-ordered allocator.
#include "cuda_check.h"
#include "scan.h"

enum { THREADS = 128, ITEMS = 8, TILE = THREADS * ITEMS, WARPS = THREADS / 32 };

__device__ int sum_of_earlier_threads(int own) {
    __shared__ int warp_sums[WARPS];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int sum = own;
    for (int reach = 1; reach < 32; reach *= 2) {
        const int before = __shfl_up_sync(~0u, sum, reach);
        if (lane >= reach) sum += before;
    }
    if (lane == 31) warp_sums[warp] = sum;
    __syncthreads();
    for (int earlier = 0; earlier < warp; earlier++) sum += warp_sums[earlier];
    return sum - own;
}

__global__ void sum_tiles(int *totals, const int *in, size_t n) {
    int sum = 0;
    for (size_t i = (size_t)blockIdx.x * TILE + threadIdx.x, k = 0; k < ITEMS; k++, i += THREADS)
        sum += i < n ? in[i] : 0;
    for (int reach = 16; reach > 0; reach /= 2) sum += __shfl_xor_sync(~0u, sum, reach);
    if (threadIdx.x % 32 == 0) atomicAdd(&totals[blockIdx.x], sum);
}

__global__ void scan_tiles(int *out, const int *offsets, const int *in, size_t n) {
    const size_t first = (size_t)blockIdx.x * TILE + threadIdx.x * ITEMS;
    int items[ITEMS], own = 0;
    for (int k = 0; k < ITEMS; k++) own += items[k] = first + k < n ? in[first + k] : 0;
    int sum = sum_of_earlier_threads(own) + (offsets ? offsets[blockIdx.x] : 0);
    for (int k = 0; k < ITEMS && first + k < n; sum += items[k++]) out[first + k] = sum;
}

static cudaError_t find_offsets(int *offsets, size_t tiles, const int *in, size_t n) {
    CUDA_TRY(cudaMemsetAsync(offsets, 0, tiles * sizeof(int)));
    sum_tiles<<<tiles, THREADS>>>(offsets, in, n);
    CUDA_TRY(cudaGetLastError());
    return scan_exclusive(offsets, offsets, tiles);  // this scan_tiles can work in place
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    const size_t tiles = (n + TILE - 1) / TILE;
    int *offsets = nullptr;
    if (tiles > 1) CUDA_TRY(cudaMallocAsync(&offsets, tiles * sizeof(int), 0));
    cudaError_t error = offsets ? find_offsets(offsets, tiles, in, n) : cudaSuccess;
    if (error == cudaSuccess && n > 0) {
        scan_tiles<<<tiles, THREADS>>>(out, offsets, in, n);
        error = cudaGetLastError();
    }
    if (offsets) cudaFreeAsync(offsets, 0);
    return error;
}
