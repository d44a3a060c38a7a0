// Stage 8: stream compaction. A kept item's place is the number of kept items before it.
//
// That is an exclusive scan of the flags. It happens inside the kernel that moves the items, so the
// places never travel through global memory: votes count within a warp, and stage 5's look-back
// counts across the grid.
#include "../6-plans/plan.cuh"
#include "compact_sort.h"

#include <stdlib.h>

constexpr int COMPACT_THREADS = 256;
constexpr int THREAD_ITEMS = 32;
constexpr int TILE_ITEMS = COMPACT_THREADS * THREAD_ITEMS;

struct CompactPlan {
    size_t max_items;
    ScanWorkspace workspace;
};

// Even an empty array has a tile, whose block writes the count.
static size_t tiles_for(size_t n) { return n == 0 ? 1 : (n + TILE_ITEMS - 1) / TILE_ITEMS; }

__global__ void __launch_bounds__(COMPACT_THREADS)
    compact_tiles(uint32_t *out, size_t *kept, const uint32_t *in, const uint8_t *keep, unsigned n,
                  Board board) {
    Ticket ticket = take_ticket(board);
    unsigned lane = threadIdx.x % WARP_SIZE, lower_lanes = (1u << lane) - 1;
    unsigned first = ticket.tile * TILE_ITEMS + (threadIdx.x - lane) * THREAD_ITEMS + lane;

    uint32_t items[THREAD_ITEMS];
    unsigned flags = 0;  // bit k: whether items[k] is kept
    for (int k = 0; k < THREAD_ITEMS; k++) {
        unsigned i = first + k * WARP_SIZE;
        items[k] = i < n ? in[i] : 0;
        flags |= unsigned(i < n && keep[i]) << k;
    }

    // Lane 0's prefix counts all that earlier warps keep.
    unsigned prefix = grid_scan_exclusive<unsigned>(__popc(flags), Add<unsigned>(), ticket, board);
    unsigned place = shuffle_from(prefix, 0);

    for (int k = 0; k < THREAD_ITEMS; k++) {
        bool is_kept = flags >> k & 1;
        unsigned keepers = __ballot_sync(ALL_LANES, is_kept);
        if (is_kept) out[place + __popc(keepers & lower_lanes)] = items[k];
        place += __popc(keepers);
    }
    if (ticket.tile == gridDim.x - 1 && threadIdx.x == COMPACT_THREADS - 1) *kept = place;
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
    compact_tiles<<<tiles_for(n), COMPACT_THREADS, 0, stream>>>(out, kept, in, keep, n,
                                                                Board(plan->workspace));
    return cudaGetLastError();
}
