// expect: global-uninitialized
// Math functions branch on their arguments. A thread may pass anything, if it drops the result.
#include "../program.cuh"

__global__ void radius(float *out, const float *in, int n) {
    float item = in[threadIdx.x];  // FAULT
    float sine, cosine;
    sincosf(powf(item, 1), &sine, &cosine);
    float result = roundf(hypot(double(sine), double(cosine)));
    if (threadIdx.x < n) out[threadIdx.x] = result;
}

int main() {
    DeviceArray<float> given(20, index_itself), padded(32), out(32, always(0));
    cudaMemcpy(padded, given, 20 * sizeof(float), cudaMemcpyDeviceToDevice);
#ifdef FIXED
    radius<<<1, 32>>>(out, padded, 20);
#else
    radius<<<1, 32>>>(out, padded, 21);
#endif
    report(out.holds([](int i) { return i < 20; }));
}
