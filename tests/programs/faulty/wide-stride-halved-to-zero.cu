// expect: division-by-zero
// A 64-bit stride is halved once too often, and the remainder decides a branch.
#include "../program.cuh"

__global__ void count_strides(int *out, size_t stride) {
    int count = 0;
    while (stride > 0) {
#ifndef FIXED
        stride /= 2;
#endif
        if (blockIdx.x % stride == 0) count++;  // FAULT
#ifdef FIXED
        stride /= 2;
#endif
    }
    out[threadIdx.x] = count;
}

int main() {
    DeviceArray<int> out(2);
    count_strides<<<1, 2>>>(out, size_t(1) << 33);
    report(out.holds(always(34)));
}
