// expect: clean
// malloc() in a kernel honours the limit that the host sets, and a reset restores variables.
#include "../program.cuh"

__device__ int granted = 100;

__global__ void take() {
    void *pieces[4];
    for (void *&piece : pieces) granted += (piece = malloc(12 << 20)) != nullptr;
    for (void *piece : pieces) free(piece);
}

int main() {
    int before, after;
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20);
    take<<<1, 1>>>();
    cudaMemcpyFromSymbol(&before, granted, sizeof before);
    cudaDeviceReset();
    cudaMemcpyFromSymbol(&after, granted, sizeof after);
    report(before == 102 && after == 100);
}
