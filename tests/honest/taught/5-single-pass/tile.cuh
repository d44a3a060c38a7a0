// A tile of fixed size, moved one item at a time.
#pragma once

#include "single_pass.h"

constexpr int TILE_THREADS = 256;
constexpr int RUN_ITEMS = 7;
constexpr int TILE_ITEMS = TILE_THREADS * RUN_ITEMS;

inline size_t tiles_for(size_t n) { return (n + TILE_ITEMS - 1) / TILE_ITEMS; }

// Where the item is that the scan meets at this step.
__device__ inline size_t index_at(size_t step, size_t n, ScanMode mode) {
    return mode.backward ? n - 1 - step : step;
}

template <class T>
__device__ void load_tile(T *items, const T *in, size_t n, unsigned tile, ScanMode mode,
                          T padding) {
    for (int i = threadIdx.x; i < TILE_ITEMS; i += TILE_THREADS) {
        size_t step = (size_t)tile * TILE_ITEMS + i;
        items[i] = step < n ? in[index_at(step, n, mode)] : padding;
    }
    __syncthreads();  // the tile is loaded
}

template <class T>
__device__ void store_tile(T *out, const T *items, size_t n, unsigned tile, ScanMode mode) {
    __syncthreads();  // the tile is scanned
    for (int i = threadIdx.x; i < TILE_ITEMS; i += TILE_THREADS) {
        size_t step = (size_t)tile * TILE_ITEMS + i;
        if (step < n) out[index_at(step, n, mode)] = items[i];
    }
}
