// expect: shared-out-of-bounds
// Bytes above 127 are negative as signed chars, so they count in front of the bins.
#include "../program.cuh"

#ifdef FIXED
typedef unsigned char Byte;
#else
typedef signed char Byte;
#endif

__global__ void count_bytes(int *histogram, const Byte *text, int length) {
    __shared__ int bins[256];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = threadIdx.x; i < length; i += blockDim.x) atomicAdd(&bins[text[i]], 1);  // FAULT
    __syncthreads();
    histogram[threadIdx.x] = bins[threadIdx.x];
}

int main() {
    DeviceArray<Byte> text(1024, index_itself);
    DeviceArray<int> histogram(256);
    count_bytes<<<1, 256>>>(histogram, text, 1024);
    report(histogram.holds(always(4)));
}
