// expect: global-race
// The last block to finish adds the partial sums, but they were fenced for one block only.
#include "../program.cuh"

__device__ unsigned finished;

__global__ void sum_of_squares(int *total, int *partial) {
    partial[blockIdx.x] = blockIdx.x * blockIdx.x;  // FAULT
#ifdef FIXED
    __threadfence();
#else
    __threadfence_block();
#endif
    if (atomicAdd(&finished, 1) != gridDim.x - 1) return;
    __threadfence();
    int sum = 0;
    for (unsigned b = 0; b < gridDim.x; b++) sum += partial[b];  // FAULT
    *total = sum;
}

int main() {
    DeviceArray<int> total(1), partial(10, always(0));
    sum_of_squares<<<10, 1>>>(total, partial);
    report(total.holds(always(285)));
}
