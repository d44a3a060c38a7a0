// Stage 4: scan a warp and a block in registers. Read handout/4-warp-shuffle.md first.
// The contract is in block_scan.h. Check your work with: ./scanlab check 4
#pragma once

#include "block_scan.h"

#include <string.h>

// The value of the lane `distance` below this one. Where there is none, the lane's own.
template <class T>
__device__ T shuffle_up(T value, int distance) {
    // TODO 1: __shfl_up_sync moves numbers, not structs. Copy `value` into 32-bit words, shuffle
    //         each, and copy them back. ("Shuffles" and "Any type")
    return value;
}

template <class T, class Op>
__device__ T warp_scan_inclusive(T value, Op op) {
    // TODO 2: for distance 1, 2, 4, 8 and 16, fold in the value of the lane that far below.
    //         ("The warp scan" and "Operand order")
    return BLOCK_SCAN_NOT_STARTED(value);
}

template <class T, class Op>
__device__ T block_scan_exclusive(T value, Op op, T *total) {
    // TODO 3: scan each warp, and put its total in shared memory. ("The block scan")

    // TODO 4: scan the warps' totals, and set *total. ("The block scan")

    // TODO 5: return the fold of the earlier warps and the earlier lanes, leaving shared memory
    //         safe for the next call. ("From inclusive to exclusive" and "Calling it twice")
    return BLOCK_SCAN_NOT_STARTED(value);
}
