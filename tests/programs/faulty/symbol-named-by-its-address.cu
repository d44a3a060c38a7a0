// expect: invalid-call
// cudaMemcpyToSymbol takes the variable itself, and is given the address of one item.
#include "../program.cuh"

__constant__ float weights[2];

__global__ void blend(float *out) { *out = weights[0] + weights[1]; }

int main() {
    const float second = 6;
#ifdef FIXED
    cudaMemcpyToSymbol(weights, &second, sizeof second, sizeof(float));
#else
    cudaMemcpyToSymbol(weights[1], &second, sizeof second);  // FAULT
#endif
    DeviceArray<float> out(1);
    blend<<<1, 1>>>(out);
    report(out.holds(always(6)));
}
