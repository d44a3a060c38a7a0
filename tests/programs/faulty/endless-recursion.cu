// expect: stack-overflow
// Counting down by two steps over the base case when the start is odd.
#include "../program.cuh"

__device__ int halve(int n) {  // FAULT
#ifdef FIXED
    if (n < 2) return 0;
#else
    if (n == 0) return 0;
#endif
    return 1 + halve(n - 2);  // FAULT
}

__global__ void halves(int *out) { out[threadIdx.x] = halve(threadIdx.x); }

int main() {
    DeviceArray<int> out(12);
    halves<<<1, 12>>>(out);
    report(out.holds([](int i) { return i / 2; }));
}
