// What the stage tests cannot reach in the reference's look-back: more tiles than a simulated array
// can have, and the scans after which its tags repeat.
#include "../../reference/5-single-pass/single_pass.cuh"
#include "cuda_check.h"

#include <assert.h>
#include <vector>

// x -> times * x + plus. Composing these is associative and not commutative.
struct Line {
    unsigned times, plus;
};

struct Compose {
    __host__ __device__ Line identity() const { return {1, 0}; }
    __host__ __device__ Line operator()(Line first, Line second) const {
        return {first.times * second.times, first.plus * second.times + second.plus};
    }
};

static __host__ __device__ Line line_of(unsigned tile, unsigned seed) {
    return {(tile + seed) * 2654435761u | 1, tile * 40503u + seed};
}

static __global__ void look_back_only(Line *earlier, unsigned seed, Board board) {
    Ticket ticket = take_ticket(board);
    Line mine = threadIdx.x == 0 ? line_of(ticket.tile, seed) : Compose().identity();
    Line prefix = grid_scan_exclusive(mine, Compose(), ticket, board);
    if (threadIdx.x == 0) earlier[ticket.tile] = prefix;
}

constexpr unsigned MOST_TILES = 2100;

static void expect_right(ScanWorkspace workspace, unsigned tiles, unsigned seed) {
    Line *earlier, expected = Compose().identity();
    CUDA_CHECK(cudaMallocManaged(&earlier, tiles * sizeof *earlier));
    look_back_only<<<tiles, TILE_THREADS>>>(earlier, seed, Board(workspace));
    CUDA_CHECK(cudaDeviceSynchronize());
    for (unsigned tile = 0; tile < tiles; tile++) {
        assert(earlier[tile].times == expected.times && earlier[tile].plus == expected.plus);
        expected = Compose()(expected, line_of(tile, seed));
    }
    CUDA_CHECK(cudaFree(earlier));
}

static void skip_to_scan(ScanWorkspace workspace, uint64_t number) {
    uint64_t counter = 2 * number << 32;
    CUDA_CHECK(cudaMemcpy(workspace.memory, &counter, sizeof counter, cudaMemcpyHostToDevice));
}

static size_t words_tagged(ScanWorkspace workspace, unsigned tag) {
    Board board(workspace);
    std::vector<uint64_t> words(board.end - board.words);
    CUDA_CHECK(cudaMemcpy(words.data(), board.words, words.size() * sizeof words[0],
                          cudaMemcpyDeviceToHost));
    size_t count = 0;
    for (uint64_t word : words) count += word >> 32 == tag;
    return count;
}

int main() {
    ScanWorkspace workspace = {NULL, board_bytes(MOST_TILES)};
    CUDA_CHECK(cudaMalloc(&workspace.memory, workspace.bytes));
    CUDA_CHECK(cudaMemset(workspace.memory, 0, workspace.bytes));

    expect_right(workspace, MOST_TILES, 1);
    assert(words_tagged(workspace, 1) >= MOST_TILES);

    // Only short scans follow, up to the last tag. The first scan's words must be gone by then.
    skip_to_scan(workspace, (1u << 31) - 1);
    expect_right(workspace, 33, 2);
    assert(words_tagged(workspace, 1) == 0);
    expect_right(workspace, 1025, 3);
    assert(words_tagged(workspace, 1) >= 1025);

    CUDA_CHECK(cudaFree(workspace.memory));
    puts("all right");
    return 0;
}
