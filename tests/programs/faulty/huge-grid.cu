// expect: too-large
// A legal grid that no CPU could finish.
#include "../program.cuh"

__global__ void mark(int *seen) {
    if (blockIdx.x + blockIdx.y + threadIdx.x == 0) *seen = 1;
}

int main() {
    DeviceArray<int> seen(1, always(0));
#ifdef FIXED
    mark<<<dim3(20, 6), 1024>>>(seen);
#else
    mark<<<dim3(2000000000, 60000), 1024>>>(seen);  // FAULT
#endif
    report(seen.holds(always(1)));
}
