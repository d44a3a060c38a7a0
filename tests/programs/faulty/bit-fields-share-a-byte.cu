// expect: shared-race
// Two threads set different bit-fields, which are one memory location.
#include "../program.cuh"

struct Flags {
#ifdef FIXED
    unsigned char low, high;
#else
    unsigned char low : 4, high : 4;
#endif
};

__global__ void set_flags(int *out) {
    __shared__ Flags flags;
    if (threadIdx.x == 0) flags = Flags{};
    __syncthreads();
    if (threadIdx.x == 3) flags.low = 5;    // FAULT
    if (threadIdx.x == 40) flags.high = 2;  // FAULT
    __syncthreads();
    out[threadIdx.x] = flags.low + flags.high;
}

int main() {
    DeviceArray<int> out(64);
    set_flags<<<1, 64>>>(out);
    report(out.holds(always(7)));
}
