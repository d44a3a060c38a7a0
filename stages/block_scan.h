// The contract of stage 4: scans across a warp and across a block, one value in each thread.
// Define both functions in 4-warp-shuffle/block_scan.cuh. This header is for CUDA files only.
//
// T is a number or a plain struct of numbers, of 1, 2, 4, 8 or 16 bytes, with no constructor and
// no padding. It need not have any C++ operator, and zero need not be its identity.
//
// Op is a small struct, passed by value, that may hold data. It has two members:
//
//     __device__ T operator()(T earlier, T later) const;
//     __device__ T identity() const;
//
// The operator is associative, but need not be commutative: the operand from the lower thread
// always goes on the left. To "fold" a, b, c is to compute op(op(a, b), c), bracketed in any way.
// The fold of nothing is the identity.
//
// Blocks are one-dimensional, with any multiple of 32 threads from 32 to 1024. A kernel may call
// either function many times in a row, with no barrier of its own between the calls. Neither
// touches global memory or dynamic shared memory, which belong to the caller.
#ifndef SCANLAB_BLOCK_SCAN_H
#define SCANLAB_BLOCK_SCAN_H

#include <cuda_runtime.h>

constexpr int WARP_SIZE = 32;
constexpr unsigned ALL_LANES = 0xffffffff;

// Returns the fold of the values of lanes 0 to this one.
//
// All 32 lanes of a warp call it together, but the block's other warps may not call it at all.
// It works in registers: no shared memory and no block barrier.
template <class T, class Op>
__device__ T warp_scan_inclusive(T value, Op op);

// Returns the fold of the values of all lower threads of the block, so thread 0 gets the identity.
// Sets *total, a variable of the calling thread's own, to the fold of the whole block's values.
//
// All threads of the block call it together. Only a few values for each warp pass through shared
// memory, and the number of barriers does not grow with the block.
template <class T, class Op>
__device__ T block_scan_exclusive(T value, Op op, T *total);

// What the skeleton returns until you replace that line. The tests redefine it, to notice.
#ifndef BLOCK_SCAN_NOT_STARTED
#define BLOCK_SCAN_NOT_STARTED(value) (value)
#endif

#endif
