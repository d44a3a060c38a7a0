// expect: global-race
// An inclusive scan is made exclusive by a copy onto itself.
#include "../program.cuh"

int main() {
    DeviceArray<int> sums(64, [](int i) { return i + 1; }), spare(64);
#ifdef FIXED
    int *out = spare;
#else
    int *out = sums;
#endif
    cudaMemcpy(out + 1, sums, 63 * sizeof(int), cudaMemcpyDeviceToDevice);  // FAULT
    cudaMemset(out, 0, sizeof(int));
    report(spare.holds(index_itself));
}
