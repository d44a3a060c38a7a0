// expect: global-out-of-bounds
// Memory from a kernel's own malloc has its exact size too.
#include "../program.cuh"

__global__ void last_square(int *out, int n) {
#ifdef FIXED
    int *squares = (int *)malloc((n + 1) * sizeof(int));
#else
    int *squares = (int *)malloc(n * sizeof(int));
#endif
    for (int i = 0; i <= n; i++) squares[i] = i * i;  // FAULT
    out[threadIdx.x] = squares[n - 1];
    free(squares);
}

int main() {
    DeviceArray<int> out(4);
    last_square<<<1, 4>>>(out, 5);
    report(out.holds(always(16)));
}
