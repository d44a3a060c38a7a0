// One thread walks back to the nearest prefix, and then folds forward, so the brackets are fixed.
#pragma once

#include "../4-warp-shuffle/block_scan.cuh"
#include "single_pass.h"

enum : unsigned { EMPTY, HAS_TOTAL, HAS_PREFIX };

template <class T>
struct TileState {
    unsigned status;
    T total, prefix;
};

constexpr size_t COUNTER_BYTES = 16;

template <class T>
size_t state_bytes(size_t tiles) {
    return COUNTER_BYTES + tiles * sizeof(TileState<T>);
}

__device__ inline unsigned take_ticket(ScanWorkspace workspace) {
    __shared__ unsigned ticket;
    if (threadIdx.x == 0) ticket = atomicAdd((unsigned *)workspace.memory, 1);
    __syncthreads();
    return ticket;
}

__device__ inline void announce(unsigned *status, unsigned news) {
    __threadfence();  // the value before the flag
    atomicExch(status, news);
}

__device__ inline unsigned wait_for(unsigned *status) {
    unsigned news;
    do news = *(volatile unsigned *)status;
    while (news == EMPTY);
    __threadfence();  // the flag before the value
    return news;
}

template <class T, class Op>
__device__ T look_back(T tile_total, Op op, unsigned tile, ScanWorkspace workspace) {
    __shared__ T result;
    TileState<T> *states = (TileState<T> *)((char *)workspace.memory + COUNTER_BYTES);
    if (threadIdx.x == 0) {
        states[tile].total = tile_total;
        announce(&states[tile].status, HAS_TOTAL);

        unsigned first = tile;
        while (first > 0 && wait_for(&states[first - 1].status) != HAS_PREFIX) first--;
        T earlier = first > 0 ? states[first - 1].prefix : op.identity();
        for (unsigned t = first; t < tile; t++) earlier = op(earlier, states[t].total);

        states[tile].prefix = op(earlier, tile_total);
        announce(&states[tile].status, HAS_PREFIX);
        result = earlier;
    }
    __syncthreads();
    return result;
}
