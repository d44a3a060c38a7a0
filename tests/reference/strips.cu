// What the stage tests cannot reach in the reference's strips: the long runs of very long arrays,
// from every alignment. Seeded random cases, checked against a loop.
#include "../../reference/6-plans/plan.cuh"
#include "cuda_check.h"

#include <assert.h>
#include <random>
#include <vector>

static std::mt19937 dice(5);

template <class T>
static void expect_right(ScanWorkspace workspace, int run_chunks, int in_skew, int out_skew) {
    size_t tile_items = TILE_THREADS * run_chunks * Chunk<T>::ITEMS;
    size_t n = 1 + dice() % (tile_items + tile_items / 4);
    ScanMode mode = {dice() % 2 == 0, dice() % 2 == 0};
    std::vector<T> items(n), result(n);
    for (T &item : items) item = dice();

    // The items before each array stay unwritten, and both end where their allocations do.
    T *in, *out;
    CUDA_CHECK(cudaMalloc(&in, (in_skew + n) * sizeof(T)));
    CUDA_CHECK(cudaMalloc(&out, (out_skew + n) * sizeof(T)));
    CUDA_CHECK(cudaMemcpy(in + in_skew, items.data(), n * sizeof(T), cudaMemcpyHostToDevice));
    scan_tiles<<<(n + tile_items - 1) / tile_items, TILE_THREADS, shared_bytes_for(run_chunks)>>>(
        out + out_skew, in + in_skew, n, Add<T>(), mode, run_chunks, Board(workspace));
    CUDA_CHECK(cudaMemcpy(result.data(), out + out_skew, n * sizeof(T), cudaMemcpyDeviceToHost));

    T sum = 0;
    for (size_t step = 0; step < n; step++) {
        size_t i = mode.backward ? n - 1 - step : step;
        assert(result[i] == T(mode.inclusive ? sum + items[i] : sum));
        sum += items[i];
    }
    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
}

template <class T>
static void expect_every_skew_right(ScanWorkspace workspace) {
    constexpr int ITEMS = Chunk<T>::ITEMS;
    for (int skew = 0; skew < ITEMS; skew++) {
        expect_right<T>(workspace, 1 + 2 * (dice() % 3), skew, (skew + 1) % ITEMS);
        expect_right<T>(workspace, MAX_RUN_CHUNKS, skew, dice() % ITEMS);
    }
}

int main() {
    ScanWorkspace workspace = {NULL, board_bytes(2)};
    CUDA_CHECK(cudaMalloc(&workspace.memory, workspace.bytes));
    CUDA_CHECK(cudaMemset(workspace.memory, 0, workspace.bytes));
    expect_every_skew_right<uint8_t>(workspace);
    expect_every_skew_right<uint16_t>(workspace);
    expect_every_skew_right<uint32_t>(workspace);
    expect_every_skew_right<uint64_t>(workspace);
    CUDA_CHECK(cudaFree(workspace.memory));
    puts("all right");
    return 0;
}
