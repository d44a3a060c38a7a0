// expect: leak
// Each round allocates scratch memory, and only the last is freed.
#include "../program.cuh"

int main() {
    int *scratch = nullptr;
    for (int round = 0; round < 3; round++) {
#ifdef FIXED
        cudaFree(scratch);
#endif
        cudaMalloc(&scratch, 1024);  // FAULT
        cudaMemset(scratch, round, 1024);
    }
    report(cudaFree(scratch) == cudaSuccess);
}
