// expect: clean
// The wait is longer than 32 bits of cycles.
#include "../program.cuh"

__global__ void nap(int *woke) {
    for (long long start = clock64(); clock64() - start < 4400000000;) continue;
    *woke = 1;
}

int main() {
    DeviceArray<int> woke(1);
    nap<<<1, 1>>>(woke);
    report(woke.holds(always(1)));
}
