// Stage 5, between blocks: each block learns the fold of all earlier tiles while the kernel runs.
//
// A block publishes its tile's total as soon as it has it, and then looks back at the totals of
// earlier tiles. No total waits for a prefix, so no chain runs through the tiles one by one.
//
// To keep the look short, the totals form a tree with 32 children to a node. The last tile of each
// 32 also publishes the total of all 32, one level up, and so on. Written in base 32, a tile's
// number says how many totals to read at each level: tile 1091 = 1 * 1024 + 2 * 32 + 3 reads three
// tiles, two groups of 32 and one group of 1024. The brackets depend on that number alone, never
// on timing, so floating-point results are the same in every run.
#pragma once

#include "../4-warp-shuffle/block_scan.cuh"
#include "single_pass.h"

#include <stdint.h>

// One published total. Each word holds 32 bits of it under the tag of the scan that wrote it. A
// word arrives whole or not at all, so no flag and no fence is needed, and as each scan has a new
// tag, nothing is cleared between scans. A slot fills a memory sector, so writers never share one.
constexpr int SLOT_WORDS = 4;
struct alignas(32) Slot {
    uint64_t words[SLOT_WORDS];
};

// The workspace: the counter, in a slot of its own, and then the tree, level by level.
struct Board {
    unsigned long long *counter;  // high half: twice the scans so far; low half: tickets taken
    Slot *slots, *end;

    explicit Board(ScanWorkspace workspace)
        : counter((unsigned long long *)workspace.memory), slots((Slot *)workspace.memory + 1),
          end((Slot *)workspace.memory + workspace.bytes / sizeof(Slot)) {}
};

__host__ __device__ inline size_t tree_slots(size_t tiles) {
    size_t slots = 0;
    for (; tiles > 0; tiles /= WARP_SIZE) slots += tiles;
    return slots;
}

inline size_t board_bytes(size_t tiles) { return (1 + tree_slots(tiles)) * sizeof(Slot); }

struct Ticket {
    unsigned tile;
    unsigned tag;  // odd, so a slot of zeros never matches
};

// Readies the board for the next scan. The tag lives here, not in a kernel argument, because a
// CUDA graph replays its arguments unchanged.
__device__ inline void close_ticket_office(Board board, unsigned tag) {
    atomicAdd(board.counter, (2ull << 32) - gridDim.x);
    // Tags repeat after 2^31 scans. Twice in that time, wipe the slots that this scan leaves alone.
    if ((tag & INT32_MAX) == INT32_MAX)
        for (Slot *slot = board.slots + tree_slots(gridDim.x); slot < board.end; slot++) *slot = {};
}

// Tiles go to blocks in the order in which the blocks start, whatever their blockIdx. So a block
// only ever waits for blocks that are already running. All threads of the block call this, once.
__device__ inline Ticket take_ticket(Board board) {
    if (gridDim.x == 1) return {};
    __shared__ Ticket ticket;
    if (threadIdx.x == 0) {
        unsigned long long counter = atomicAdd(board.counter, 1);
        ticket = {(unsigned)counter, (unsigned)(counter >> 32) | 1};
        if (ticket.tile == gridDim.x - 1) close_ticket_office(board, ticket.tag);
    }
    __syncthreads();
    return ticket;
}

// `volatile` makes each access go to memory that all blocks see, every time.
template <class T>
__device__ void publish(volatile Slot *slot, T total, unsigned tag) {
    unsigned pieces[SLOT_WORDS] = {}, piece = 0, lane = threadIdx.x % WARP_SIZE;
    memcpy(pieces, &total, sizeof(T));
    for (int w = 0; w < SLOT_WORDS; w++) piece = lane == w ? pieces[w] : piece;
    if (lane < SLOT_WORDS) slot->words[lane] = (uint64_t)tag << 32 | piece;
}

template <class T>
__device__ T wait_for(const volatile Slot *slot, unsigned tag) {
    constexpr int WORDS = (sizeof(T) + 3) / 4;
    unsigned pieces[WORDS];
    for (bool ready = false; !ready;) {
        ready = true;
        for (int w = 0; w < WORDS; w++) {
            uint64_t word = slot->words[w];
            pieces[w] = (unsigned)word;
            ready &= word >> 32 == tag;
        }
    }
    T total;
    memcpy(&total, pieces, sizeof(T));
    return total;
}

// Publishes this tile's total and returns the fold of all earlier tiles. The first warp calls it.
template <class T, class Op>
__device__ T look_back(T total, Op op, Ticket ticket, Board board) {
    T earlier = op.identity();
    Slot *level = board.slots;
    unsigned node = ticket.tile, nodes = gridDim.x;
    bool ends_node = true;  // whether this tile is the last one under `node`
    while (true) {
        if (ends_node) publish(level + node, total, ticket.tag);
        if (node == 0) return earlier;

        unsigned lane = threadIdx.x, rank = node % WARP_SIZE;
        T sibling = op.identity(), siblings;
        if (lane < rank) sibling = wait_for<T>(level + node - rank + lane, ticket.tag);
        warp_scan_exclusive(sibling, op, &siblings);
        earlier = op(siblings, earlier);
        total = op(siblings, total);

        ends_node &= rank == WARP_SIZE - 1;
        level += nodes, nodes /= WARP_SIZE, node /= WARP_SIZE;
    }
}

// block_scan_exclusive, one size up: returns the fold of the values of all lower threads of this
// block and of all threads of blocks with earlier tickets. All threads call it, once.
template <class T, class Op>
__device__ T grid_scan_exclusive(T value, Op op, Ticket ticket, Board board) {
    T total;
    T earlier_threads = block_scan_exclusive(value, op, &total);
    if (gridDim.x == 1) return earlier_threads;

    __shared__ T earlier_tiles;
    if (threadIdx.x < WARP_SIZE) {
        T earlier = look_back(total, op, ticket, board);
        if (threadIdx.x == 0) earlier_tiles = earlier;
    }
    __syncthreads();
    return op(earlier_tiles, earlier_threads);
}
