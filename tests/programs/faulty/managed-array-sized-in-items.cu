// expect: global-out-of-bounds
// Only the host goes past the end, and it stays inside the page.
#include "../program.cuh"

int main() {
    int *items, n = 100;
#ifdef FIXED
    cudaMallocManaged(&items, n * sizeof(int));
#else
    cudaMallocManaged(&items, n);  // FAULT
#endif
    for (int i = 0; i < n; i++) items[i] = 0;
    report(items[n - 1] == 0);
    cudaFree(items);
}
