// expect: clean
// Lanes of one warp compete for a lock, so the holder must run while its neighbours spin.
#include "../program.cuh"

__global__ void count(int *total) {
    __shared__ int lock, counter;
    if (threadIdx.x == 0) lock = counter = 0;
    __syncthreads();
    while (atomicCAS(&lock, 0, 1) != 0) continue;
    __threadfence_block();
    *(volatile int *)&counter += 1;
    __threadfence_block();
    atomicExch(&lock, 0);
    __syncthreads();
    if (threadIdx.x == 0) total[blockIdx.x] = counter;
}

int main() {
    DeviceArray<int> total(2);
    count<<<2, 80>>>(total);
    report(total.holds(always(80)));
}
