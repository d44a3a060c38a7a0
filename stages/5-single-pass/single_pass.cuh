// Stage 5: scan any length in one pass. Read handout/5-single-pass.md first.
// The contract is in single_pass.h. Check your work with: ./scanlab check 5
#pragma once

#include "cuda_check.h"
#include "look_back.cuh"
#include "scan.h"
#include "single_pass.h"
#include "tile.cuh"

template <class T, class Op>
__global__ void scan_tiles(T *out, const T *in, size_t n, Op op, ScanMode mode,
                           ScanWorkspace workspace) {
    // TODO 1: take a ticket, load that tile, and scan the threads' totals with
    //         block_scan_exclusive. Look back, fold the prefix into each item, and store the tile.
    //         The parts are in tile.cuh and look_back.cuh. ("One pass")
}

template <class T>
size_t scan_workspace_bytes(size_t max_items) {
    // TODO 5: make room for the counter and for a record for each tile, and have scan_single_pass
    //         clear them before its launch. ("The workspace")
    return 1;
}

template <class T, class Op>
cudaError_t scan_single_pass(T *out, const T *in, size_t n, Op op, ScanMode mode,
                             ScanWorkspace workspace, cudaStream_t stream) {
    // TODO 4: launch scan_tiles on `stream`, with a block for each tile, and return the first error
    //         in place of the line below. ("The workspace")
    return SCAN_NOT_STARTED;
}
