// expect: timeout
// The stride starts at zero, so doubling never moves it.
#include "../program.cuh"

__global__ void levels(int *out, int first, int n) {
    int count = 0;
    for (int stride = first; stride < n; stride *= 2) count++;  // FAULT
    out[thread_in_grid()] = count;
}

int main() {
    DeviceArray<int> out(64 * 256);
#ifdef FIXED
    levels<<<64, 256>>>(out, 1, 256);
#else
    levels<<<64, 256>>>(out, 0, 256);
#endif
    report(out.holds(always(8)));
}
