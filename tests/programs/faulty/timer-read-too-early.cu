// expect: missing-wait
#include "../program.cuh"

__global__ void work() {}

int main() {
    cudaEvent_t start, stop;
    float ms;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    work<<<1, 1>>>();
    cudaEventRecord(stop);
#ifdef FIXED
    cudaEventSynchronize(stop);
#endif
    report(cudaEventElapsedTime(&ms, start, stop) == cudaSuccess);  // FAULT
}
