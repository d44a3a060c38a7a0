// A right stage 1, until `fault` names another of these. logs/ holds what compute-sanitizer said
// of each on a real GPU, so lines must stay where they are.
#include "cuda_check.h"
#include "scan.h"

enum Fault {
    NONE,
    GLOBAL_OVERRUN,
    SHARED_OVERRUN,
    MISALIGNED,
    FREED,
    HOST_POINTER,
    LEAK,
    TOO_MANY_THREADS,
    LONG_MEMSET,
    RACE,
    GLOBAL_UNWRITTEN,
    SHARED_UNWRITTEN,
    WRONG_MASK,
    SPLIT_BARRIER,
};
constexpr Fault fault = NONE;

enum { MAX_ITEMS = 512 };

__device__ __noinline__ void wait_here() { __syncthreads(); }

__global__ void scan_block(int *out, const int *in, const int *zero, int n) {
    __shared__ int tile[MAX_ITEMS];
    const int t = threadIdx.x;
    if (fault == SHARED_OVERRUN) tile[t + 16 * n] = 0;
    if (fault != SHARED_UNWRITTEN || t > 0) tile[t] = t > 0 && t <= n ? in[t - 1] : *zero;
    if (fault == WRONG_MASK && t < 17) __syncwarp(0xffff);
    if (fault == SPLIT_BARRIER && t % 32 < 16) wait_here();
    for (int stride = 1; stride < MAX_ITEMS; stride *= 2) {
        __syncthreads();
        const int before = t >= stride ? tile[t - stride] : 0;
        if (fault != RACE) __syncthreads();
        tile[t] += before;
    }
    if (t < n) out[t + (fault == GLOBAL_OVERRUN)] = tile[t];
}

static cudaError_t launch(int *out, const int *in, int *zero, int n) {
    static const int on_host = 0;
    if (fault != GLOBAL_UNWRITTEN) CUDA_TRY(cudaMemset(zero, 0, fault == LONG_MEMSET ? 4096 : 8));
    if (fault == FREED) CUDA_TRY(cudaFree(zero));
    if (fault == MISALIGNED) zero = (int *)((char *)zero + 1);
    const int threads = fault == TOO_MANY_THREADS ? 2048 : MAX_ITEMS;
    scan_block<<<1, threads>>>(out, in, fault == HOST_POINTER ? &on_host : zero, n);
    return cudaGetLastError();
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    if (n > MAX_ITEMS) return cudaErrorInvalidValue;
    if (n == 0) return cudaSuccess;
    int *zero;
    CUDA_TRY(cudaMalloc(&zero, 8));
    const cudaError_t launched = launch(out, in, zero, (int)n);
    const cudaError_t freed = fault == LEAK || fault == FREED ? cudaSuccess : cudaFree(zero);
    return launched != cudaSuccess ? launched : freed;
}
