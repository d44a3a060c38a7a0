// expect: shared-race
// The last warp of a reduction relies on volatile and lockstep, which GPUs since Volta do not give.
#include "../program.cuh"

__device__ void reduce_last_warp(volatile int *partial, int t) {
    for (int stride = 32; stride > 0; stride /= 2) {
#ifdef FIXED
        int sum = partial[t] + partial[t + stride];
        __syncwarp();
        partial[t] = sum;
        __syncwarp();
#else
        partial[t] += partial[t + stride];  // FAULT
#endif
    }
}

__global__ void reduce(int *total, const int *in) {
    __shared__ int partial[64];
    partial[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 32) reduce_last_warp(partial, threadIdx.x);
    if (threadIdx.x == 0) *total = partial[0];
}

int main() {
    DeviceArray<int> in(64, index_itself), total(1);
    reduce<<<1, 64>>>(total, in);
    report(total.holds(always(63 * 32)));
}
