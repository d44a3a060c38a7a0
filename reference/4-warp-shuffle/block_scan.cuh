// Stage 4: warp and block scans that keep their values in registers.
//
// A shuffle hands a register to another lane of the warp, with no memory and no barrier. So a warp
// scans by doubling in five steps, and a block only has to share one total for each warp.
#pragma once

#include "block_scan.h"

#include <string.h>

// The hardware shuffles 32 bits at a time, so any other type travels as words.
template <class T, class Shuffle>
__device__ T shuffle_words(T value, Shuffle shuffle) {
    constexpr int WORDS = (sizeof(T) + 3) / 4;
    unsigned words[WORDS] = {};
    memcpy(words, &value, sizeof(T));
    for (int w = 0; w < WORDS; w++) words[w] = shuffle(words[w]);
    memcpy(&value, words, sizeof(T));
    return value;
}

// The value of the lane `distance` below this one. Where there is none, the lane's own.
template <class T>
__device__ T shuffle_up(T value, int distance) {
    return shuffle_words(value, [=](unsigned w) { return __shfl_up_sync(ALL_LANES, w, distance); });
}

template <class T>
__device__ T shuffle_from(T value, int lane) {
    return shuffle_words(value, [=](unsigned w) { return __shfl_sync(ALL_LANES, w, lane); });
}

template <class T, class Op>
__device__ T warp_scan_inclusive(T value, Op op) {
    int lane = threadIdx.x % WARP_SIZE;
    for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
        T earlier = shuffle_up(value, distance);  // outside the `if`: every lane must take part
        if (lane >= distance) value = op(earlier, value);
    }
    return value;
}

// Shifts by one lane. Subtracting a lane's own value would only work for sums of integers.
template <class T, class Op>
__device__ T warp_scan_exclusive(T value, Op op, T *total) {
    T inclusive = warp_scan_inclusive(value, op);
    *total = shuffle_from(inclusive, WARP_SIZE - 1);
    T earlier = shuffle_up(inclusive, 1);
    return threadIdx.x % WARP_SIZE == 0 ? op.identity() : earlier;
}

template <class T, class Op>
__device__ T block_scan_exclusive(T value, Op op, T *total) {
    __shared__ T warp_totals[WARP_SIZE];
    unsigned lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE;

    T warp_total;
    T earlier_lanes = warp_scan_exclusive(value, op, &warp_total);
    if (lane == 0) warp_totals[warp] = warp_total;
    __syncthreads();
    warp_total = lane < blockDim.x / WARP_SIZE ? warp_totals[lane] : op.identity();
    __syncthreads();  // the next call may now overwrite warp_totals

    // Every warp scans the totals for itself, which is cheaper than waiting for one warp to do it.
    T earlier_warps = shuffle_from(warp_scan_exclusive(warp_total, op, total), warp);
    return op(earlier_warps, earlier_lanes);
}
