// expect: shared-uninitialized
// Shared memory does not start at zero.
#include "../program.cuh"

__global__ void histogram(int *counts, const int *keys) {
    __shared__ int bins[16];
#ifdef FIXED
    if (threadIdx.x < 16) bins[threadIdx.x] = 0;
    __syncthreads();
#endif
    atomicAdd(&bins[keys[threadIdx.x] % 16], 1);  // FAULT
    __syncthreads();
    if (threadIdx.x < 16) counts[threadIdx.x] = bins[threadIdx.x];  // FAULT
}

int main() {
    DeviceArray<int> keys(128, index_itself), counts(16);
    histogram<<<1, 128>>>(counts, keys);
    report(counts.holds(always(8)));
}
