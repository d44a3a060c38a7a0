// expect: deadlock
// A home-made barrier across the grid ends only if every block fits on the GPU at once.
#include "../program.cuh"

__device__ unsigned arrived;

__global__ void meet(int *met) {
    if (threadIdx.x == 0) {
        atomicAdd(&arrived, 1);
        while (atomicAdd(&arrived, 0) < gridDim.x) continue;  // FAULT
        atomicAdd(met, 1);
    }
    __syncthreads();
}

int main() {
#ifdef FIXED
    const int blocks = 4;
#else
    const int blocks = 30000;
#endif
    DeviceArray<int> met(1, always(0));
    meet<<<blocks, 64>>>(met);
    report(met.holds(always(blocks)));
}
