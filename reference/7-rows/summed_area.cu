// Stage 7: a summed-area table is a scan of the rows and then a scan of the columns.
//
// Columns need no transpose. With a lane for each column, a warp that walks down the table reads
// neighbouring items at every step.
#include "../6-plans/plan.cuh"
#include "scan_rows.h"

constexpr int COLUMN_WARPS = 32;
constexpr int WARP_ROWS = 8;

// A block takes 32 columns from top to bottom, a band of rows at a time. Its warps share the band,
// so that many loads are under way at once.
template <class T>
__global__ void __launch_bounds__(COLUMN_WARPS *WARP_SIZE) sum_columns(T *table, ScanShape shape) {
    __shared__ T warp_sums[COLUMN_WARPS][WARP_SIZE];
    int lane = threadIdx.x, warp = threadIdx.y;
    size_t x = (size_t)blockIdx.x * WARP_SIZE + lane;
    T above_band = 0;

    for (size_t band = 0; band < shape.rows; band += blockDim.y * WARP_ROWS) {
        size_t top = band + warp * WARP_ROWS;
        auto inside = [&](int r) { return x < shape.width && top + r < shape.rows; };

        T sums[WARP_ROWS], sum = 0;
        for (int r = 0; r < WARP_ROWS; r++)
            sums[r] = sum += inside(r) ? table[(top + r) * shape.pitch + x] : 0;
        warp_sums[warp][lane] = sum;
        __syncthreads();

        T above_warp = 0;
        for (int w = 0; w < blockDim.y; w++) {
            if (w == warp) above_warp = above_band;
            above_band += warp_sums[w][lane];
        }
        __syncthreads();

        for (int r = 0; r < WARP_ROWS; r++)
            if (inside(r)) table[(top + r) * shape.pitch + x] = above_warp + sums[r];
    }
}

cudaError_t summed_area_table(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                              cudaStream_t stream) {
    if (!plan || plan->config.op != SCAN_ADD || !plan->mode.inclusive || plan->mode.backward)
        return cudaErrorInvalidValue;
    cudaError_t error = scan_rows(plan, out, in, shape, stream);
    if (error != cudaSuccess || shape.width == 0 || shape.rows <= 1) return error;

    size_t blocks = (shape.width + WARP_SIZE - 1) / WARP_SIZE;
    size_t warps = min((shape.rows + WARP_ROWS - 1) / WARP_ROWS, (size_t)COLUMN_WARPS);
    return with_operator(plan->config, [&](auto op) {
        using T = typename decltype(op)::Item;
        sum_columns<<<blocks, dim3(WARP_SIZE, warps), 0, stream>>>((T *)out, shape);
        return cudaGetLastError();
    });
}
