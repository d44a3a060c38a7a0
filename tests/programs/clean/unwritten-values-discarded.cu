// expect: clean
// Unwritten slots are loaded, added and shuffled, but never chosen.
#include "../program.cuh"

__global__ void pair_sums(int *out, int n) {
    __shared__ int slot[64];
    int t = threadIdx.x;
    if (t < n) slot[t] = t;
    __syncthreads();
    int own = slot[t], next = __shfl_down_sync(~0u, own, 1), sum = own + next;
    out[t] = t + 1 < n ? sum : -1;
}

int main() {
    DeviceArray<int> out(32);
    pair_sums<<<1, 32>>>(out, 20);
    report(out.holds([](int i) { return i < 19 ? 2 * i + 1 : -1; }));
}
