// expect: warp-mask
// The mask was made for the positive lanes, yet every lane votes with it.
#include "../program.cuh"

__global__ void count_large(int *count, const int *in) {
    int value = in[threadIdx.x];
    unsigned positive = __ballot_sync(~0u, value > 0);
#ifdef FIXED
    if (value <= 0) return;
#endif
    unsigned large = __ballot_sync(positive, value > 9);  // FAULT
    if (threadIdx.x == 31) *count = __popc(large);
}

int main() {
    DeviceArray<int> in(32, [](int i) { return i - 10; }), count(1);
    count_large<<<1, 32>>>(count, in);
    report(count.holds(always(12)));
}
