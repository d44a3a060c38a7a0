// expect: barrier-divergence
// Odd and even threads wait at different barriers.
#include "../program.cuh"

__global__ void swap_pairs(int *data) {
    __shared__ int stage[64];
    int t = threadIdx.x;
    stage[t] = data[t];
#ifdef FIXED
    __syncthreads();
    data[t] = stage[t ^ 1];
#else
    if (t % 2) {
        __syncthreads();  // FAULT
        data[t] = stage[t - 1];
    } else {
        __syncthreads();  // FAULT
        data[t] = stage[t + 1];
    }
#endif
}

int main() {
    DeviceArray<int> data(64, index_itself);
    swap_pairs<<<1, 64>>>(data);
    report(data.holds([](int i) { return i ^ 1; }));
}
