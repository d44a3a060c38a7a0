// expect: warp-mask
// Half the warp shuffles with a full mask while the other half waits at a barrier.
#include "../program.cuh"

__global__ void spread(int *data) {
    int value = data[threadIdx.x];
#ifdef FIXED
    if (threadIdx.x < 16) value = __shfl_sync(0xffff, value, 3);
#else
    if (threadIdx.x < 16) value = __shfl_sync(~0u, value, 3);  // FAULT
#endif
    __syncthreads();
    data[threadIdx.x] = value;
}

int main() {
    DeviceArray<int> data(32, index_itself);
    spread<<<1, 32>>>(data);
    report(data.holds([](int i) { return i < 16 ? 3 : i; }));
}
