// Stage 5, between blocks: learning what came before a tile. Start with single_pass.cuh.
// Change these functions as you like: only your own code calls them, here and in stage 7.
#pragma once

#include "../4-warp-shuffle/block_scan.cuh"
#include "single_pass.h"

// What a tile publishes.
template <class T>
struct Record {
    // With TODO 5: a status, a total and a prefix. ("Publishing a total")
};

// Returns the number of this block's tile, to all its threads.
__device__ inline unsigned take_ticket(ScanWorkspace workspace) {
    // TODO 6: have one thread take it from an atomic counter, and share it. ("Tickets")
    return 0;
}

// Returns the fold of all tiles before this one, to all threads of the block.
template <class T, class Op>
__device__ T look_back(T tile_total, Op op, unsigned tile_number, ScanWorkspace workspace) {
    // TODO 7: publish this tile's total for later tiles to read. ("Publishing a total")

    // TODO 8: wait for what earlier tiles publish, and fold it in order. ("Looking back")
    return op.identity();
}
