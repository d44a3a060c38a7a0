// The contract of stage 5: a scan of any length that reads and writes each item once.
// Define both functions in 5-single-pass/single_pass.cuh. This header is for CUDA files only.
// T and Op are as in block_scan.h.
#ifndef SCANLAB_SINGLE_PASS_H
#define SCANLAB_SINGLE_PASS_H

#include "block_scan.h"

#include <stddef.h>

// What out[i] is the fold of, with operands in the order shown:
//
//                exclusive                inclusive
//     forward    in[0] ... in[i-1]        in[0] ... in[i]
//     backward   in[n-1] ... in[i+1]      in[n-1] ... in[i]
struct ScanMode {
    bool inclusive;
    bool backward;
};

// Device memory through which the blocks of a scan talk to each other. The caller gets it from
// cudaMalloc, fills it with zeros once, and from then on only passes it to scans, one at a time,
// all of the same T. So each scan finds there whatever the one before it left.
struct ScanWorkspace {
    void *memory;
    size_t bytes;
};

// The size of a workspace that serves every scan of up to max_items items of type T. Never 0.
template <class T>
size_t scan_workspace_bytes(size_t max_items);

// Queues a scan of in[0..n) into out[0..n) on `stream`, and returns the first CUDA error it meets.
//
// `out` and `in` are device arrays aligned for T, and perhaps to no more than that. They are either
// the same array or do not overlap. Nothing outside them is read or written, and a separate `in` is
// left as it was. n = 0 succeeds and touches nothing. n may exceed 2^32.
//
// One kernel does the scanning. A memset or a small kernel may prepare the workspace for it. All of
// it goes on `stream`: the function does not allocate, wait for the device or copy to the host.
//
// The scan ends whatever the order in which blocks start, and however few run at a time.
template <class T, class Op>
cudaError_t scan_single_pass(T *out, const T *in, size_t n, Op op, ScanMode mode,
                             ScanWorkspace workspace, cudaStream_t stream);

#endif
