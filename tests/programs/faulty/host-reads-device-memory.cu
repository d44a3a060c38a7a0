// expect: device-pointer
// The host reads the result through the device pointer.
#include "../program.cuh"

__global__ void answer(int *out) { *out = 42; }

int main() {
    int *out, seen;
#ifdef FIXED
    cudaMallocManaged(&out, sizeof *out);
#else
    cudaMalloc(&out, sizeof *out);
#endif
    answer<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    seen = *out;  // FAULT
    report(seen == 42);
    cudaFree(out);
}
