// expect: clean
// Whichever lanes arrive together elect a leader, which reserves room for all of them.
#include "../program.cuh"

__device__ int reserve(int *size) {
    unsigned together = __activemask(), lane = threadIdx.x % 32;
    int leader = __ffs(together) - 1, start = 0;
    if (lane == leader) start = atomicAdd(size, __popc(together));
    return __shfl_sync(together, start, leader) + __popc(together & ((1u << lane) - 1));
}

__global__ void keep_multiples(int *kept, int *size) {
    if (thread_in_grid() % 3 == 0) kept[reserve(size)] = 3;
}

int main() {
    DeviceArray<int> kept(100), size(1, always(0));
    keep_multiples<<<3, 100>>>(kept, size);
    report(kept.holds(always(3)) && size.holds(always(100)));
}
