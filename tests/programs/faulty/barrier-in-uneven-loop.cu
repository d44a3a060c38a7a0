// expect: barrier-divergence
// Some threads go round a loop once more than others, and the loop holds a barrier.
#include "../program.cuh"

__global__ void double_all(int *data, int n, int *rounds) {
    __shared__ int done;
    int count = 0;
#ifdef FIXED
    for (int i = threadIdx.x; i - int(threadIdx.x) < n; i += blockDim.x) {
#else
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
#endif
        if (i < n) data[i] *= 2;
        count++;
        __syncthreads();  // FAULT
    }
    if (threadIdx.x == 0) done = count;
    __syncthreads();  // FAULT
    if (threadIdx.x == 1) *rounds = done;
}

int main() {
    DeviceArray<int> data(150, index_itself), rounds(1);
    double_all<<<1, 64>>>(data, 150, rounds);
    report(data.holds([](int i) { return 2 * i; }) && rounds.holds(always(3)));
}
