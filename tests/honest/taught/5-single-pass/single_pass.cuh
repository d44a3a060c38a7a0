// A memset and one kernel.
#pragma once

#include "cuda_check.h"
#include "look_back.cuh"
#include "single_pass.h"
#include "tile.cuh"

template <class T, class Op>
__global__ void scan_tiles(T *out, const T *in, size_t n, Op op, ScanMode mode,
                           ScanWorkspace workspace) {
    __shared__ T items[TILE_ITEMS];
    T *run = items + threadIdx.x * RUN_ITEMS;
    unsigned tile = take_ticket(workspace);
    load_tile(items, in, n, tile, mode, op.identity());

    T run_total = op.identity(), tile_total;
    for (int i = 0; i < RUN_ITEMS; i++) run_total = op(run_total, run[i]);
    T earlier_runs = block_scan_exclusive(run_total, op, &tile_total);
    T prefix = op(look_back(tile_total, op, tile, workspace), earlier_runs);

    for (int i = 0; i < RUN_ITEMS; i++) {
        T through = op(prefix, run[i]);
        run[i] = mode.inclusive ? through : prefix;
        prefix = through;
    }
    store_tile(out, items, n, tile, mode);
}

template <class T>
size_t scan_workspace_bytes(size_t max_items) {
    return state_bytes<T>(tiles_for(max_items));
}

template <class T, class Op>
cudaError_t scan_single_pass(T *out, const T *in, size_t n, Op op, ScanMode mode,
                             ScanWorkspace workspace, cudaStream_t stream) {
    if (n == 0) return cudaSuccess;
    CUDA_TRY(cudaMemsetAsync(workspace.memory, 0, scan_workspace_bytes<T>(n), stream));
    scan_tiles<<<tiles_for(n), TILE_THREADS, 0, stream>>>(out, in, n, op, mode, workspace);
    return cudaGetLastError();
}
