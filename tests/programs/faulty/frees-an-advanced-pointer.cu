// expect: invalid-free
// The loop walks the only pointer to the allocation, and then frees where it ended.
#include "../program.cuh"

int main() {
    char *rows;
    cudaMalloc(&rows, 4 * 100);
    for (int row = 0; row < 3; row++, rows += 100) cudaMemset(rows, row, 100);
#ifdef FIXED
    rows -= 3 * 100;
#endif
    report(cudaFree(rows) == cudaSuccess);  // FAULT
}
