// Stable sorts of random 32-bit keys, alone and with 32-bit values.
//
// A sort works in place, so each timed call, whoever's it is, first copies the unsorted input.
#include "common.cuh"

#include <algorithm>
#include <cub/device/device_radix_sort.cuh>
#include <string.h>
#include <thrust/sort.h>

static void fill(const Work &work, void *in) {
    fill_random((uint32_t *)in, work.in_bytes / sizeof(uint32_t), AllBits());
}

// One core's best is a radix sort too.
static void with_cpu(const Work &work, void *out, const void *in) {
    size_t n = work.items();
    std::vector<uint32_t> spare(work.in_bytes / sizeof(uint32_t));
    uint32_t *from = (uint32_t *)memcpy(out, in, work.in_bytes), *to = spare.data();
    for (int shift = 0; shift < 32; shift += 8, std::swap(from, to)) {
        size_t places[257] = {};
        for (size_t i = 0; i < n; i++) places[(from[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++) places[digit + 1] += places[digit];
        for (size_t i = 0; i < n; i++) {
            size_t place = places[from[i] >> shift & 255]++;
            to[place] = from[i];
            if (work.job == Job::SORT_PAIRS) to[n + place] = from[n + i];
        }
    }
}

// CUB's fastest form, which goes back and forth between two buffers.
static cudaError_t with_cub(const Work &work, Arrays arrays) {
    CUDA_TRY(copy_unsorted(work, arrays));
    int n = work.items();
    uint32_t *home = (uint32_t *)arrays.out, *spare = (uint32_t *)arrays.scratch;
    cub::DoubleBuffer<uint32_t> keys(home, spare), values(home + n, spare + n);
    void *rest = (char *)spare + work.in_bytes;
    size_t rest_bytes = arrays.scratch_bytes - work.in_bytes;
    if (work.job == Job::SORT_PAIRS)
        CUDA_TRY(cub::DeviceRadixSort::SortPairs(rest, rest_bytes, keys, values, n));
    else
        CUDA_TRY(cub::DeviceRadixSort::SortKeys(rest, rest_bytes, keys, n));
    if (keys.Current() == home) return cudaSuccess;
    return cudaMemcpyAsync(home, spare, work.in_bytes, cudaMemcpyDeviceToDevice);
}

static cudaError_t with_thrust_sort(const Work &work, Arrays arrays) {
    CUDA_TRY(copy_unsorted(work, arrays));
    uint32_t *keys = (uint32_t *)arrays.out, *end = keys + work.items();
    return with_thrust(arrays, [&](auto policy) {
        if (work.job == Job::SORT_PAIRS)
            thrust::stable_sort_by_key(policy, keys, end, end);
        else
            thrust::stable_sort(policy, keys, end);
    });
}

static Work sorting(Job job, size_t n) {
    Work work = {};
    work.job = job, work.series = job == Job::SORT_PAIRS ? "sort pairs" : "sort keys";
    work.config.type = SCAN_UINT32, work.config.max_items = n;
    work.in_bytes = work.out_bytes = (job == Job::SORT_PAIRS ? 2 : 1) * n * sizeof(uint32_t);
    work.scratch_bytes = 2 * work.in_bytes + two_to(20);
    work.fill = fill, work.cpu = with_cpu, work.cub = with_cub, work.thrust = with_thrust_sort;
    return work;
}

static std::vector<Work> works() {
    std::vector<Work> works;
    for (Job job : {Job::SORT_KEYS, Job::SORT_PAIRS})
        for (int power : {16, 20, 24, 26}) works.push_back(sorting(job, two_to(power)));
    return works;
}

static const WorkList list(works());
