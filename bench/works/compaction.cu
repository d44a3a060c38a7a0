// Compaction of 32-bit items, half of which are kept.
#include "common.cuh"

#include <cub/device/device_select.cuh>
#include <thrust/copy.h>

struct TopBit {
    __device__ uint8_t operator()(uint64_t bits) const { return bits >> 63; }
};

struct IsSet {
    __host__ __device__ bool operator()(uint8_t flag) const { return flag != 0; }
};

static __global__ void set_count(size_t *kept, size_t count) { *kept = count; }

static void fill(const Work &work, void *in) {
    CompactArrays arrays(work, NULL, in);
    fill_random((uint32_t *)arrays.in, work.items(), AllBits());
    fill_random((uint8_t *)arrays.keep, work.items(), TopBit());
}

static void with_cpu(const Work &work, void *out, const void *in) {
    CompactArrays arrays(work, out, in);
    size_t kept = 0;
    for (size_t i = 0; i < work.items(); i++)
        if (arrays.keep[i]) arrays.out[kept++] = arrays.in[i];
    *arrays.kept = kept;
}

static cudaError_t with_cub(const Work &work, Arrays memory) {
    CompactArrays arrays(work, memory.out, memory.in);
    return cub::DeviceSelect::Flagged(memory.scratch, memory.scratch_bytes, arrays.in, arrays.keep,
                                      arrays.out, arrays.kept, (int)work.items());
}

// Thrust returns the count to the host, so it has to wait for the device.
static cudaError_t with_thrust_copy_if(const Work &work, Arrays memory) {
    CompactArrays arrays(work, memory.out, memory.in);
    return with_thrust(memory, [&](auto policy) {
        uint32_t *end = thrust::copy_if(policy, arrays.in, arrays.in + work.items(), arrays.keep,
                                        arrays.out, IsSet());
        set_count<<<1, 1>>>(arrays.kept, end - arrays.out);
    });
}

static Work compaction(size_t n) {
    Work work = {};
    work.job = Job::COMPACT, work.series = "compact half";
    work.config.type = SCAN_UINT32, work.config.max_items = n;
    work.in_bytes = n * (sizeof(uint32_t) + sizeof(uint8_t));
    work.out_bytes = CompactArrays::COUNT_BYTES + n * sizeof(uint32_t);
    work.scratch_bytes = n * sizeof(uint32_t) + two_to(20);
    work.fill = fill, work.cpu = with_cpu, work.cub = with_cub, work.thrust = with_thrust_copy_if;
    return work;
}

static const WorkList list({compaction(two_to(16)), compaction(two_to(20)), compaction(two_to(24)),
                            compaction(two_to(28))});
