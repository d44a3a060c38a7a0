// Scans of arrays and of rows, as CUB, Thrust and one CPU core do them.
//
// Each template argument list costs seconds of compiling, so the lists of work use few.
#pragma once

#include "common.cuh"

#include <cub/device/device_scan.cuh>
#include <iterator>
#include <limits>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/scan.h>

template <class T>
constexpr ScanType type_of = std::is_same_v<T, float>    ? SCAN_FLOAT
                             : std::is_same_v<T, double> ? SCAN_DOUBLE
                             : sizeof(T) == 1            ? SCAN_UINT8
                             : sizeof(T) == 2            ? SCAN_UINT16
                             : sizeof(T) == 4            ? SCAN_INT32
                                                         : SCAN_INT64;

// CUB picks its tuning by the operator's type, so these are the ones that it knows.
#if CUB_VERSION >= 200800
#include <cuda/functional>
using Plus = cuda::std::plus<>;
using Largest = cuda::maximum<>;
#else
using Plus = cub::Sum;
using Largest = cub::Max;
#endif

template <class T, class Op>
constexpr T identity_of = std::is_same_v<Op, Largest> ? std::numeric_limits<T>::lowest() : T(0);

// Whole numbers that average 0, so that every sum is exact in a float and fits an int.
template <class T>
struct SmallNumber {
    __device__ T operator()(uint64_t bits) const { return T(int(bits % 201) - 100); }
};

template <class T>
void fill_small(const Work &work, void *in) {
    fill_random((T *)in, work.in_bytes / sizeof(T), SmallNumber<T>());
}

template <class T, class Op, ScanDirection DIRECTION>
void cpu_scan(const Work &work, void *out, const void *in) {
    ScanShape shape = work.shape;
    bool inclusive = work.config.kind == SCAN_INCLUSIVE;
    for (size_t y = 0; y < shape.rows; y++) {
        T fold = identity_of<T, Op>;
        for (size_t x = 0; x < shape.width; x++) {
            size_t i = y * shape.pitch + (DIRECTION == SCAN_BACKWARD ? shape.width - 1 - x : x);
            T next = Op()(fold, ((const T *)in)[i]);
            ((T *)out)[i] = inclusive ? next : fold;
            fold = next;
        }
    }
}

// What all scans have in common, with no peers yet.
template <class T, class Op = Plus, ScanDirection DIRECTION = SCAN_FORWARD>
Work cpu_only_work(Job job, const std::string &series, ScanShape shape) {
    Work work = {};
    work.job = job, work.series = series, work.shape = shape;
    work.config = {type_of<T>, std::is_same_v<Op, Largest> ? SCAN_MAX : SCAN_ADD, DIRECTION,
                   SCAN_EXCLUSIVE, shape.width * shape.rows};
    work.in_bytes = work.out_bytes = shape.rows * shape.pitch * sizeof(T);
    work.scratch_bytes = work.in_bytes / 16 + two_to(20);
    work.fill = fill_small<T>;
    work.cpu = cpu_scan<T, Op, DIRECTION>;
    return work;
}

template <ScanDirection DIRECTION, class T>
auto start_of(T *items, size_t n) {
    if constexpr (DIRECTION == SCAN_BACKWARD)
        return thrust::make_reverse_iterator(items + n);
    else
        return items;
}

// An exclusive scan of one array.
template <class T, class Op = Plus, ScanDirection DIRECTION = SCAN_FORWARD>
Work scan_work(const std::string &series, size_t n) {
    Work work = cpu_only_work<T, Op, DIRECTION>(Job::SCAN, series, {n, 1, n});
    work.cub = [](const Work &work, Arrays arrays) {
        int n = work.items();
        return cub::DeviceScan::ExclusiveScan(
            arrays.scratch, arrays.scratch_bytes, start_of<DIRECTION>((const T *)arrays.in, n),
            start_of<DIRECTION>((T *)arrays.out, n), Op(), identity_of<T, Op>, n);
    };
    work.thrust = [](const Work &work, Arrays arrays) {
        auto in = start_of<DIRECTION>((const T *)arrays.in, work.items());
        auto out = start_of<DIRECTION>((T *)arrays.out, work.items());
        return with_thrust(arrays, [&](auto policy) {
            thrust::exclusive_scan(policy, in, in + work.items(), out, identity_of<T, Op>, Op());
        });
    };
    return work;
}

// The same work on arrays that start 1 and 3 items past an aligned address.
inline Work unaligned(Work work) {
    work.series += ", unaligned";
    work.in_shift = scan_item_bytes(work.config.type), work.out_shift = 3 * work.in_shift;
    return work;
}

// The peers scan rows by key. The keys, and any padding, are computed and cost no memory traffic.
struct RowOf {
    unsigned width;
    __host__ __device__ unsigned operator()(unsigned i) const { return i / width; }
};

struct OffsetOf {
    unsigned width, padding;
    __host__ __device__ unsigned operator()(unsigned i) const { return i + i / width * padding; }
};

template <class Function>
auto computed(Function function) {
    return thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0), function);
}

template <bool PADDED, class T>
auto rows_of(T *items, ScanShape shape) {
    OffsetOf offsets = {(unsigned)shape.width, (unsigned)(shape.pitch - shape.width)};
    if constexpr (PADDED)
        return thrust::make_permutation_iterator(items, computed(offsets));
    else
        return items;
}

// Exclusive int32 sums of as many rows as make up about n items.
template <bool PADDED = false>
Work rows_work(size_t width, size_t n, size_t pitch = 0) {
    std::string series = "rows of " + std::to_string(width);
    if (PADDED) series += ", pitch " + std::to_string(pitch);
    Work work = cpu_only_work<int>(Job::ROWS, series, {width, n / width, PADDED ? pitch : width});
    work.cub = [](const Work &work, Arrays arrays) {
        return cub::DeviceScan::ExclusiveSumByKey(
            arrays.scratch, arrays.scratch_bytes, computed(RowOf{(unsigned)work.shape.width}),
            rows_of<PADDED>((const int *)arrays.in, work.shape),
            rows_of<PADDED>((int *)arrays.out, work.shape), (int)work.items());
    };
    work.thrust = [](const Work &work, Arrays arrays) {
        auto keys = computed(RowOf{(unsigned)work.shape.width});
        return with_thrust(arrays, [&](auto policy) {
            thrust::exclusive_scan_by_key(policy, keys, keys + work.items(),
                                          rows_of<PADDED>((const int *)arrays.in, work.shape),
                                          rows_of<PADDED>((int *)arrays.out, work.shape));
        });
    };
    return work;
}
