// Runs each piece of work: first checks every contender's output, and only then times them.
//
// Usage: PROGRAM warm|cold MOST_ITEMS. A wrong output or a CUDA error ends the run with a line that
// says whose it was.
#include "bench.h"
#include "cuda_check.h"

#include <algorithm>
#include <string.h>
#include <unistd.h>

constexpr int UNWRITTEN = 0xa5;  // in every byte of an output before the call

static std::vector<Work> &all_works() {
    static std::vector<Work> works;
    return works;
}

WorkList::WorkList(const std::vector<Work> &works) {
    all_works().insert(all_works().end(), works.begin(), works.end());
}

struct DeviceBytes {
    char *at;
    explicit DeviceBytes(size_t bytes) { CUDA_CHECK(cudaMalloc(&at, bytes)); }
    DeviceBytes(const DeviceBytes &) = delete;
    ~DeviceBytes() { cudaFree(at); }
};

static __global__ void find_difference(unsigned long long *first, const char *a, const char *b,
                                       size_t bytes) {
    size_t step = (size_t)gridDim.x * blockDim.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    while (i < bytes && a[i] == b[i]) i += step;
    if (i < bytes) atomicMin(first, i);
}

// What is wrong with the call's output, or "". It is called twice, since the first call may leave
// something behind that spoils the second.
static std::string fault_of(const Call &call, const Work &work, char *out, const char *expected) {
    DeviceBytes found(sizeof(unsigned long long));
    for (int round = 0; round < 2; round++) {
        CUDA_CHECK(cudaMemset(out, UNWRITTEN, work.out_bytes));
        cudaError_t error = call();
        if (error == cudaSuccess) error = cudaDeviceSynchronize();
        if (error != cudaSuccess)
            return std::string("\"error\":\"") + cudaGetErrorName(error) + '"';

        unsigned long long first;
        CUDA_CHECK(cudaMemset(found.at, 0xff, sizeof first));
        find_difference<<<1024, 256>>>((unsigned long long *)found.at, out, expected,
                                       work.out_bytes);
        CUDA_CHECK(cudaMemcpy(&first, found.at, sizeof first, cudaMemcpyDeviceToHost));
        if (first < work.out_bytes)
            return "\"wrong_at\":" + std::to_string(first / scan_item_bytes(work.config.type));
    }
    return "";
}

// The stage's own plan may take as much again as the peers' scratch.
static bool fits_in_memory(const Work &work) {
    size_t free_bytes, total_bytes, arrays = work.in_bytes + work.out_bytes;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    size_t host_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return arrays + work.out_bytes + 2 * work.scratch_bytes < 0.9 * free_bytes &&
           arrays < 0.5 * host_bytes;
}

// Runs the work on the CPU, and leaves its output in `expected`. The host arrays are kept, since
// touching new memory takes longer than scanning it.
static Timing run_on_cpu(const Work &work, char *expected, const char *in) {
    static std::vector<char> host;
    size_t out_start = (work.in_bytes + 63) / 64 * 64;
    if (host.size() < out_start + work.out_bytes) {
        host = std::vector<char>();
        host.resize(out_start + work.out_bytes);
    }
    char *host_in = host.data(), *host_out = host_in + out_start;
    CUDA_CHECK(cudaMemcpy(host_in, in, work.in_bytes, cudaMemcpyDeviceToHost));
    memset(host_out, UNWRITTEN, work.out_bytes);
    Timing timing = time_on_cpu([&] { work.cpu(work, host_out, host_in); });
    CUDA_CHECK(cudaMemcpy(expected, host_out, work.out_bytes, cudaMemcpyHostToDevice));
    return timing;
}

static void print_timing(const char *who, Timing timing) {
    printf("\"%s\":{\"median\":%.3f,\"low\":%.3f,\"high\":%.3f}", who, timing.median, timing.low,
           timing.high);
}

static void print_start(const Work &work) {
    printf("\n{\"work\":\"%s\",\"items\":%zu,", work.series.c_str(), work.items());
}

static bool run(const Work &work, Cache cache) {
    DeviceBytes in_memory(work.in_shift + work.in_bytes),
        out_memory(work.out_shift + work.out_bytes);
    DeviceBytes expected(work.out_bytes), scratch(work.scratch_bytes);
    char *in = in_memory.at + work.in_shift, *out = out_memory.at + work.out_shift;
    Arrays arrays = {out, in, scratch.at, work.scratch_bytes};
    work.fill(work, in);
    Timing cpu = run_on_cpu(work, expected.at, in);

    std::vector<const char *> names;
    std::vector<Call> calls;
    auto enter = [&](const char *name, Call call) { names.push_back(name), calls.push_back(call); };
    if (work.cub) enter("cub", [&] { return work.cub(work, arrays); });
    if (work.thrust) enter("thrust", [&] { return work.thrust(work, arrays); });
    enter("stage", subject(work, arrays));

    for (size_t c = 0; c < calls.size(); c++) {
        std::string fault = fault_of(calls[c], work, out, expected.at);
        if (fault.empty()) continue;
        print_start(work);
        printf("\"faulty\":\"%s\",%s}\n", names[c], fault.c_str());
        return false;
    }

    size_t bytes = work.items() * scan_item_bytes(work.config.type);
    enter("copy", [&] {
        return cudaMemcpyAsync(out_memory.at, in_memory.at, bytes, cudaMemcpyDeviceToDevice);
    });
    std::vector<Timing> timings = time_on_gpu(calls, cache);

    print_start(work);
    printf("\"microseconds\":{");
    for (size_t c = 0; c < calls.size(); c++) print_timing(names[c], timings[c]), printf(",");
    print_timing("cpu", cpu);
    printf("}}\n");
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3) return fprintf(stderr, "usage: %s warm|cold MOST_ITEMS\n", argv[0]), 2;
    Cache cache = strcmp(argv[1], "cold") == 0 ? Cache::COLD : Cache::WARM;
    size_t most_items = strtoull(argv[2], NULL, 10);

    for (const Work &work : all_works()) {
        if (work.items() > most_items) continue;
        if (!fits_in_memory(work)) {
            print_start(work);
            printf("\"skipped\":\"too large for this machine\"}\n");
        } else if (!run(work, cache)) {
            return 1;
        }
        fflush(stdout);
    }
    return 0;
}
