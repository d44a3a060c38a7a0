// expect: copy-bounds
// cudaMemcpy2D takes pitches in bytes, so this one is narrower than a row.
#include "../program.cuh"

int main() {
    int grid[4][10] = {}, *rows;
    size_t pitch;
    cudaMallocPitch(&rows, &pitch, sizeof grid[0], 4);
#ifdef FIXED
    size_t host_pitch = sizeof grid[0];
#else
    size_t host_pitch = 10;
#endif
    cudaMemcpy2D(rows, pitch, grid, host_pitch, sizeof grid[0], 4, cudaMemcpyDefault);  // FAULT
    report(cudaGetLastError() == cudaSuccess);
    cudaFree(rows);
}
