// Cooperative groups and CUB's warp and block primitives.
#include "operation.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_scan.cuh>

namespace cg = cooperative_groups;

template <int size>
__device__ auto tile() {
    return cg::tiled_partition<size>(cg::this_thread_block());
}

#define GROUP(T, ...) EXPR(T, T, lane, none, __VA_ARGS__)

#define CUB(name, T, call, ...)                                                                    \
    CASE(name, T, T, T, none, none, using Primitive = cub::__VA_ARGS__;                            \
         __shared__ Primitive::TempStorage storage; call)

OPERATIONS {
    GROUP(i32, tile<8>().shfl(a, b));
    GROUP(i64, tile<16>().shfl_down(a, b % 16));
    GROUP(i32, tile<4>().ballot(a % 2) + 16 * tile<4>().meta_group_rank());
    GROUP(i32, tile<16>().match_any(a % 4));
    GROUP(i32, cg::reduce(tile<32>(), a, cg::plus<uint32_t>()));
    GROUP(i64, cg::reduce(tile<8>(), a, cg::greater<uint64_t>()));
    GROUP(i32, cg::reduce(tile<64>(), a, cg::bit_xor<uint32_t>()));
    GROUP(i32, cg::inclusive_scan(tile<32>(), a));
    GROUP(i64, cg::exclusive_scan(tile<16>(), a));
    GROUP(i32, cg::inclusive_scan(cg::labeled_partition(tile<32>(), b % 3), a));
    GROUP(i32, cg::binary_partition(tile<32>(), b < 9).shfl(a, 0));
    GROUP(i64, uint64_t(cg::this_grid().thread_rank()));

    CUB("BlockScan raking", i32, Primitive(storage).ExclusiveSum(a, r, s),
        BlockScan<uint32_t, BLOCK>);
    CUB("BlockScan by warps", i64, Primitive(storage).InclusiveSum(a, r, s),
        BlockScan<uint64_t, BLOCK, cub::BLOCK_SCAN_WARP_SCANS>);
    CUB("BlockReduce", i32, r = Primitive(storage).Sum(a);
        if (threadIdx.x > 0) r = 0, BlockReduce<uint32_t, BLOCK>);
    CUB("WarpScan", f32, Primitive(storage).InclusiveSum(float(threadIdx.x), r), WarpScan<float>);
    CUB("BlockRadixSort", i32, uint32_t keys[2]; keys[0] = a; keys[1] = b;
        Primitive(storage).Sort(keys); r = keys[0];
        s = keys[1], BlockRadixSort<uint32_t, BLOCK, 2>);
}
