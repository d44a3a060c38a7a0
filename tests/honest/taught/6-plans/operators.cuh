// One struct for each type, which chooses its operator as it runs: ten kernels in all.
#pragma once

#include "scan_plan.h"

#include <limits>
#include <stdint.h>

// Sums and products are taken as Wide, which is unsigned for an integer and so may wrap around.
template <class T, class Wide>
struct Operator {
    using Item = T;
    ScanOperator which;
    T neutral;

    explicit Operator(ScanOperator which) : which(which), neutral(which == SCAN_MULTIPLY) {
        using Limits = std::numeric_limits<T>;
        if (which == SCAN_MIN) neutral = Limits::has_infinity ? Limits::infinity() : Limits::max();
        if (which == SCAN_MAX) neutral = Limits::has_infinity ? -Limits::infinity() : Limits::min();
    }
    __device__ T identity() const { return neutral; }
    __device__ T operator()(T a, T b) const {
        if (which == SCAN_ADD) return (Wide)a + (Wide)b;
        if (which == SCAN_MULTIPLY) return (Wide)a * (Wide)b;
        return (a < b) == (which == SCAN_MIN) ? a : b;
    }
};

template <class Use>
auto with_operator(const ScanConfig &config, Use use) {
    switch (config.type) {
    case SCAN_INT8: return use(Operator<int8_t, uint32_t>(config.op));
    case SCAN_UINT8: return use(Operator<uint8_t, uint32_t>(config.op));
    case SCAN_INT16: return use(Operator<int16_t, uint32_t>(config.op));
    case SCAN_UINT16: return use(Operator<uint16_t, uint32_t>(config.op));
    case SCAN_INT32: return use(Operator<int32_t, uint32_t>(config.op));
    case SCAN_UINT32: return use(Operator<uint32_t, uint32_t>(config.op));
    case SCAN_INT64: return use(Operator<int64_t, uint64_t>(config.op));
    case SCAN_UINT64: return use(Operator<uint64_t, uint64_t>(config.op));
    case SCAN_FLOAT: return use(Operator<float, float>(config.op));
    default: return use(Operator<double, double>(config.op));
    }
}
