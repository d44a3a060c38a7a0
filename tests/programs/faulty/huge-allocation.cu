// expect: out-of-memory
// A negative count becomes an enormous size.
#include "../program.cuh"

int main() {
#ifdef FIXED
    volatile int count = 1000;
#else
    volatile int count = -1000;
#endif
    float *samples = nullptr;
    report(cudaMalloc(&samples, count * sizeof(float)) == cudaSuccess);  // FAULT
    cudaFree(samples);
}
