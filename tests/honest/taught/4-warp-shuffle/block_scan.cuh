// The files of this folder fill in the skeletons of stages 4 to 8 in the way that the handout
// teaches. The mutants of those stages are edits to them.
//
// Here the first warp scans the warps' totals, between two barriers.
#pragma once

#include "block_scan.h"

#include <string.h>

template <class T>
__device__ T shuffle_up(T value, int distance) {
    constexpr int WORDS = (sizeof(T) + 3) / 4;
    unsigned words[WORDS] = {};
    memcpy(words, &value, sizeof(T));
    for (int w = 0; w < WORDS; w++) words[w] = __shfl_up_sync(ALL_LANES, words[w], distance);
    memcpy(&value, words, sizeof(T));
    return value;
}

template <class T, class Op>
__device__ T warp_scan_inclusive(T value, Op op) {
    int lane = threadIdx.x % WARP_SIZE;
    for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
        T earlier = shuffle_up(value, distance);
        if (lane >= distance) value = op(earlier, value);
    }
    return value;
}

template <class T, class Op>
__device__ T block_scan_exclusive(T value, Op op, T *total) {
    __shared__ T totals[WARP_SIZE];
    int lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE;
    int warps = blockDim.x / WARP_SIZE;

    T inclusive = warp_scan_inclusive(value, op);
    T earlier_lanes = shuffle_up(inclusive, 1);
    if (lane == 0) earlier_lanes = op.identity();
    if (lane == WARP_SIZE - 1) totals[warp] = inclusive;
    __syncthreads();  // the totals are written

    if (warp == 0) {
        T mine = lane < warps ? totals[lane] : op.identity();
        totals[lane] = warp_scan_inclusive(mine, op);
    }
    __syncthreads();  // they are scanned

    T earlier_warps = warp > 0 ? totals[warp - 1] : op.identity();
    *total = totals[warps - 1];
    __syncthreads();  // the next call may overwrite them
    return op(earlier_warps, earlier_lanes);
}
