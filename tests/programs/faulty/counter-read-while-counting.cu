// expect: shared-race
// The additions are atomic, but the plain read of the total does not wait for them.
#include "../program.cuh"

__global__ void count_odd(int *count, const int *in) {
    __shared__ int odd;
    if (threadIdx.x == 0) odd = 0;
    __syncthreads();
    if (in[threadIdx.x] % 2) atomicAdd(&odd, 1);  // FAULT
#ifdef FIXED
    __syncthreads();
#endif
    if (threadIdx.x == blockDim.x - 1) *count = odd;  // FAULT
}

int main() {
    DeviceArray<int> in(128, index_itself), count(1);
    count_odd<<<1, 128>>>(count, in);
    report(count.holds(always(64)));
}
