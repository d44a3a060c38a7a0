// The rows, and then a thread for each column.
#include "../6-plans/plan.cuh"
#include "scan_rows.h"

constexpr int COLUMN_THREADS = 64;

template <class T, class Op>
__global__ void sum_columns(T *table, ScanShape shape, Op op) {
    size_t x = (size_t)blockIdx.x * COLUMN_THREADS + threadIdx.x;
    if (x >= shape.width) return;
    T sum = op.identity();
    for (size_t y = 0; y < shape.rows; y++) {
        sum = op(sum, table[y * shape.pitch + x]);
        table[y * shape.pitch + x] = sum;
    }
}

cudaError_t summed_area_table(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                              cudaStream_t stream) {
    if (!plan || plan->config.op != SCAN_ADD || !plan->mode.inclusive || plan->mode.backward)
        return cudaErrorInvalidValue;
    CUDA_TRY(scan_rows(plan, out, in, shape, stream));
    if (shape.width == 0 || shape.rows == 0) return cudaSuccess;

    size_t blocks = (shape.width + COLUMN_THREADS - 1) / COLUMN_THREADS;
    return with_operator(plan->config, [&](auto op) {
        using T = typename decltype(op)::Item;
        sum_columns<<<blocks, COLUMN_THREADS, 0, stream>>>((T *)out, shape, op);
        return cudaGetLastError();
    });
}
