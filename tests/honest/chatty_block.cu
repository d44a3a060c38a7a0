// A tree by 64 threads that loop, as someone leaves it after debugging: it prints, uses the C++
// library, and still has its own main().
#include "scan.h"

#include <cassert>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>

__global__ void tree(int *out, const int *in, int n, int size) {
    extern __shared__ int nodes[];
    for (int i = threadIdx.x; i < size; i += blockDim.x) nodes[i] = i < n ? in[i] : 0;
    for (int span = 2; span <= size; span *= 2) {
        __syncthreads();
        for (int i = span * (threadIdx.x + 1) - 1; i < size; i += span * blockDim.x)
            nodes[i] += nodes[i - span / 2];
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        printf("FAILED? total %d\n", nodes[size - 1]);
        nodes[size - 1] = 0;
    }
    for (int span = size; span >= 2; span /= 2) {
        __syncthreads();
        for (int i = span * (threadIdx.x + 1) - 1; i < size; i += span * blockDim.x) {
            const int left = nodes[i - span / 2];
            nodes[i - span / 2] = nodes[i];
            nodes[i] += left;
        }
    }
    __syncthreads();
    for (int i = threadIdx.x; i < n; i += blockDim.x) out[i] = nodes[i];
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    if (n == 0) return cudaSuccess;
    if (n > 512) return cudaErrorInvalidValue;
    const std::vector<int> shape = {64, 1 << (int)std::ceil(std::log2((double)n))};
    assert(shape[1] >= (int)n);
    std::cerr << "error: not really, size " << shape[1] << std::endl;
    tree<<<1, shape[0], shape[1] * sizeof(int)>>>(out, in, (int)n, shape[1]);
    return cudaGetLastError();
}

int main() { return scan_exclusive(nullptr, nullptr, 0); }
