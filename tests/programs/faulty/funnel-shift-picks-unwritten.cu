// expect: shared-uninitialized
// Each thread joins its word with the next. The last one must take none of its bits from there.
#include "../program.cuh"

__global__ void realign(int *out, int n, unsigned last_bytes) {
    __shared__ unsigned words[64];
    int t = threadIdx.x;
    words[t] = 0x01010101u * t;
    __syncthreads();
    unsigned next = words[t + 1];  // FAULT
    unsigned shifted = __funnelshift_r(words[t], next, t + 1 < n ? 8 : 0);
    out[t] = __byte_perm(shifted, next, t + 1 < n ? 0x3210 : last_bytes);
}

int main() {
    DeviceArray<int> out(32);
#ifdef FIXED
    realign<<<1, 32>>>(out, 32, 0x0123);
#else
    realign<<<1, 32>>>(out, 32, 0x4567);
#endif
    report(out.holds([](int i) { return 0x01010101 * i + (i < 31 ? 1 << 24 : 0); }));
}
