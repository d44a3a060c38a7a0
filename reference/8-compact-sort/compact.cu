// Stage 8: stream compaction. A kept item's place is the number of kept items before it.
//
// That is an exclusive scan of the flags. It happens inside the kernel that moves the items, so the
// places never travel through global memory: votes count within a warp, and stage 5's look-back
// counts across the grid.
#include "../6-plans/plan.cuh"
#include "compact_sort.h"

#include <stdlib.h>

constexpr int RUN_CHUNKS = 7;
constexpr int THREAD_ITEMS = RUN_CHUNKS * Chunk<uint32_t>::ITEMS;  // their flags fit one word
constexpr int TILE_ITEMS = TILE_THREADS * THREAD_ITEMS;

struct CompactPlan {
    size_t max_items;
    ScanWorkspace workspace;
};

// Even an empty array has a tile, whose block writes the count.
static size_t tiles_for(size_t n) { return n == 0 ? 1 : (n + TILE_ITEMS - 1) / TILE_ITEMS; }

__global__ void __launch_bounds__(TILE_THREADS)
    compact_tiles(uint32_t *out, size_t *kept, const uint32_t *in, const uint8_t *keep, unsigned n,
                  Board board) {
    prefetch_ahead(in, Contiguous{n}, TILE_ITEMS, false);
    prefetch_ahead(keep, Contiguous{n}, TILE_ITEMS, false);
    wait_for_earlier_kernel();
    Ticket ticket = take_ticket(board);
    unsigned lane = threadIdx.x % WARP_SIZE, lower_lanes = (1u << lane) - 1;
    Strip<uint32_t, Contiguous> strip({n}, ticket.tile, RUN_CHUNKS, false);

    // A warp takes its strip 32 neighbours at a time. Bit k: whether this lane's kth item is kept.
    unsigned flags = 0;
    const uint8_t *my_flags = keep + strip.first + lane;
    for (int k = 0; k < THREAD_ITEMS; k++) {
        uint8_t flag = k * WARP_SIZE + lane < strip.count ? my_flags[k * WARP_SIZE] : 0;
        flags |= unsigned(flag != 0) << k;
    }
    strip.load(in, 0);

    // Lane 0's prefix counts all that earlier warps keep.
    unsigned prefix = grid_scan_exclusive<unsigned>(__popc(flags), Add<unsigned>(), ticket, board);
    unsigned place = shuffle_from(prefix, 0);

#pragma unroll 4
    for (int k = 0; k < THREAD_ITEMS; k++) {
        bool is_kept = flags >> k & 1;
        unsigned keepers = __ballot_sync(ALL_LANES, is_kept);
        if (is_kept) out[place + __popc(keepers & lower_lanes)] = strip.items[k * WARP_SIZE + lane];
        place += __popc(keepers);
    }
    if (ticket.tile == gridDim.x - 1 && threadIdx.x == TILE_THREADS - 1) *kept = place;
}

cudaError_t compact_plan_create(CompactPlan **plan, size_t max_items) {
    if (plan) *plan = NULL;
    if (!plan || max_items > COMPACT_SORT_MAX_ITEMS) return cudaErrorInvalidValue;

    CompactPlan *made = (CompactPlan *)malloc(sizeof *made);
    if (!made) return cudaErrorMemoryAllocation;
    made->max_items = max_items;
    cudaError_t error = workspace_create(&made->workspace, board_bytes(tiles_for(max_items)));
    if (error == cudaSuccess)
        *plan = made;
    else
        free(made);
    return error;
}

cudaError_t compact_plan_destroy(CompactPlan *plan) {
    if (!plan) return cudaSuccess;
    cudaError_t error = cudaFree(plan->workspace.memory);
    free(plan);
    return error;
}

cudaError_t compact(CompactPlan *plan, uint32_t *out, size_t *kept, const uint32_t *in,
                    const uint8_t *keep, size_t n, cudaStream_t stream) {
    if (!plan || !kept || n > plan->max_items || (n > 0 && (!out || !in || !keep)))
        return cudaErrorInvalidValue;
    return launch_early(compact_tiles, tiles_for(n), TILE_THREADS, shared_bytes_for(RUN_CHUNKS),
                        stream, out, kept, in, keep, n, Board(plan->workspace));
}
