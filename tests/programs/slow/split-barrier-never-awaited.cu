// expect: shared-race
// Arriving at a cuda::barrier promises nothing about the other threads until one waits for it.
#include "../program.cuh"

#include <cuda/barrier>

#pragma nv_diag_suppress static_var_with_dynamic_init

__global__ void rotate(int *data, int rounds) {
    __shared__ int tile[128];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    __syncthreads();
    cuda::memcpy_async(&tile[threadIdx.x], &data[threadIdx.x], sizeof(int), barrier);
    barrier.arrive_and_wait();
    for (int round = 0; round < rounds; round++) {
        int next = tile[(threadIdx.x + 1) % 128];  // FAULT
        [[maybe_unused]] auto token = barrier.arrive();
#ifdef FIXED
        barrier.wait(cuda::std::move(token));
#endif
        tile[threadIdx.x] = next;  // FAULT
        __syncthreads();
    }
    data[threadIdx.x] = tile[threadIdx.x];
}

int main() {
    DeviceArray<int> data(128, index_itself);
    rotate<<<1, 128>>>(data, 5);
    report(data.holds([](int i) { return (i + 5) % 128; }));
}
