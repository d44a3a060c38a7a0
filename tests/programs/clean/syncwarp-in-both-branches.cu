// expect: clean
// Lanes may meet at different __syncwarp() calls, and order passes from one group on to another.
#include "../program.cuh"

__global__ void relay(int *out) {
    __shared__ int box[33];
    int lane = threadIdx.x;
    if (lane % 2) {
        box[lane] = lane;
        __syncwarp();
    } else {
        box[lane] = -lane;
        __syncwarp();
    }
    out[lane] = box[lane ^ 1];
    if (lane == 0) box[32] = 7;
    if (lane < 2) __syncwarp(0x3);
    if (lane == 1 || lane == 2) __syncwarp(0x6);
    if (lane == 2) out[32] = box[32];
}

int main() {
    DeviceArray<int> out(33);
    relay<<<1, 32>>>(out);
    report(out.holds([](int i) { return i == 32 ? 7 : i % 2 ? 1 - i : i + 1; }));
}
