// expect: copy-bounds
// The size is worked out for doubles, and the array holds floats.
#include "../program.cuh"

int main() {
    DeviceArray<float> field(100, always(1));
#ifdef FIXED
    cudaMemset(field, 0, 100 * sizeof(float));
#else
    cudaMemset(field, 0, 100 * sizeof(double));  // FAULT
#endif
    report(field.holds(always(0)));
}
