// expect: global-uninitialized
// The unwritten value reaches memory only through an atomic.
#include "../program.cuh"

__global__ void add(int *sum, const int *items) {
    atomicAdd(sum, items[threadIdx.x]);  // FAULT
}

int main() {
    DeviceArray<int> items(32), sum(1, always(0));
#ifdef FIXED
    cudaMemset(items, 0, 32 * sizeof(int));
#else
    cudaMemset(items, 0, 32);
#endif
    add<<<1, 32>>>(sum, items);
    report(sum.holds(always(0)));
}
