// expect: shared-race
// cub::BlockScan's storage is used for a second scan with no barrier in between.
#include "../program.cuh"

#include <cub/block/block_scan.cuh>

__global__ void scan_twice(int *data) {
    using Scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;
    int value = data[threadIdx.x];
    Scan(storage).InclusiveSum(value, value);  // FAULT
#ifdef FIXED
    __syncthreads();
#endif
    Scan(storage).InclusiveSum(value, value);  // FAULT
    data[threadIdx.x] = value;
}

int main() {
    DeviceArray<int> data(128, always(1));
    scan_twice<<<1, 128>>>(data);
    report(data.holds([](int i) { return (i + 1) * (i + 2) / 2; }));
}
