// Kernels that call stage 4's two functions.
namespace scanlab_tests {
__device__ int met_skeleton;
}
#define BLOCK_SCAN_NOT_STARTED(value) (atomicExch(&scanlab_tests::met_skeleton, 1), (value))

#include "block_scan.cuh"
#include "test_operators.cuh"

#include <string.h>

namespace scanlab_tests {

// A warp that has no items left does not call.
template <class T, class Op>
__global__ void __launch_bounds__(1024) call_warp_scan(T *out, const T *in, size_t n, Op op) {
    for (size_t i = threadIdx.x; i - i % 32 < n; i += blockDim.x) {
        const T result = warp_scan_inclusive(i < n ? in[i] : op.identity(), op);
        if (i < n) out[i] = result;
    }
}

// No barrier stands between one call and the next. A total that is never set keeps its poison.
template <class T, class Op>
__global__ void __launch_bounds__(1024)
    call_block_scan(T *out, T *totals, const T *in, size_t n, Op op, T poison) {
    for (size_t i = threadIdx.x; i - threadIdx.x < n; i += blockDim.x) {
        T total = poison;
        const T result = block_scan_exclusive(i < n ? in[i] : op.identity(), op, &total);
        if (i < n) out[i] = result, totals[i] = total;
    }
}

}  // namespace scanlab_tests

cudaError_t adapter_scan_blocks(Variant variant, void *out, void *totals, const void *in, size_t n,
                                unsigned threads) {
    return scanlab_tests::with_test_operator(variant.type, [&](auto op) {
        using T = typename decltype(op)::Item;
        T poison;
        memset(&poison, 0xa5, sizeof poison);
        if (variant.call == CALL_WARP)
            scanlab_tests::call_warp_scan<<<1, threads>>>((T *)out, (const T *)in, n, op);
        else
            scanlab_tests::call_block_scan<<<1, threads>>>((T *)out, (T *)totals, (const T *)in, n,
                                                           op, poison);
        return cudaGetLastError();
    });
}

bool adapter_met_skeleton(void) {
    int met = 0;
    cudaMemcpyFromSymbol(&met, scanlab_tests::met_skeleton, sizeof met);
    return met;
}
