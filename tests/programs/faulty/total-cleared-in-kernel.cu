// expect: global-race
// Block 0 clears the total that the other blocks may already be adding to.
#include "../program.cuh"

__global__ void sum(int *total, const int *in) {
#ifndef FIXED
    if (thread_in_grid() == 0) *total = 0;  // FAULT
    __syncthreads();
#endif
    atomicAdd(total, in[thread_in_grid()]);  // FAULT
}

int main() {
    DeviceArray<int> in(256, always(3)), total(1, always(0));
    sum<<<4, 64>>>(total, in);
    report(total.holds(always(768)));
}
