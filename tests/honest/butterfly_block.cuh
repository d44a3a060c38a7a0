// Stage 4 by butterfly shuffles, a byte at a time. Every thread walks over the warps' totals.
#pragma once

#include "block_scan.h"

template <class T>
__device__ T exchange(T value, int distance) {
    unsigned char *bytes = (unsigned char *)&value;
    for (int b = 0; b < sizeof(T); b++) bytes[b] = __shfl_xor_sync(ALL_LANES, bytes[b], distance);
    return value;
}

// Returns the fold of the lower lanes, and turns *value into the fold of all.
template <class T, class Op>
__device__ T butterfly(T *value, Op op) {
    T earlier = op.identity();
    for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
        T other = exchange(*value, distance);
        if (threadIdx.x & distance) earlier = op(other, earlier);
        *value = threadIdx.x & distance ? op(other, *value) : op(*value, other);
    }
    return earlier;
}

template <class T, class Op>
__device__ T warp_scan_inclusive(T value, Op op) {
    T all = value;
    return op(butterfly(&all, op), value);
}

template <class T, class Op>
__device__ T block_scan_exclusive(T value, Op op, T *total) {
    __shared__ T totals[WARP_SIZE];
    T earlier = butterfly(&value, op);
    __syncthreads();
    if (threadIdx.x % WARP_SIZE == 0) totals[threadIdx.x / WARP_SIZE] = value;
    __syncthreads();
    *total = op.identity();
    for (unsigned w = 0; w < blockDim.x / WARP_SIZE; w++) {
        if (w == threadIdx.x / WARP_SIZE) earlier = op(*total, earlier);
        *total = op(*total, totals[w]);
    }
    return earlier;
}
