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

// A block that looks back has a warp to publish, and a warp for each level of the tallest tree.
constexpr int LEVEL_BITS = 5, LEVELS = 7;
constexpr int TILE_THREADS = (1 + LEVELS) * WARP_SIZE;

// One published value. Each word holds 32 bits of it under the tag of the scan that wrote it. A
// word arrives whole or not at all, so no flag and no fence is needed, and as each scan has a new
// tag, nothing is cleared between scans.
// A slot fills whole memory sectors, so writers never share one.
constexpr int SLOT_WORDS = 4;
template <class T>
struct alignas(16) Slot {
    static constexpr int WORDS = SLOT_WORDS;
    uint64_t words[WORDS];
};

// The workspace: a counter, in a cache line of its own, and then the slots.
struct Board {
    static constexpr size_t COUNTER_BYTES = 128;
    unsigned long long *counter;  // high half: twice the scans so far; low half: tickets taken
    uint64_t *words, *end;

    explicit Board(ScanWorkspace workspace)
        : counter((unsigned long long *)workspace.memory),
          words((uint64_t *)workspace.memory + COUNTER_BYTES / sizeof *words),
          end((uint64_t *)workspace.memory + workspace.bytes / sizeof *words) {}
};

// The tree lies level by level.
__host__ __device__ inline size_t slots_for(size_t tiles) {
    size_t slots = 0;
    for (; tiles > 0; tiles /= WARP_SIZE) slots += tiles;
    return slots;
}

// Enough for values of any type.
inline size_t board_bytes(size_t tiles) {
    return Board::COUNTER_BYTES + slots_for(tiles) * sizeof(Slot<uint4>);
}

struct Ticket {
    unsigned tile;
    unsigned tag;  // odd, so a slot of zeros never matches
};

// Tiles go to blocks in the order in which the blocks start, whatever their blockIdx. So a block
// only ever waits for blocks that are already running. All threads of the block call this, once.
//
// The tag comes from the counter too, since a CUDA graph would replay a kernel argument unchanged.
__device__ inline Ticket take_ticket(Board board) {
    if (gridDim.x == 1) return {};
    __shared__ Ticket ticket;
    if (threadIdx.x == 0) {
        unsigned long long counter = atomicAdd(board.counter, 1);
        ticket = {(unsigned)counter, (unsigned)(counter >> 32) | 1};
        if (ticket.tile == gridDim.x - 1) atomicAdd(board.counter, (2ull << 32) - gridDim.x);
    }
    __syncthreads();
    return ticket;
}

// Tags repeat after 2^31 scans. Twice in that time, wipe the slots that this scan leaves alone.
template <class T>
__device__ void wipe_old_tags(Ticket ticket, Board board) {
    if (ticket.tile != 0 || (ticket.tag & INT32_MAX) != INT32_MAX) return;
    uint64_t *unused = board.words + slots_for(gridDim.x) * Slot<T>::WORDS;
#pragma unroll 1
    for (uint64_t *word = unused + threadIdx.x; word < board.end; word += blockDim.x) *word = 0;
}

// A whole warp calls this, and a lane writes each word.
template <class T>
__device__ void publish(Slot<T> *slot, T value, unsigned tag) {
    uint64_t halves[2] = {};
    memcpy(halves, &value, sizeof(T));
    unsigned lane = threadIdx.x % WARP_SIZE,
             piece = (lane < 2 ? halves[0] : halves[1]) >> lane % 2 * 32;
    uint64_t word = (uint64_t)tag << 32 | piece;
    if (lane < Slot<T>::WORDS) ((volatile uint64_t *)slot->words)[lane] = word;
}

// A volatile load goes to memory that all blocks see, every time. This one takes two words at once.
__device__ inline bool read_pair(unsigned *pieces, const uint64_t *words, unsigned tag) {
    uint64_t a, b;
    asm volatile("ld.volatile.v2.u64 {%0, %1}, [%2];" : "=l"(a), "=l"(b) : "l"(words) : "memory");
    pieces[0] = (unsigned)a, pieces[1] = (unsigned)b;
    return a >> 32 == tag && b >> 32 == tag;
}

template <class T>
__device__ T wait_for(const Slot<T> *slot, unsigned tag) {
    unsigned pieces[4];
    while (!read_pair(pieces, slot->words, tag) ||
           (sizeof(T) > 8 && !read_pair(pieces + 2, slot->words + 2, tag))) {
    }
    T value;
    memcpy(&value, pieces, sizeof(T));
    return value;
}

// A place in the tree.
template <class T>
struct Node {
    Slot<T> *level;
    unsigned index, level_size;

    __device__ Slot<T> *slot() const { return level + index; }
    __device__ unsigned rank() const { return index % WARP_SIZE; }  // among its parent's children
    __device__ Node parent() const {
        return {level + level_size, index / WARP_SIZE, level_size / WARP_SIZE};
    }
};

// A whole warp calls this, and a lane waits for each sibling.
template <class T, class Op>
__device__ T fold_earlier_siblings(Node<T> node, Op op, unsigned tag) {
    unsigned lane = threadIdx.x % WARP_SIZE;
    T sibling = op.identity();
    if (lane < node.rank()) sibling = wait_for(node.slot() - node.rank() + lane, tag);
    return shuffle_from(warp_scan_inclusive(sibling, op), WARP_SIZE - 1);
}

// Publishes this tile's total and returns the fold of all earlier tiles. All threads call it.
// Each level costs a trip to memory, so the warps make those trips side by side.
template <class T, class Op>
__device__ T look_back(T total, Op op, Ticket ticket, Board board) {
    __shared__ T folds[LEVELS];
    unsigned warp = threadIdx.x / WARP_SIZE;
    Node<T> node = {(Slot<T> *)board.words, ticket.tile, gridDim.x};
    if (warp == LEVELS) {
        publish(node.slot(), total, ticket.tag);
        for (; node.rank() == WARP_SIZE - 1; node = node.parent()) {
            total = op(fold_earlier_siblings(node, op, ticket.tag), total);
            publish(node.parent().slot(), total, ticket.tag);
        }
    } else if (ticket.tile >> LEVEL_BITS * warp) {
#pragma unroll 1
        for (unsigned level = 0; level < warp; level++) node = node.parent();
        T fold = fold_earlier_siblings(node, op, ticket.tag);
        if (threadIdx.x % WARP_SIZE == 0) folds[warp] = fold;
    }
    __syncthreads();

    T earlier = op.identity();
#pragma unroll 1
    for (unsigned level = 0, digits = ticket.tile; digits > 0; level++, digits >>= LEVEL_BITS)
        earlier = op(folds[level], earlier);
    return earlier;
}

// block_scan_exclusive, one size up: returns the fold of the values of all lower threads of this
// block and of all threads of blocks with earlier tickets. All threads call it, once.
template <class T, class Op>
__device__ T grid_scan_exclusive(T value, Op op, Ticket ticket, Board board) {
    T total;
    T earlier_threads = block_scan_exclusive(value, op, &total);
    if (gridDim.x == 1) return earlier_threads;
    wipe_old_tags<T>(ticket, board);
    return op(look_back(total, op, ticket, board), earlier_threads);
}
