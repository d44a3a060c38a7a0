// Stage 5, within a block: moving a tile between global and shared memory.
//
// Global memory is fastest when neighbouring lanes touch neighbouring 16-byte chunks. A scan is
// cheapest when each thread has a long run of neighbouring items to itself. Shared memory gives
// both: each warp copies its strip of the tile in the first order and works on it in the second.
//
//     tile    | strip of warp 0                     | strip of warp 1 ...
//     strip   | run of lane 0   | run of lane 1   | ...
//     run     |chunk|chunk|chunk|
//
// A run is an odd number of chunks, so the lanes' runs start in different banks without padding.
#pragma once

#include "block_scan.h"

#include <cuda_pipeline_primitives.h>
#include <stdint.h>

constexpr int TILE_THREADS = 256;
constexpr int CHUNK_BYTES = 16;
constexpr int MAX_RUN_CHUNKS = 11;  // 44 KB a tile: every GPU grants a block 48 KB
constexpr size_t ENOUGH_TILES = 128;
constexpr unsigned PREFETCH_BYTES = 3072 << 10;

template <class T>
union Chunk {
    static constexpr int ITEMS = CHUNK_BYTES / sizeof(T);
    uint4 whole;  // moves in one instruction
    T items[ITEMS];
};

// How an array is cut up. Long runs spread the cost of looking back over many items, but a short
// array is better cut into enough tiles to keep the whole device busy.
struct Tiling {
    int run_chunks = 1;
    size_t bytes;

    explicit Tiling(size_t bytes) : bytes(bytes) {
        while (run_chunks < MAX_RUN_CHUNKS && tiles() > ENOUGH_TILES) run_chunks += 2;
    }
    size_t tile_bytes() const { return (size_t)TILE_THREADS * run_chunks * CHUNK_BYTES; }
    size_t tiles() const { return (bytes + tile_bytes() - 1) / tile_bytes(); }

    // The most tiles that this or any shorter array has.
    size_t most_tiles() const {
        return run_chunks > 1 && tiles() < ENOUGH_TILES ? ENOUGH_TILES : tiles();
    }
};

// Asks the L2 cache for a tile some way after this one, whose block will then wait less for it.
// It is only a hint, and GPUs before Hopper do without.
template <class T>
__device__ void prefetch_ahead(const T *in, unsigned tile, int run_chunks, bool backward) {
#if __CUDA_ARCH__ >= 900
    if (threadIdx.x != WARP_SIZE) return;
    unsigned tile_bytes = TILE_THREADS * run_chunks * CHUNK_BYTES;
    tile += PREFETCH_BYTES / tile_bytes;
    if (tile >= gridDim.x - 1) return;  // so that it is never a tile at either end of the array
    size_t start = (size_t)(backward ? gridDim.x - 1 - tile : tile) * tile_bytes;
    uintptr_t address = ((uintptr_t)in + start) / CHUNK_BYTES * CHUNK_BYTES;
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(address), "r"(tile_bytes));
#endif
}

// A layout says where in global memory the items are. This is the plain one; stage 7 has another.
struct Contiguous {
    size_t items;

    // Whether neighbours are neighbours in memory too, within each aligned group of this many.
    __device__ bool keeps_together(int) const { return true; }

    // Visits the offsets of the items first, first + step, first + 2 * step ...
    struct Cursor {
        size_t offset;
        int step;
        __device__ void advance() { offset += step; }
    };
    __device__ Cursor cursor(size_t first, int step) const { return {first, step}; }
};

// One warp's part of a tile, in shared memory. A backward scan only changes who gets what: tiles,
// strips, runs and items are all dealt from the far end.
template <class T, class Layout>
struct Strip {
    static constexpr int CHUNK_ITEMS = Chunk<T>::ITEMS;
    Layout layout;
    bool backward;
    int lane, run_chunks, run_items;
    int run_start;  // of this thread's run, in the strip
    size_t first;   // the strip's first item, in the array
    int count;      // how many of the strip's items are inside the array
    T *items;

