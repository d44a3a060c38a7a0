// Stage 5 with no memset: the block that ends last leaves the workspace zeroed. Tiles publish only
// totals, through cuda::atomic_ref, and a whole block folds all those before its own. Items stay in
// registers.
#pragma once

#include "../4-warp-shuffle/block_scan.cuh"
#include "single_pass.h"

#include <cuda/atomic>

constexpr int THREADS = 512, ROUNDS = 4, TILE = THREADS * ROUNDS;

using Atomic = cuda::atomic_ref<unsigned, cuda::thread_scope_device>;

struct alignas(16) Counters {
    unsigned started, ended;
};

template <class T>
struct Record {
    unsigned is_ready;
    T total;
};

template <class T, class Op>
__device__ T fold_earlier(Record<T> *records, unsigned tile, Op op) {
    T earlier = op.identity(), batch;
    for (unsigned t = threadIdx.x; t - threadIdx.x < tile; t += THREADS) {
        while (t < tile && !Atomic(records[t].is_ready).load(cuda::memory_order_acquire)) {
        }
        block_scan_exclusive(t < tile ? records[t].total : op.identity(), op, &batch);
        earlier = op(earlier, batch);
    }
    return earlier;
}

template <class T, class Op>
__global__ void scan_tiles(T *out, const T *in, size_t n, Op op, ScanMode mode,
                           Counters *counters) {
    __shared__ unsigned tile;
    Record<T> *records = (Record<T> *)(counters + 1);
    if (threadIdx.x == 0) tile = atomicInc(&counters->started, gridDim.x - 1);
    __syncthreads();

    T results[ROUNDS], total = op.identity(), round;
    size_t first = (size_t)tile * TILE + threadIdx.x;
    auto at = [&](size_t step) { return mode.backward ? n - 1 - step : step; };
    for (int r = 0; r < ROUNDS; r++) {
        T item = first + r * THREADS < n ? in[at(first + r * THREADS)] : op.identity();
        results[r] = op(total, block_scan_exclusive(item, op, &round));
        if (mode.inclusive) results[r] = op(results[r], item);
        total = op(total, round);
    }
    if (threadIdx.x == 0) {
        records[tile].total = total;
        Atomic(records[tile].is_ready).store(1, cuda::memory_order_release);
    }
    T earlier = fold_earlier(records, tile, op);
    for (int r = 0; r < ROUNDS; r++)
        if (first + r * THREADS < n) out[at(first + r * THREADS)] = op(earlier, results[r]);

    __syncthreads();
    bool is_last =
        threadIdx.x == 0 &&
        Atomic(counters->ended).fetch_add(1, cuda::memory_order_acq_rel) == gridDim.x - 1;
    if (!__syncthreads_or(is_last)) return;
    if (is_last) counters->ended = 0;
    for (unsigned t = threadIdx.x; t < gridDim.x; t += THREADS) records[t].is_ready = 0;
}

template <class T>
size_t scan_workspace_bytes(size_t max_items) {
    return sizeof(Counters) + (max_items + TILE - 1) / TILE * sizeof(Record<T>);
}

template <class T, class Op>
cudaError_t scan_single_pass(T *out, const T *in, size_t n, Op op, ScanMode mode,
                             ScanWorkspace workspace, cudaStream_t stream) {
    if (n == 0) return cudaSuccess;
    void *arguments[] = {&out, &in, &n, &op, &mode, &workspace.memory};
    return cudaLaunchKernel(scan_tiles<T, Op>, (n + TILE - 1) / TILE, THREADS, arguments, 0,
                            stream);
}
