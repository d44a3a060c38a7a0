// expect: missing-wait
#include <cstdio>

__global__ void greet() { printf("result: ok\n"); }

int main() {
    greet<<<1, 1>>>();  // FAULT
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
}