    __device__ Strip(Layout layout, unsigned tile, int run_chunks, bool backward)
        : layout(layout), backward(backward), lane(threadIdx.x % WARP_SIZE), run_chunks(run_chunks),
          run_items(run_chunks * CHUNK_ITEMS) {
        extern __shared__ uint4 tile_memory[];
        constexpr size_t WARPS = TILE_THREADS / WARP_SIZE;
        size_t warp = threadIdx.x / WARP_SIZE, strip = tile * WARPS + warp;
        size_t strip_items = WARP_SIZE * run_items;
        items = (T *)tile_memory + warp * strip_items;
        first = (backward ? gridDim.x * WARPS - 1 - strip : strip) * strip_items;
        count = first < layout.items ? min(layout.items - first, strip_items) : 0;
        run_start = (backward ? WARP_SIZE - 1 - lane : lane) * run_items;
    }

    // Fills the strip, with `padding` past the array's end. An asynchronous copy holds no register,
    // so the whole tile can be on its way at once.
    __device__ void load(const T *in, T padding) {
        int whole = items_in_chunks(in);
        for_each_piece<CHUNK_ITEMS>(0, whole, [&](int i, size_t offset) {
            __pipeline_memcpy_async(items + i, in + offset, CHUNK_BYTES);
        });
        for_each_piece<1>(whole, count, [&](int i, size_t offset) {
            if constexpr (sizeof(T) >= 4 && alignof(T) == sizeof(T))
                __pipeline_memcpy_async(items + i, in + offset, sizeof(T));
            else
                items[i] = in[offset];
        });
#pragma unroll 1
        for (int i = count + lane; i < WARP_SIZE * run_items; i += WARP_SIZE) items[i] = padding;
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncwarp();
    }

    __device__ void store(T *out) const {
        __syncwarp();
        int whole = items_in_chunks(out);
        for_each_piece<CHUNK_ITEMS>(0, whole, [&](int i, size_t offset) {
            *(uint4 *)(out + offset) = *(uint4 *)(items + i);
        });
        for_each_piece<1>(whole, count, [&](int i, size_t offset) { out[offset] = items[i]; });
    }

    // Calls visit(item) for each item of this thread's run, in the scan's order.
    template <class Visit>
    __device__ void read_run(Visit visit) const {
#pragma unroll 1
        for (int c = 0; c < run_chunks; c++) {
            Chunk<T> chunk = {*run_chunk(c)};
            if (backward) reverse(chunk);
            for (int i = 0; i < CHUNK_ITEMS; i++) visit(chunk.items[i]);
        }
    }

    // The same, but each item is replaced with what rewrite(item) returns.
    template <class Rewrite>
    __device__ void rewrite_run(Rewrite rewrite) {
#pragma unroll 1
        for (int c = 0; c < run_chunks; c++) {
            uint4 *home = run_chunk(c);
            Chunk<T> chunk = {*home};
            if (backward) reverse(chunk);
            for (int i = 0; i < CHUNK_ITEMS; i++) chunk.items[i] = rewrite(chunk.items[i]);
            if (backward) reverse(chunk);
            *home = chunk.whole;
        }
    }

  private:
    __device__ uint4 *run_chunk(int c) const {
        return (uint4 *)(items + run_start) + (backward ? run_chunks - 1 - c : c);
    }

    __device__ static void reverse(Chunk<T> &chunk) {
        const Chunk<T> was = {chunk.whole};
        for (int i = 0; i < CHUNK_ITEMS; i++) chunk.items[i] = was.items[CHUNK_ITEMS - 1 - i];
    }

    // How many of the strip's items can move to or from `array` as whole, aligned chunks.
    __device__ int items_in_chunks(const T *array) const {
        bool aligned = (uintptr_t)array % CHUNK_BYTES == 0 && layout.keeps_together(CHUNK_ITEMS);
        return aligned ? count - count % CHUNK_ITEMS : 0;
    }

    // Deals the strip's items from `begin` to `end` round the lanes, ITEMS at a time.
    template <int ITEMS, class Move>
    __device__ void for_each_piece(int begin, int end, Move move) const {
        int i = begin + lane * ITEMS;
        if (i >= end) return;
        auto cursor = layout.cursor(first + i, WARP_SIZE * ITEMS);
#pragma unroll 4
        for (; i < end; i += WARP_SIZE * ITEMS, cursor.advance()) move(i, cursor.offset);
    }
};
