// One warp and no shared memory: it shuffles its way through the input, 32 items at a time.
#include "scan.h"

__global__ void one_warp(int *out, const int *in, int n) {
    const int lane = threadIdx.x;
    int carry = 0;
    for (int start = 0; start < n; start += 32) {
        const int item = start + lane < n ? in[start + lane] : 0;
        int sum = item;
        for (int reach = 1; reach < 32; reach *= 2) {
            const int before = __shfl_up_sync(~0u, sum, reach);
            if (lane >= reach) sum += before;
        }
        if (start + lane < n) out[start + lane] = carry + sum - item;
        carry += __shfl_sync(~0u, sum, 31);
    }
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    if (n > 512) return cudaErrorInvalidValue;
    one_warp<<<1, 32>>>(out, in, (int)n);
    return cudaGetLastError();
}
