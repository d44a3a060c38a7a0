// Stage 7's rows without a look-back. Each row is cut into pieces, with a warp for each: fold the
// pieces, scan each row's totals, and scan the pieces from there. Short rows need only the last.
#include "../6-plans/plan.cuh"
#include "scan_rows.h"

constexpr int WARPS = 4;

// Lines of `pitch` items, of which the first `width` count, in pieces of `piece`.
struct Cut {
    ScanShape shape;
    size_t piece, pieces;
};

// Writes each piece's scan if there is an `out`, and else its total to `carries`.
template <class T, class Op>
__global__ void scan_pieces(T *out, const T *in, T *carries, Cut cut, Op op, ScanMode mode) {
    size_t job = (size_t)blockIdx.x * WARPS + threadIdx.x / WARP_SIZE, row = job / cut.pieces;
    if (row >= cut.shape.rows) return;
    size_t start = job % cut.pieces * cut.piece, end = min(start + cut.piece, cut.shape.width);
    int lane = threadIdx.x % WARP_SIZE;
    T carry = out && carries ? carries[job] : op.identity();
    for (size_t step = start + lane; step - lane < end; step += WARP_SIZE) {
        size_t i = row * cut.shape.pitch + index_at(step, cut.shape.width, mode);
        T through = op(carry, warp_scan_inclusive(step < end ? in[i] : op.identity(), op));
        T earlier = shuffle_up(through, 1);
        if (out && step < end) out[i] = mode.inclusive ? through : lane == 0 ? carry : earlier;
        carry = __shfl_sync(ALL_LANES, through, WARP_SIZE - 1);
    }
    if (!out && lane == 0) carries[job] = carry;
}

template <class T, class Op>
static cudaError_t launch(T *out, const T *in, T *carries, Cut cut, Op op, ScanMode mode,
                          cudaStream_t stream) {
    size_t blocks = (cut.shape.rows * cut.pieces + WARPS - 1) / WARPS;
    scan_pieces<<<blocks, WARPS * WARP_SIZE, 0, stream>>>(out, in, carries, cut, op, mode);
    return cudaGetLastError();
}

cudaError_t scan_rows(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                      cudaStream_t stream) {
    if (!plan) return cudaErrorInvalidValue;
    if (shape.width == 0 || shape.rows == 0) return cudaSuccess;
    unsigned __int128 span = (unsigned __int128)(shape.rows - 1) * shape.pitch + shape.width;
    if (shape.width > plan->config.max_items / shape.rows || shape.pitch < shape.width ||
        span > SIZE_MAX / scan_item_bytes(plan->config.type) ||
        !arrays_are_valid(plan, out, in, span))
        return cudaErrorInvalidValue;

    // The workspace has room for two totals a tile, and rows this long have no more pieces.
    const Cut cut = {shape, TILE_ITEMS, tiles_for(shape.width)};
    const Cut totals = {{cut.pieces, shape.rows, cut.pieces}, cut.pieces, 1};
    return with_operator(plan->config, [&](auto op) {
        using T = typename decltype(op)::Item;
        T *none = NULL, *carries = cut.pieces > 1 ? (T *)plan->workspace.memory : none;
        if (carries) {
            CUDA_TRY(launch(none, (const T *)in, carries, cut, op, plan->mode, stream));
            CUDA_TRY(launch(carries, carries, none, totals, op, ScanMode{}, stream));
        }
        return launch((T *)out, (const T *)in, carries, cut, op, plan->mode, stream);
    });
}
