// expect: use-after-free
// The scratch memory is freed, in stream order, before the kernel that reads it.
#include "../program.cuh"

__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }  // FAULT

int main() {
    DeviceArray<int> out(16);
    int *scratch;
    cudaMallocAsync(&scratch, 64, nullptr);
    cudaMemsetAsync(scratch, 0xff, 64);
#ifndef FIXED
    cudaFreeAsync(scratch, nullptr);
#endif
    copy<<<1, 16>>>(out, scratch);
#ifdef FIXED
    cudaFreeAsync(scratch, nullptr);
#endif
    report(out.holds(always(-1)));
}
