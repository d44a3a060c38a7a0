// expect: shared-race
// One thread saves the total, but every thread clears it. Equal stores excuse only each other.
#include "../program.cuh"

__global__ void take_total(int *total) {
    __shared__ int root;
    if (threadIdx.x == 0) root = 42;
    __syncthreads();
    if (threadIdx.x == 0) *total = root;  // FAULT
#ifdef FIXED
    __syncthreads();
#endif
    root = 0;  // FAULT
}

int main() {
    DeviceArray<int> total(1, index_itself);
    take_total<<<1, 64>>>(total);
    report(total.holds([](int) { return 42; }));
}
