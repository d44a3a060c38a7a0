// One long scan of pairs: a fold, and whether a row's head lies in its range.
#include "../6-plans/plan.cuh"
#include "scan_rows.h"

template <class T>
struct Tail {
    T fold, has_head;
};

template <class T, class Op>
struct Afresh {
    Op op;
    __device__ Tail<T> identity() const { return {op.identity(), 0}; }
    __device__ Tail<T> operator()(Tail<T> earlier, Tail<T> later) const {
        if (later.has_head) return later;
        return {op(earlier.fold, later.fold), earlier.has_head};
    }
};

static __device__ size_t offset_at(size_t step, ScanShape shape, ScanMode mode) {
    size_t index = index_at(step, shape.width * shape.rows, mode);
    return index / shape.width * shape.pitch + index % shape.width;
}

template <class T, class Op>
__global__ void scan_row_tiles(T *out, const T *in, ScanShape shape, Op op, ScanMode mode,
                               ScanWorkspace workspace) {
    __shared__ T items[TILE_ITEMS];
    unsigned tile = take_ticket(workspace);
    size_t n = shape.width * shape.rows, start = (size_t)tile * TILE_ITEMS;
    for (int i = threadIdx.x; i < TILE_ITEMS; i += TILE_THREADS)
        items[i] = start + i < n ? in[offset_at(start + i, shape, mode)] : op.identity();
    __syncthreads();

    Afresh<T, Op> afresh = {op};
    int first = threadIdx.x * RUN_ITEMS;
    auto is_head = [&](int i) { return (start + i) % shape.width == 0; };
    Tail<T> run = afresh.identity(), total;
    for (int i = first; i < first + RUN_ITEMS; i++) run = afresh(run, {items[i], T(is_head(i))});
    Tail<T> earlier_runs = block_scan_exclusive(run, afresh, &total);
    T prefix = afresh(look_back(total, afresh, tile, workspace), earlier_runs).fold;

    for (int i = first; i < first + RUN_ITEMS; i++) {
        T earlier = is_head(i) ? op.identity() : prefix;
        prefix = op(earlier, items[i]);
        items[i] = mode.inclusive ? prefix : earlier;
    }
    __syncthreads();
    for (int i = threadIdx.x; i < TILE_ITEMS; i += TILE_THREADS)
        if (start + i < n) out[offset_at(start + i, shape, mode)] = items[i];
}

cudaError_t scan_rows(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                      cudaStream_t stream) {
    if (!plan) return cudaErrorInvalidValue;
    if (shape.width == 0 || shape.rows == 0) return cudaSuccess;
    size_t longest_span = SIZE_MAX / scan_item_bytes(plan->config.type);
    if (shape.width > plan->config.max_items / shape.rows || shape.pitch < shape.width ||
        shape.rows - 1 > (longest_span - shape.width) / shape.pitch ||
        !arrays_are_valid(plan, out, in, (shape.rows - 1) * shape.pitch + shape.width))
        return cudaErrorInvalidValue;

    return with_operator(plan->config, [&](auto op) {
        using T = typename decltype(op)::Item;
        size_t tiles = tiles_for(shape.width * shape.rows);
        CUDA_TRY(cudaMemsetAsync(plan->workspace.memory, 0, state_bytes<Tail<T>>(tiles), stream));
        scan_row_tiles<<<tiles, TILE_THREADS, 0, stream>>>((T *)out, (const T *)in, shape, op,
                                                           plan->mode, plan->workspace);
        return cudaGetLastError();
    });
}
