// expect: division-by-zero
// The first group has no members. Its mean passes through shared memory before it is stored.
#include "../program.cuh"

__global__ void means(int *out, const int *counts) {
    __shared__ int mean[4];
    int count = counts[threadIdx.x], sum = 5 * count;
#ifdef FIXED
    mean[threadIdx.x] = count ? sum / count : 0;
#else
    mean[threadIdx.x] = sum / count;  // FAULT
#endif
    __syncthreads();
    out[threadIdx.x] = mean[3 - threadIdx.x];
}

int main() {
    DeviceArray<int> counts(4, index_itself), out(4);
    means<<<1, 4>>>(out, counts);
    report(out.holds([](int i) { return i < 3 ? 5 : 0; }));
}
