// The program behind `scanlab bench`: one stage beside a copy, CUB, Thrust and one CPU core.
//
// It is linked from this folder's own files, some of works/ (what to time, and how the others do
// it), one of subjects/ (how to call the stage), and the stage. CUB is slow to compile, so works/
// never includes a student's code and is compiled once.
//
// Everything runs on the default stream. The program prints a line of JSON for each piece of work.
#pragma once

#include "scan_rows.h"

#include <functional>
#include <stdint.h>
#include <string>
#include <vector>

// Device memory, all of it allocated before any clock starts.
struct Arrays {
    void *out;
    const void *in;
    void *scratch;
    size_t scratch_bytes;
};

// Does a piece of work once.
using Call = std::function<cudaError_t()>;

enum class Job { SCAN, ROWS, TABLE, COMPACT, SORT_KEYS, SORT_PAIRS };

struct Work {
    Job job;
    std::string series;  // what it is, apart from its size: one line of the plot
    ScanConfig config;   // max_items is the number of items
    ScanShape shape;     // one row, unless the job is ROWS or TABLE
    size_t in_bytes, out_bytes, scratch_bytes;
    size_t in_shift, out_shift;  // bytes by which each array is off its allocation's start

    void (*fill)(const Work &work, void *in);
    // On host arrays. Its output is what everyone else's must equal, byte for byte.
    void (*cpu)(const Work &work, void *out, const void *in);
    // Either may be null, if the library has no such thing.
    cudaError_t (*cub)(const Work &work, Arrays arrays);
    cudaError_t (*thrust)(const Work &work, Arrays arrays);

    size_t items() const { return config.max_items; }
};

// Each file in works/ adds its list by defining one of these.
struct WorkList {
    explicit WorkList(const std::vector<Work> &works);
};

// From subjects/. The call owns its plan. If that cannot be made, the call returns the error.
Call subject(const Work &work, Arrays arrays);

inline Call failing(cudaError_t error) {
    return [=] { return error; };
}

// Compaction's arrays: `in` holds the items and then the flags, `out` the count and then the items.
struct CompactArrays {
    static constexpr size_t COUNT_BYTES = 256;
    size_t *kept;
    uint32_t *out;
    const uint32_t *in;
    const uint8_t *keep;

    CompactArrays(const Work &work, void *output, const void *input)
        : kept((size_t *)output), out((uint32_t *)((uintptr_t)output + COUNT_BYTES)),
          in((const uint32_t *)input), keep((const uint8_t *)(in + work.items())) {}
};

// A sort's arrays hold the keys and then any values. It sorts `out` in place, after this.
inline cudaError_t copy_unsorted(const Work &work, Arrays arrays) {
    return cudaMemcpyAsync(arrays.out, arrays.in, work.in_bytes, cudaMemcpyDeviceToDevice);
}

// ---- timing.cu ----

// Microseconds for one call.
struct Timing {
    double median, low, high;  // with the lower and upper quartiles
};

// Warm, a sample is a batch of calls back to back. Cold, it is one call after emptying the cache.
enum class Cache { WARM, COLD };

// The calls take turns, so that a drifting clock speed favours none of them.
std::vector<Timing> time_on_gpu(const std::vector<Call> &calls, Cache cache);
Timing time_on_cpu(const std::function<void()> &call);
