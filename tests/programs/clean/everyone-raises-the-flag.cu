// expect: clean
// Many threads store the same value to one flag, as a breadth-first search does.
#include "../program.cuh"

__global__ void any_negative(int *found, const int *in) {
    __shared__ bool in_block;
    if (threadIdx.x == 0) in_block = false;
    __syncthreads();
    if (in[thread_in_grid()] < 0) in_block = true;
    __syncthreads();
    if (in_block) *found = 1;
}

int main() {
    DeviceArray<int> in(256, [](int i) { return i % 5 - 1; }), found(1, always(0));
    any_negative<<<4, 64>>>(found, in);
    report(found.holds(always(1)));
}
