// expect: bank-conflict
// A column of a 32 by 32 tile lies in one bank.
#include "../program.cuh"

__global__ void transpose(float *out, const float *in) {
#ifdef FIXED
    __shared__ float tile[32][33];
#else
    __shared__ float tile[32][32];
#endif
    int x = threadIdx.x;
    for (int y = threadIdx.y; y < 32; y += blockDim.y) tile[y][x] = in[y * 32 + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += blockDim.y) out[y * 32 + x] = tile[x][y];  // FAULT
}

int main() {
    DeviceArray<float> in(1024, index_itself), out(1024);
    transpose<<<1, dim3(32, 8)>>>(out, in);
    report(out.holds([](int i) { return i % 32 * 32 + i / 32; }));
}
