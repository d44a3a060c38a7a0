// expect: broken-setup
// A right program, which CMakeLists.txt builds as machine code alone. Its twin is built with PTX.
#include "../program.cuh"

__global__ void set(int *out) { *out = 1; }  // FAULT

int main() {
    DeviceArray<int> out(1, always(0));
    set<<<1, 1>>>(out);
    report(out.holds(always(1)));
}
