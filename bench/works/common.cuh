// What the lists of work share: random input, and scratch memory for Thrust.
#pragma once

#include "../bench.h"
#include "cuda_check.h"

#include <new>
#include <thrust/execution_policy.h>

constexpr size_t two_to(int power) { return (size_t)1 << power; }

// Fills an array with make(bits), from 64 well-mixed bits for each item.
template <class T, class Make>
__global__ void fill_items(T *items, size_t n, Make make) {
    size_t step = (size_t)gridDim.x * blockDim.x;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step) {
        uint64_t bits = (i + 1) * 0x9e3779b97f4a7c15;
        for (int round = 0; round < 2; round++) bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93;
        items[i] = make(bits ^ bits >> 32);
    }
}

template <class T, class Make>
void fill_random(T *items, size_t n, Make make) {
    fill_items<<<1024, 256>>>(items, n, make);
    CUDA_CHECK(cudaGetLastError());
}

struct AllBits {
    __device__ uint32_t operator()(uint64_t bits) const { return bits; }
};

// Left alone, Thrust would call cudaMalloc and cudaFree in every timed call.
struct ScratchAllocator {
    using value_type = char;
    char *next, *end;

    explicit ScratchAllocator(Arrays arrays)
        : next((char *)arrays.scratch), end(next + arrays.scratch_bytes) {}
    char *allocate(std::ptrdiff_t bytes) {
        if (bytes > end - next) throw std::bad_alloc();
        char *start = next;
        next += (bytes + 255) / 256 * 256;
        return start;
    }
    void deallocate(char *, size_t) {}
};

// Calls use(policy), with a Thrust policy that neither allocates nor waits if it need not.
template <class Use>
cudaError_t with_thrust(Arrays arrays, Use use) {
    ScratchAllocator allocator(arrays);
    use(thrust::cuda::par_nosync(allocator));
    return cudaGetLastError();
}
