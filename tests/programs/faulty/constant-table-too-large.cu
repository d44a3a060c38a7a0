// expect: launch-config
#include "../program.cuh"

#ifdef FIXED
__constant__ int table[16384];
#else
__constant__ int table[16385];
#endif

__global__ void look_up(int *out) { out[threadIdx.x] = table[threadIdx.x]; }

int main() {
    DeviceArray<int> out(32);
    look_up<<<1, 32>>>(out);  // FAULT
    report(out.holds(always(0)));
}
