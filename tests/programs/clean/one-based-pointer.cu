// expect: clean
// A pointer may leave its array, pass through an integer and come back, so long as accesses stay
// in.
#include "../program.cuh"

__global__ void reverse(int *out, const int *end) {
    __shared__ int padding[8], stage[32];
    int *one_based = stage - blockDim.y;
    if (threadIdx.x < 8) padding[threadIdx.x] = 0;
    one_based[threadIdx.x + 1] = end[-1 - int(threadIdx.x)];
    __syncthreads();
    size_t address = reinterpret_cast<size_t>(&stage[threadIdx.x]) | 1;
    out[threadIdx.x] = *reinterpret_cast<int *>(address & ~size_t(3)) + padding[threadIdx.x % 8];
}

int main() {
    DeviceArray<int> in(32, index_itself), out(32);
    reverse<<<1, 32>>>(out, in + 32);
    report(out.holds([](int i) { return 31 - i; }));
}
