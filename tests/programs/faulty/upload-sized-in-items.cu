// expect: global-uninitialized
// The copy's size lacks sizeof, so three quarters of the input never arrive.
#include "../program.cuh"

__global__ void negate(int *out, const int *in) { out[threadIdx.x] = -in[threadIdx.x]; }  // FAULT

int main() {
    int host[80];
    for (int i = 0; i < 80; i++) host[i] = i;
    DeviceArray<int> in(80), out(80);
#ifdef FIXED
    cudaMemcpy(in, host, 80 * sizeof(int), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(in, host, 80, cudaMemcpyHostToDevice);
#endif
    negate<<<1, 80>>>(out, in);
    report(out.holds([](int i) { return -i; }));
}
