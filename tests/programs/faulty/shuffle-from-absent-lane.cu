// expect: warp-mask
// Twenty lanes reduce under their own mask, and add what they read from the twelve outside it.
#include "../program.cuh"

__global__ void sum(int *total, const int *in, int n) {
    int lane = threadIdx.x;
    unsigned members = __ballot_sync(~0u, lane < n);
    if (lane >= n) return;
    int value = in[lane];
    for (int offset = 16; offset > 0; offset /= 2) {
        int other = __shfl_down_sync(members, value, offset);  // FAULT
#ifdef FIXED
        if (lane + offset >= n) other = 0;
#endif
        value += other;
    }
    if (lane == 0) *total = value;
}

int main() {
    DeviceArray<int> in(20, index_itself), total(1);
    sum<<<1, 32>>>(total, in, 20);
    report(total.holds(always(190)));
}
