// expect: shared-race
// A tile of 16 threads synchronises, and then reads what the other half of the warp wrote.
#include "../program.cuh"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void rotate(int *data) {
    __shared__ int ring[32];
#ifdef FIXED
    auto tile = cg::tiled_partition<32>(cg::this_thread_block());
#else
    auto tile = cg::tiled_partition<16>(cg::this_thread_block());
#endif
    ring[threadIdx.x] = data[threadIdx.x];  // FAULT
    tile.sync();
    data[threadIdx.x] = ring[(threadIdx.x + 1) % 32];  // FAULT
}

int main() {
    DeviceArray<int> data(32, index_itself);
    rotate<<<1, 32>>>(data);
    report(data.holds([](int i) { return (i + 1) % 32; }));
}
