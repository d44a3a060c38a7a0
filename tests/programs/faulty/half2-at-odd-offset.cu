// expect: misaligned
// A row of halves with an odd length leaves the next row unfit for half2.
#include "../program.cuh"

#include <cuda_fp16.h>

#ifdef FIXED
enum { STRIDE = 10 };
#else
enum { STRIDE = 9 };
#endif

__global__ void sum_rows(float *sums, const __half *rows) {
    const __half2 *pairs = reinterpret_cast<const __half2 *>(rows + threadIdx.x * STRIDE);
    __half2 sum = __float2half2_rn(0);
    for (int k = 0; k < 4; k++) sum = __hadd2(sum, pairs[k]);  // FAULT
    sums[threadIdx.x] = __low2float(sum) + __high2float(sum);
}

int main() {
    DeviceArray<__half> rows(4 * STRIDE, [](int) { return __float2half(1.5f); });
    DeviceArray<float> sums(4);
    sum_rows<<<1, 4>>>(sums, rows);
    report(sums.holds(always(12)));
}
