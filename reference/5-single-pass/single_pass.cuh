// Stage 5: the whole scan in one launch, reading and writing each item once.
//
// A block holds its tile in shared memory (tile.cuh) while it finds out what came before it
// (look_back.cuh). That takes stage 2's four trips through global memory down to a copy's two.
#pragma once

#include "look_back.cuh"
#include "single_pass.h"
#include "tile.cuh"

constexpr int MAX_RUN_CHUNKS = 11;       // 44 KB a tile: every GPU grants a block 48 KB
constexpr unsigned ENOUGH_TILES = 1024;  // about as many blocks as a large GPU runs at once
constexpr unsigned PREFETCH_TILES = 24;

// Long runs spread the cost of looking back over many items, but a short array is better cut into
// enough tiles to keep the whole device busy. The shortest runs pay only while the look-back has
// one level.
struct Tiling {
    int run_chunks = 1;
    size_t bytes;

    explicit Tiling(size_t bytes) : bytes(bytes) {
        if (tiles() > WARP_SIZE) run_chunks = 3;
        while (run_chunks < MAX_RUN_CHUNKS && tiles() > ENOUGH_TILES) run_chunks += 2;
    }
    size_t tile_bytes() const { return (size_t)TILE_THREADS * run_chunks * CHUNK_BYTES; }
    size_t tiles() const { return (bytes + tile_bytes() - 1) / tile_bytes(); }

    // Neither this nor any shorter array has more tiles.
    size_t most_tiles() const { return tiles() < ENOUGH_TILES ? ENOUGH_TILES : tiles(); }
};

// Asks the L2 cache for a tile some way after this block's, whose block will then wait less for it.
// It is only a hint, and GPUs before Hopper do without. The first tiles start together, and there
// it would only get in the way.
template <class T, class Layout>
__device__ void prefetch_ahead(const T *in, Layout layout, size_t tile_items, bool backward) {
#if __CUDA_ARCH__ >= 900
    unsigned tile = blockIdx.x + PREFETCH_TILES;
    if (threadIdx.x != WARP_SIZE || tile < ENOUGH_TILES || tile >= gridDim.x - 1) return;
    size_t first = (backward ? gridDim.x - 1 - tile : tile) * tile_items;
    size_t start = layout.offset(first), span = layout.offset(first + tile_items) - start;
    if (span > tile_items + tile_items / 4) return;  // too much of it is padding
    uintptr_t address = (uintptr_t)(in + start) / CHUNK_BYTES * CHUNK_BYTES;
    unsigned bytes = span * sizeof(T) / CHUNK_BYTES * CHUNK_BYTES;
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(address), "r"(bytes));
#endif
}

// Starting a kernel takes about as long as scanning a short array. From Hopper on, a kernel may
// start while the one before it in the stream still runs, and do its waiting on the device. Code
// built for an older GPU cannot wait so, even on a newer one, and graphs need CUDA 12.3 for it.
constexpr int BUILT_FOR[] = {__CUDA_ARCH_LIST__};  // the oldest first
constexpr bool MAY_START_EARLY = BUILT_FOR[0] >= 900 && CUDART_VERSION >= 12030;

// Returns once the kernel before this one has ended, and lets the next one start.
__device__ inline void wait_for_earlier_kernel() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Like <<<...>>>, for a kernel that calls wait_for_earlier_kernel before it touches global memory.
template <class Kernel, class... Arguments>
cudaError_t launch_early(Kernel kernel, unsigned blocks, unsigned threads, size_t shared_bytes,
                         cudaStream_t stream, Arguments... arguments) {
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {blocks, threads, shared_bytes, stream, &early, MAY_START_EARLY};
    cudaLaunchKernelEx(&config, kernel, arguments...);
    return cudaGetLastError();
}

template <class T, class Op>
__global__ void __launch_bounds__(TILE_THREADS)
    scan_tiles(T *out, const T *in, size_t n, Op op, ScanMode mode, int run_chunks, Board board) {
    Contiguous layout = {n};
    prefetch_ahead(in, layout, TILE_THREADS * run_chunks * Chunk<T>::ITEMS, mode.backward);
    wait_for_earlier_kernel();
    Ticket ticket = take_ticket(board);
    Strip<T, Contiguous> strip(layout, ticket.tile, run_chunks, mode.backward);
    strip.load(in, op.identity());

    T run_total = op.identity();
    strip.read_run([&](T item) { run_total = op(run_total, item); });

    T prefix = grid_scan_exclusive(run_total, op, ticket, board);

    strip.rewrite_run([&](T item) {
        T earlier = prefix;
        prefix = op(prefix, item);
        return mode.inclusive ? prefix : earlier;
    });
    strip.store(out);
}

template <class T>
size_t scan_workspace_bytes(size_t max_items) {
    return board_bytes(Tiling(max_items * sizeof(T)).most_tiles());
}

template <class T, class Op>
cudaError_t scan_single_pass(T *out, const T *in, size_t n, Op op, ScanMode mode,
                             ScanWorkspace workspace, cudaStream_t stream) {
    if (n == 0) return cudaSuccess;
    Tiling tiling(n * sizeof(T));
    return launch_early(scan_tiles<T, Op>, tiling.tiles(), TILE_THREADS,
                        shared_bytes_for(tiling.run_chunks), stream, out, in, n, op, mode,
                        tiling.run_chunks, Board(workspace));
}
