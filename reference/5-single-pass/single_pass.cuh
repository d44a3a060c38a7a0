// Stage 5: the whole scan in one launch, reading and writing each item once.
//
// A block holds its tile in shared memory (tile.cuh) while it finds out what came before it
// (look_back.cuh). That takes stage 2's four trips through global memory down to a copy's two.
#pragma once

#include "look_back.cuh"
#include "single_pass.h"
#include "tile.cuh"

template <class T, class Op>
__global__ void __launch_bounds__(TILE_THREADS)
    scan_tiles(T *out, const T *in, size_t n, Op op, ScanMode mode, int run_chunks, Board board) {
    prefetch_ahead(in, blockIdx.x, run_chunks, mode.backward);
    Ticket ticket = take_ticket(board);
    Strip<T, Contiguous> strip({n}, ticket.tile, run_chunks, mode.backward);
    strip.load(in, op.identity());

    T run_total = op.identity();
    strip.read_run([&](T item) { run_total = op(run_total, item); });

    T prefix = grid_scan_exclusive(run_total, op, ticket, board);

    strip.rewrite_run([&](T item) {
        T earlier = prefix;
        prefix = op(prefix, item);
        return mode.inclusive ? prefix : earlier;
    });
    strip.store(out);
}

template <class T>
size_t scan_workspace_bytes(size_t max_items) {
    return board_bytes(Tiling(max_items * sizeof(T)).most_tiles());
}

template <class T, class Op>
cudaError_t scan_single_pass(T *out, const T *in, size_t n, Op op, ScanMode mode,
                             ScanWorkspace workspace, cudaStream_t stream) {
    if (n == 0) return cudaSuccess;
    Tiling tiling(n * sizeof(T));
    scan_tiles<<<tiling.tiles(), TILE_THREADS, tiling.tile_bytes(), stream>>>(
        out, in, n, op, mode, tiling.run_chunks, Board(workspace));
    return cudaGetLastError();
}
