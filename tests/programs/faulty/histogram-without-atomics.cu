// expect: global-race
// Threads of many blocks increment the same bins.
#include "../program.cuh"

__global__ void tally(int *bins, const int *keys) {
    int key = keys[thread_in_grid()];
#ifdef FIXED
    atomicAdd(&bins[key], 1);
#else
    bins[key]++;  // FAULT
#endif
}

int main() {
    DeviceArray<int> keys(4096, [](int i) { return i % 128; }), bins(128, always(0));
    tally<<<32, 128>>>(bins, keys);
    report(bins.holds(always(32)));
}
