// Holds the race checker to a plain model. Random scripts of accesses, barriers and __syncwarp are
// run by a kernel, and judged again on the host by comparing every pair of accesses' vector clocks.
#include "scanlab_sim.h"

#include <algorithm>
#include <array>
#include <random>
#include <vector>

constexpr int THREADS = 96, MOST_BLOCKS = 3, BYTES = 256, NOBODY = -1, SCRIPTS = 6000;

enum Kind { READ, WRITE, ATOMIC, BARRIER, WARP_SYNC };

struct Step {
    Kind kind;
    int width;
    unsigned masks[THREADS / 32];
    short offset[MOST_BLOCKS][THREADS];
};

template <typename T>
__device__ void touch(char *at, Kind kind, T value) {
    if (kind == WRITE) {
        *reinterpret_cast<T *>(at) = value;
    } else {
        [[maybe_unused]] const T seen = *reinterpret_cast<T *>(at);
    }
}

__global__ void run_script(const Step *steps, int count, char *global,
                           const unsigned char *values) {
    __shared__ alignas(8) char shared[BYTES];
    char *memory = global ? global : shared;
    const int t = threadIdx.x;
    for (int i = t; i < BYTES; i += THREADS) shared[i] = 0;
    __syncthreads();
    for (int s = 0; s < count; s++) {
        const Step &step = steps[s];
        const int offset = step.offset[blockIdx.x][t];
        const unsigned mask = step.masks[t / 32];
        if (step.kind == BARRIER) __syncthreads();
        if (step.kind == WARP_SYNC && mask >> t % 32 & 1) __syncwarp(mask);
        if (step.kind >= BARRIER || offset == NOBODY) continue;
        const unsigned long long value =
            values[(s * MOST_BLOCKS + blockIdx.x) * THREADS + t] * 0x0101010101010101ull;
        if (step.kind == ATOMIC)
            atomicAdd(reinterpret_cast<int *>(memory + offset), 0);
        else if (step.width == 1)
            touch<char>(memory + offset, step.kind, value);
        else if (step.width == 4)
            touch<int>(memory + offset, step.kind, value);
        else
            touch<long long>(memory + offset, step.kind, value);
    }
}

static std::mt19937 generator;
static int below(int limit) { return generator() % limit; }

// A few threads at a few items, or a whole warp at a run of them.
static Step random_step(int blocks, bool with_warp_syncs, bool with_atomics) {
    const Kind kinds[] = {READ,
                          READ,
                          READ,
                          WRITE,
                          with_atomics ? ATOMIC : READ,
                          BARRIER,
                          with_warp_syncs ? WARP_SYNC : BARRIER};
    const int widths[] = {4, 4, 4, 1, 8};
    Step step = {kinds[below(7)], widths[below(5)]};
    if (step.kind == ATOMIC) step.width = 4;
    for (unsigned &mask : step.masks) mask = below(2) ? ~0u : generator();
    std::fill_n(step.offset[0], MOST_BLOCKS * THREADS, NOBODY);
    if (below(4) == 0) {
        short *warp = &step.offset[below(blocks)][below(THREADS / 32) * 32];
        for (int lane = 0; lane < 32; lane++) warp[lane] = lane * step.width;
        return step;
    }
    for (int n = step.kind == READ ? 1 + below(5) : 1 + below(2); n > 0; n--)
        step.offset[below(blocks)][below(THREADS / 32) * 32 + below(3)] =
            below(16) / step.width * step.width;
    return step;
}

using Clock = std::array<unsigned char, THREADS>;

struct Event {
    int block, thread, from, to;
    Kind kind;
    Clock clock;
};

static void synchronize(std::vector<Clock> &clocks, const std::vector<int> &threads) {
    Clock joined = {};
    for (int t : threads)
        for (int i = 0; i < THREADS; i++) joined[i] = std::max(joined[i], clocks[t][i]);
    for (int t : threads) {
        clocks[t] = joined;
        clocks[t][t]++;
    }
}

