// Timing by CUDA events, with the same method and the same cache state for every contender.
#include "bench.h"
#include "cuda_check.h"

#include <algorithm>
#include <chrono>

constexpr int SAMPLES = 21;
constexpr double BATCH_MICROSECONDS = 500, CPU_MICROSECONDS = 20000;

static Timing summarise(std::vector<double> samples) {
    std::sort(samples.begin(), samples.end());
    size_t count = samples.size();
    return {samples[count / 2], samples[count / 4], samples[count * 3 / 4]};
}

static __global__ void read_all(uint4 *zeros, size_t count) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && zeros[i].x != 0) zeros[i].y = 0;  // never true, but the load must happen
}

// By reading. Writing would leave dirty lines, which the timed call would have to pay for.
static void empty_cache() {
    static uint4 *zeros;
    static size_t count;
    if (!zeros) {
        int cache_bytes;
        CUDA_CHECK(cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, 0));
        count = 4 * (size_t)cache_bytes / sizeof *zeros;
        CUDA_CHECK(cudaMalloc(&zeros, count * sizeof *zeros));
        CUDA_CHECK(cudaMemset(zeros, 0, count * sizeof *zeros));
    }
    read_all<<<count / 256 + 1, 256>>>(zeros, count);
    CUDA_CHECK(cudaGetLastError());
}

static double sample(const Call &call, int batch, Cache cache) {
    static cudaEvent_t start, stop;
    if (!start) {
        CUDA_CHECK(cudaEventCreate(&start));
        CUDA_CHECK(cudaEventCreate(&stop));
    }
    if (cache == Cache::COLD)
        empty_cache();
    else
        CUDA_CHECK(call());

    CUDA_CHECK(cudaEventRecord(start));
    for (int i = 0; i < batch; i++) CUDA_CHECK(call());
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    float milliseconds;
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    return 1000.0 * milliseconds / batch;
}

std::vector<Timing> time_on_gpu(const std::vector<Call> &calls, Cache cache) {
    // One batch size for all, long enough to hide the cost of the events themselves.
    double quickest = BATCH_MICROSECONDS;
    for (const Call &call : calls) quickest = std::min(quickest, sample(call, 1, cache));
    int batch = cache == Cache::COLD ? 1 : BATCH_MICROSECONDS / std::max(quickest, 5.0);

    std::vector<std::vector<double>> samples(calls.size());
    for (int s = 0; s < SAMPLES; s++)
        for (size_t c = 0; c < calls.size(); c++)
            samples[c].push_back(sample(calls[c], batch, cache));

    std::vector<Timing> timings;
    for (const std::vector<double> &times : samples) timings.push_back(summarise(times));
    return timings;
}

// Long work is timed only once.
Timing time_on_cpu(const std::function<void()> &call) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> samples;
    for (double spent = 0; spent < CPU_MICROSECONDS && samples.size() < SAMPLES;) {
        Clock::time_point start = Clock::now();
        call();
        samples.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
        spent += samples.back();
    }
    return summarise(samples);
}
