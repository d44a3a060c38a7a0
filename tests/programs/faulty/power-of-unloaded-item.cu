// expect: global-uninitialized
// powf branches on its argument. Threads may pass it anything, if they then drop the result.
#include "../program.cuh"

__global__ void square(float *out, const float *in, int n) {
    float item = in[threadIdx.x];  // FAULT
    float result = roundf(powf(item, 2) + float(sin(double(item))) / 1000);
    if (threadIdx.x < n) out[threadIdx.x] = result;
}

int main() {
    DeviceArray<float> given(20, index_itself), padded(32), out(32, always(0));
    cudaMemcpy(padded, given, 20 * sizeof(float), cudaMemcpyDeviceToDevice);
#ifdef FIXED
    square<<<1, 32>>>(out, padded, 20);
#else
    square<<<1, 32>>>(out, padded, 21);
#endif
    report(out.holds([](int i) { return i < 20 ? i * i : 0; }));
}
