// Stage 5 as Merrill and Garland describe it: a warp looks back at 32 tiles at a time. A thread has
// one item, and a small kernel prepares the workspace.
#pragma once

#include "../4-warp-shuffle/block_scan.cuh"
#include "cuda_check.h"
#include "single_pass.h"

constexpr int TILE = 256;

enum : int { EMPTY, HAS_TOTAL, HAS_PREFIX };

template <class T>
struct Board {
    T *totals, *prefixes;
    int *statuses;  // and after the last, the counter
    int tiles;
};

template <class T>
__global__ void clear_board(Board<T> board) {
    int i = blockIdx.x * TILE + threadIdx.x;
    if (i <= board.tiles) board.statuses[i] = EMPTY;
}

template <class T>
__device__ void publish(T *slot, T value, int *status, int news) {
    *slot = value;
    __threadfence();
    atomicExch(status, news);
}

// The last lane gets the result.
template <class T, class Op>
__device__ T look_back(Board<T> board, int tile, Op op) {
    T earlier = op.identity();
    for (int mine = tile - WARP_SIZE + threadIdx.x;; mine -= WARP_SIZE) {
        int status = mine < 0 ? HAS_PREFIX : EMPTY;
        do {
            if (mine >= 0) status = atomicAdd(&board.statuses[mine], 0);
        } while (__any_sync(ALL_LANES, status == EMPTY));
        __threadfence();
        unsigned prefixes = __ballot_sync(ALL_LANES, status == HAS_PREFIX);
        T value = op.identity();
        if (mine >= 0 && prefixes >> threadIdx.x <= 1)
            value = status == HAS_PREFIX ? board.prefixes[mine] : board.totals[mine];
        earlier = op(warp_scan_inclusive(value, op), earlier);
        if (prefixes) return earlier;
    }
}

template <class T, class Op>
__global__ void scan_tiles(T *out, const T *in, size_t n, Op op, ScanMode mode, Board<T> board) {
    __shared__ int tile;
    __shared__ T prefix;
    if (threadIdx.x == 0) tile = atomicAdd(&board.statuses[board.tiles], 1);
    __syncthreads();
    size_t step = (size_t)tile * TILE + threadIdx.x, i = mode.backward ? n - 1 - step : step;
    T item = step < n ? in[i] : op.identity(), total;
    T earlier = block_scan_exclusive(item, op, &total);
    if (threadIdx.x < WARP_SIZE) {
        const bool is_last = threadIdx.x == WARP_SIZE - 1;
        if (is_last) publish(&board.totals[tile], total, &board.statuses[tile], HAS_TOTAL);
        T before = look_back(board, tile, op);
        if (is_last) {
            publish(&board.prefixes[tile], op(before, total), &board.statuses[tile], HAS_PREFIX);
            prefix = before;
        }
    }
    __syncthreads();
    earlier = op(prefix, earlier);
    if (step < n) out[i] = mode.inclusive ? op(earlier, item) : earlier;
}

// An even number of slots keeps the statuses aligned.
inline size_t slots_for(size_t n) { return n / (2 * TILE) * 2 + 2; }

template <class T>
size_t scan_workspace_bytes(size_t max_items) {
    return slots_for(max_items) * (2 * sizeof(T) + sizeof(int)) + sizeof(int);
}

template <class T, class Op>
cudaError_t scan_single_pass(T *out, const T *in, size_t n, Op op, ScanMode mode,
                             ScanWorkspace workspace, cudaStream_t stream) {
    if (n == 0) return cudaSuccess;
    T *totals = (T *)workspace.memory, *prefixes = totals + slots_for(n);
    Board<T> board = {totals, prefixes, (int *)(prefixes + slots_for(n)),
                      int((n + TILE - 1) / TILE)};
    clear_board<<<board.tiles / TILE + 1, TILE, 0, stream>>>(board);
    scan_tiles<<<board.tiles, TILE, 0, stream>>>(out, in, n, op, mode, board);
    return cudaGetLastError();
}
