// expect: clean
// One thread loops a million times while the rest of its block waits: slow, but no timeout.
#include "../program.cuh"

__global__ void spin(unsigned *out, int rounds) {
    __shared__ unsigned sum;
    if (threadIdx.x == 0) {
        unsigned local = 0;
        for (int i = 0; i < rounds; i++) local += i % 4;
        sum = local;
    }
    __syncthreads();
    out[threadIdx.x] = sum;
}

int main() {
    DeviceArray<unsigned> out(64);
    spin<<<1, 64>>>(out, 1000000);
    report(out.holds(always(1500000)));
}
