// expect: shared-race
// __syncwarp() orders one warp only, and here the value crosses to another.
#include "../program.cuh"

__global__ void subtract_first(int *data) {
    __shared__ int first;
    if (threadIdx.x == 0) first = data[0];  // FAULT
#ifdef FIXED
    __syncthreads();
#else
    __syncwarp();
#endif
    data[threadIdx.x] -= first;  // FAULT
}

int main() {
    DeviceArray<int> data(96, [](int i) { return i + 9; });
    subtract_first<<<1, 96>>>(data);
    report(data.holds(index_itself));
}
