// expect: clean
// cub::DeviceScan over many tiles, then cub::DeviceReduce.
#include "../program.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

enum { N = 50001 };

int main() {
    DeviceArray<long long> in(N, always(2)), out(N), total(1);
    long long *from = in, *to = out, *sum = total;
    size_t scan_bytes = 0, reduce_bytes = 0;
    cub::DeviceScan::ExclusiveSum(nullptr, scan_bytes, from, to, int(N));
    cub::DeviceReduce::Sum(nullptr, reduce_bytes, from, sum, int(N));
    DeviceArray<char> scratch(int(max(scan_bytes, reduce_bytes)));
    cub::DeviceScan::ExclusiveSum(scratch, scan_bytes, from, to, int(N));
    cub::DeviceReduce::Sum(scratch, reduce_bytes, from, sum, int(N));
    report(out.holds([](int i) { return 2 * i; }) && total.holds(always(2 * N)));
}