static std::vector<Event> events_of(const std::vector<Step> &steps, int blocks) {
    std::vector<Event> events;
    std::vector<Clock> clocks(THREADS);
    for (int t = 0; t < THREADS; t++) clocks[t][t] = 1;
    for (const Step &step : steps) {
        std::vector<int> groups[THREADS / 32];
        for (int t = 0; t < THREADS; t++) {
            if (step.kind == BARRIER) groups[0].push_back(t);
            if (step.kind == WARP_SYNC && step.masks[t / 32] >> t % 32 & 1)
                groups[t / 32].push_back(t);
            for (int b = 0; b < blocks && step.kind < BARRIER; b++) {
                const int at = step.offset[b][t];
                if (at != NOBODY)
                    events.push_back({b, t, at, at + step.width, step.kind, clocks[t]});
            }
        }
        for (const std::vector<int> &group : groups) synchronize(clocks, group);
    }
    return events;
}

// Stores of equal values do not race, so a script's values are either all equal or all different.
enum Values { DIFFERENT, EQUAL };

static bool has_race(const std::vector<Event> &events, Values stored) {
    for (const Event &b : events)
        for (const Event *a = events.data(); a < &b; a++) {
            const bool conflict = a->from < b.to && b.from < a->to &&
                                  (a->kind != b.kind || (b.kind == WRITE && stored == DIFFERENT));
            if (conflict && (a->block != b.block || b.clock[a->thread] < a->clock[a->thread]))
                return true;
        }
    return false;
}

static int races_reported, others_reported;

static void count_finding(const Finding *finding) {
    const bool is_race = finding->kind == KIND_SHARED_RACE || finding->kind == KIND_GLOBAL_RACE;
    races_reported += is_race;
    others_reported += !is_race && finding->severity != SEVERITY_WARNING;
}

static bool simulator_finds_race(const std::vector<Step> &steps, int blocks, bool in_global,
                                 Values stored) {
    std::vector<unsigned char> values(steps.size() * MOST_BLOCKS * THREADS);
    unsigned char next = 0;
    for (size_t i = 0; i < values.size(); i++) {
        const Step &step = steps[i / (MOST_BLOCKS * THREADS)];
        if (step.kind == WRITE && step.offset[i / THREADS % MOST_BLOCKS][i % THREADS] != NOBODY)
            values[i] = stored == EQUAL ? 7 : 1 + next++ % 255;
    }
    Step *device_steps;
    unsigned char *device_values;
    char *global = nullptr;
    sim_reset();
    races_reported = 0;
    cudaMalloc(&device_steps, steps.size() * sizeof(Step));
    cudaMalloc(&device_values, values.size());
    cudaMemcpy(device_steps, steps.data(), steps.size() * sizeof(Step), cudaMemcpyDefault);
    cudaMemcpy(device_values, values.data(), values.size(), cudaMemcpyDefault);
    if (in_global) {
        cudaMalloc(&global, BYTES);
        cudaMemset(global, 0, BYTES);
    }
    run_script<<<blocks, THREADS>>>(device_steps, steps.size(), global, device_values);
    cudaFree(global);
    cudaFree(device_values);
    cudaFree(device_steps);
    return races_reported > 0;
}

// A cell keeps only two of its readers and atomics, so among several that are partly in order
// a race can hide. With reads, writes and barriers alone, none can.
int main() {
    sim_set_reporter(count_finding);
    int racy = 0, missed = 0, failures = 0;
    for (int script = 0; script < SCRIPTS; script++) {
        generator.seed(script);
        const bool in_global = below(2), with_warp_syncs = below(2), with_atomics = below(3) == 0;
        const int blocks = in_global && below(2) ? 1 + below(MOST_BLOCKS) : 1;
        std::vector<Step> steps(2 + below(8));
        for (Step &step : steps) step = random_step(blocks, with_warp_syncs, with_atomics);
        const Values stored = below(3) ? DIFFERENT : EQUAL;
        const bool wanted = has_race(events_of(steps, blocks), stored);
        const bool found = simulator_finds_race(steps, blocks, in_global, stored);
        racy += wanted;
        missed += wanted && !found;
        if (found == wanted || (wanted && (with_warp_syncs || with_atomics))) continue;
        printf("script %d: %s\n", script, found ? "false alarm" : "race missed");
        failures++;
    }
    printf("%d of %d scripts race; %d of those were missed\n", racy, SCRIPTS, missed);
    const bool is_balanced = racy > SCRIPTS / 4 && racy < SCRIPTS * 3 / 4;
    return failures || others_reported || !is_balanced || missed > racy / 100;
}
