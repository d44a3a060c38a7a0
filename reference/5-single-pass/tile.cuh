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

#include "look_back.cuh"

#include <cuda_pipeline_primitives.h>
#include <stdint.h>

constexpr int TILE_WARPS = TILE_THREADS / WARP_SIZE;
constexpr int CHUNK_BYTES = 16;

template <class T>
union Chunk {
    static constexpr int ITEMS = CHUNK_BYTES / sizeof(T);
    uint4 whole;  // moves in one instruction
    T items[ITEMS];
};

// The 16 bytes that start `skip` bytes into the two chunks at `pair`. Registers cannot be indexed,
// so the words move down by 8 bytes or not, then by 4 or not, and then by what is left.
__device__ inline uint4 straddling_chunk(const uint4 *pair, unsigned skip) {
    uint4 a = pair[0], b = pair[1];
    unsigned words[] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
    for (int w = 0; w < 6; w++) words[w] = skip & 8 ? words[w + 2] : words[w];
    for (int w = 0; w < 5; w++) words[w] = skip & 4 ? words[w + 1] : words[w];
    for (int w = 0; w < 4; w++) words[w] = __funnelshift_r(words[w], words[w + 1], skip % 4 * 8);
    return {words[0], words[1], words[2], words[3]};
}

// A layout says where in global memory the items are. This is the plain one; stage 7 has another.
struct Contiguous {
    size_t items;

    __device__ size_t offset(size_t item) const { return item; }

    // Whether each `group` items, counting from item `begin`, are neighbours in memory too.
    __device__ bool keeps_together(int /* group */, int /* begin */) const { return true; }

    // Visits the offsets of the items first, first + step, first + 2 * step ...
    struct Cursor {
        size_t offset;
        int step;
        __device__ void advance() { offset += step; }
    };
    __device__ Cursor cursor(size_t first, int step) const { return {first, step}; }
};

// The dynamic shared memory that a block needs. Each strip has a spare chunk after it.
inline size_t shared_bytes_for(int run_chunks) {
    return (TILE_THREADS * run_chunks + TILE_WARPS) * CHUNK_BYTES;
}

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
        size_t warp = threadIdx.x / WARP_SIZE, strip = (size_t)tile * TILE_WARPS + warp;
        size_t strip_items = WARP_SIZE * run_items;
        items = (T *)tile_memory + warp * (strip_items + CHUNK_ITEMS);
        first = (backward ? (size_t)gridDim.x * TILE_WARPS - 1 - strip : strip) * strip_items;
        count = first < layout.items ? min(layout.items - first, strip_items) : 0;
        run_start = (backward ? WARP_SIZE - 1 - lane : lane) * run_items;
    }

    // Fills the strip, with `padding` past the array's end. An asynchronous copy holds no register,
    // so the whole tile can be on its way at once.
    __device__ void load(const T *in, T padding) {
        // Such a copy must be aligned at both ends. So the items of an unaligned array land a
        // little too high, reaching into the strip's spare chunk, and then slide down.
        Span chunks = whole_chunks(in);
        int skew = chunks.begin ? CHUNK_ITEMS - chunks.begin : 0;
        T *landing = items + skew;
        for_each_piece<CHUNK_ITEMS>(chunks, [&](int i, size_t offset) {
            __pipeline_memcpy_async(landing + i, in + offset, CHUNK_BYTES);
        });
        for_each_item_outside(chunks, [&](int i, size_t offset) {
            if constexpr (sizeof(T) >= 4 && alignof(T) == sizeof(T))
                __pipeline_memcpy_async(landing + i, in + offset, sizeof(T));
            else
                landing[i] = in[offset];
        });
        int room = WARP_SIZE * run_items + chunks.begin;  // to the end of the last chunk in use
        if (lane < skew) items[lane] = padding;
#pragma unroll 1
        for (int i = count + lane; i < room; i += WARP_SIZE) landing[i] = padding;
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncwarp();
        if (skew) slide_down(skew);
    }

    // A streaming store tells the cache to let go of the output first, and so of the input later.
    __device__ void store(T *out) const {
        __syncwarp();
        Span chunks = whole_chunks(out);
        for_each_piece<CHUNK_ITEMS>(chunks, [&](int i, size_t offset) {
            const uint4 *home = (uint4 *)(items + i - chunks.begin);
            uint4 chunk = *home;
            if (chunks.begin) chunk = straddling_chunk(home, chunks.begin * sizeof(T));
            __stcs((uint4 *)(out + offset), chunk);
        });
        for_each_item_outside(chunks, [&](int i, size_t offset) { out[offset] = items[i]; });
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
    struct Span {
        int begin, end;
    };

    __device__ uint4 *run_chunk(int c) const {
        return (uint4 *)(items + run_start) + (backward ? run_chunks - 1 - c : c);
    }

    __device__ static void reverse(Chunk<T> &chunk) {
        const Chunk<T> was = {chunk.whole};
        for (int i = 0; i < CHUNK_ITEMS; i++) chunk.items[i] = was.items[CHUNK_ITEMS - 1 - i];
    }

    __device__ void slide_down(int skew) {
#pragma unroll 1
        for (int c = 0; c < run_chunks; c++) {
            uint4 *home = (uint4 *)items + c * WARP_SIZE + lane;
            uint4 chunk = straddling_chunk(home, skew * sizeof(T));
            __syncwarp();
            *home = chunk;
        }
        __syncwarp();
    }

    // Which of the strip's items fill whole, aligned chunks of `array`.
    __device__ Span whole_chunks(const T *array) const {
        int bytes_before = -(uintptr_t)array % CHUNK_BYTES, begin = bytes_before / sizeof(T);
        if (bytes_before % sizeof(T) || begin > count || !layout.keeps_together(CHUNK_ITEMS, begin))
            return {0, 0};
        return {begin, count - (count - begin) % CHUNK_ITEMS};
    }

    // Deals a span's items round the lanes, ITEMS at a time.
    template <int ITEMS, class Move>
    __device__ void for_each_piece(Span span, Move move) const {
        int i = span.begin + lane * ITEMS;
        if (i >= span.end) return;
        auto cursor = layout.cursor(first + i, WARP_SIZE * ITEMS);
#pragma unroll 4
        for (; i < span.end; i += WARP_SIZE * ITEMS, cursor.advance()) move(i, cursor.offset);
    }

    template <class Move>
    __device__ void for_each_item_outside(Span chunks, Move move) const {
        if (lane < chunks.begin) move(lane, layout.offset(first + lane));
        for_each_piece<1>({chunks.end, count}, move);
    }
};
