// However many cores run a launch, its memory, counts and findings are the same. Each kernel here
// behaves until a late block, so that a parallel run has changed much before it is taken back.
#include "scanlab_sim.h"

#include <cstring>
#include <string>
#include <vector>

constexpr int THREADS = 128, BLOCKS = 300, N = THREADS * BLOCKS;

enum Twist { NONE, RACE, STRAY, ATOMIC, NARROW, UNWRITTEN, TWISTS };

__global__ void update(int *data, int *fresh, int *count, Twist twist, int late_block) {
    __shared__ int tile[2 * THREADS];
    const int i = blockIdx.x * THREADS + threadIdx.x;
    tile[2 * threadIdx.x] = data[i];
    __syncthreads();
    data[i] = 3 * tile[2 * (THREADS - 1 - threadIdx.x)] + 1;
    if (blockIdx.x == late_block) {
        if (twist == RACE) data[i] += data[threadIdx.x + THREADS * (late_block / 2)];
        if (twist == STRAY) data[i + N] = 1;
        if (twist == ATOMIC) atomicAdd(count, 1);
        if (twist == NARROW) reinterpret_cast<char *>(&data[i])[1] = 7;
        if (twist == UNWRITTEN) data[i] = fresh[i];
    }
    fresh[i] = i;
}

static std::string findings;

static void keep(const Finding *finding) {
    findings += std::string(finding_kind_name(finding->kind)) + ": " + finding->message + " x" +
                std::to_string(finding->count) + "\n";
    for (int i = 0; i < finding->note_count; i++) findings += finding->notes[i].text;
}

struct Outcome {
    std::vector<int> data;
    std::string findings;
    SimCounts counts;
};

static Outcome run(const char *cores, Twist twist, int late_block) {
    setenv("SCANLAB_THREADS", cores, 1);
    sim_reset();
    findings.clear();
    std::vector<int> values(N + 1);
    for (int i = 0; i < N; i++) values[i] = i * 7919 % 1000;
    int *data, *fresh, *count;
    cudaMalloc(&data, N * sizeof(int));
    cudaMalloc(&fresh, N * sizeof(int));
    cudaMalloc(&count, sizeof(int));
    cudaMemset(count, 0, sizeof(int));
    cudaMemcpy(data, values.data(), N * sizeof(int), cudaMemcpyDefault);
    update<<<BLOCKS, THREADS>>>(data, fresh, count, twist, late_block);
    cudaMemcpy(values.data(), data, N * sizeof(int), cudaMemcpyDefault);
    cudaMemcpy(&values[N], count, sizeof(int), cudaMemcpyDefault);
    cudaFree(count);
    cudaFree(fresh);
    cudaFree(data);
    return {values, findings, sim_totals().kernels};
}

int main() {
    static const char *const kinds[TWISTS] = {"bank-conflict",        "global-race",
                                              "global-out-of-bounds", "bank-conflict",
                                              "bank-conflict",        "global-uninitialized"};
    sim_set_reporter(keep);
    int failures = 0;
    for (int twist = NONE; twist < TWISTS; twist++)
        for (int late_block : {1, 77, 150, BLOCKS - 1}) {
            const Outcome alone = run("1", Twist(twist), late_block);
            bool same = alone.findings.rfind(kinds[twist], 0) == 0;
            for (const char *cores : {"2", "3", "16"}) {
                const Outcome shared = run(cores, Twist(twist), late_block);
                same = same && shared.data == alone.data && shared.findings == alone.findings &&
                       memcmp(&shared.counts, &alone.counts, sizeof alone.counts) == 0;
            }
            if (!same)
                printf("twist %d in block %d:\n%s\n", twist, late_block, alone.findings.c_str());
            failures += !same;
        }
    return failures > 0;
}
