// expect: global-out-of-bounds
// The loop over a __constant__ filter uses <=.
#include "../program.cuh"

__constant__ int taps[3];

__global__ void convolve(int *out, const int *in, int tap_count) {
    int sum = 0;
#ifdef FIXED
    for (int k = 0; k < tap_count; k++)
#else
    for (int k = 0; k <= tap_count; k++)
#endif
        sum += taps[k] * in[threadIdx.x + k];  // FAULT
    out[threadIdx.x] = sum;
}

int main() {
    const int filter[] = {1, -2, 3};
    cudaMemcpyToSymbol(taps, filter, sizeof filter);
    DeviceArray<int> in(64, index_itself), out(40);
    convolve<<<1, 40>>>(out, in, 3);
    report(out.holds([](int i) { return 2 * i + 4; }));
}
