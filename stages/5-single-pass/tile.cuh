// Stage 5, within a block: moving a tile to and from global memory. Start with single_pass.cuh.
// Change these functions as you like: only your own code calls them.
#pragma once

#include "single_pass.h"

constexpr int TILE_THREADS = 256;
constexpr int RUN_ITEMS = 7;  // neighbouring items that one thread scans by itself
constexpr int TILE_ITEMS = TILE_THREADS * RUN_ITEMS;

// Fills the shared array `items` with one tile, in the scan's order.
template <class T>
__device__ void load_tile(T *items, const T *in, size_t n, unsigned tile_number, ScanMode mode,
                          T padding) {
    // TODO 2: have neighbouring threads read neighbouring items, and use `padding` past the
    //         array's end. ("The tile" and "Backward and inclusive")
}

template <class T>
__device__ void store_tile(T *out, const T *items, size_t n, unsigned tile_number, ScanMode mode) {
    // TODO 3: the way back. ("The tile")
}
