// expect: clean
// Every thread writes, one fences for all after a barrier, and the whole last block reads.
#include "../program.cuh"

__device__ unsigned tickets;

__global__ void column_sums(int *sums, int *table) {
    __shared__ bool is_last;
    table[thread_in_grid()] = blockIdx.x + threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        is_last = atomicAdd(&tickets, 1) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (!is_last) return;
    int sum = 0;
    for (unsigned b = 0; b < gridDim.x; b++) sum += table[b * blockDim.x + threadIdx.x];
    sums[threadIdx.x] = sum;
    if (threadIdx.x == 0) tickets = 0;
}

int main() {
    DeviceArray<int> sums(96), table(200 * 96);
    for (int round = 0; round < 2; round++) column_sums<<<200, 96>>>(sums, table);
    report(sums.holds([](int i) { return 19900 + 200 * i; }));
}
