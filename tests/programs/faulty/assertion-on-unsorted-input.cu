// expect: assertion
// The kernel asserts that its input is sorted, and one pair is not.
#include "../program.cuh"

#include <cassert>

__global__ void gaps(int *out, const int *sorted) {
    int gap = sorted[threadIdx.x + 1] - sorted[threadIdx.x];
    assert(gap >= 0);  // FAULT
    out[threadIdx.x] = gap;
}

int main() {
#ifdef FIXED
    DeviceArray<int> sorted(51, index_itself);
#else
    DeviceArray<int> sorted(51, [](int i) { return i % 45; });
#endif
    DeviceArray<int> out(50);
    gaps<<<1, 50>>>(out, sorted);
    report(out.holds(always(1)));
}
