// expect: clean
// Threads of different warps and blocks write different bytes of the same words.
#include "../program.cuh"

__global__ void interleave(unsigned char *out) {
    __shared__ unsigned char stage[128];
    stage[threadIdx.x % 32 * 4 + threadIdx.x / 32] = threadIdx.x / 32;
    __syncthreads();
    out[threadIdx.x * gridDim.x + blockIdx.x] = stage[threadIdx.x];
}

int main() {
    DeviceArray<unsigned char> out(3 * 128);
    interleave<<<3, 128>>>(out);
    report(out.holds([](int i) { return i / 3 % 4; }));
}
