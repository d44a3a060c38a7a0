// Stage 4 with cooperative groups, whose shuffles move any type. Warps scan as Sklansky's tree, and
// one thread walks over their totals.
#pragma once

#include "block_scan.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

template <class T, class Op>
__device__ T warp_scan_inclusive(T value, Op op) {
    auto warp = cg::tiled_partition<WARP_SIZE>(cg::this_thread_block());
    for (unsigned half = 1; half < WARP_SIZE; half *= 2) {
        T left = warp.shfl(value, (warp.thread_rank() & ~(2 * half - 1)) + half - 1);
        if (warp.thread_rank() & half) value = op(left, value);
    }
    return value;
}

template <class T, class Op>
__device__ T block_scan_exclusive(T value, Op op, T *total) {
    __shared__ T totals[WARP_SIZE], offsets[WARP_SIZE + 1];
    auto block = cg::this_thread_block();
    auto warp = cg::tiled_partition<WARP_SIZE>(block);
    T inclusive = warp_scan_inclusive(value, op), below = warp.shfl_up(inclusive, 1);
    if (warp.thread_rank() == WARP_SIZE - 1) totals[warp.meta_group_rank()] = inclusive;
    block.sync();
    if (block.thread_rank() == 0) {
        offsets[0] = op.identity();
        for (unsigned w = 0; w < warp.meta_group_size(); w++)
            offsets[w + 1] = op(offsets[w], totals[w]);
    }
    block.sync();
    *total = offsets[warp.meta_group_size()];
    T offset = offsets[warp.meta_group_rank()];
    return warp.thread_rank() == 0 ? offset : op(offset, below);
}
