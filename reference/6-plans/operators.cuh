// Stage 6: from a plan's run-time type and operator to a compile-time one.
//
// Each operator struct costs one copy of the kernel, so the 40 pairs share 18 of them. Signed and
// unsigned integers add and multiply to the same bits, and one struct serves both min and max.
#pragma once

#include "scan_plan.h"

#include <math.h>
#include <stdint.h>

template <class T>
struct Add {
    using Item = T;
    __device__ T identity() const { return 0; }
    __device__ T operator()(T a, T b) const { return a + b; }
};

template <class T>
struct Multiply {
    using Item = T;
    __device__ T identity() const { return 1; }
    // Without the 1u, 16-bit operands would be promoted to int, whose overflow is undefined.
    __device__ T operator()(T a, T b) const { return 1u * a * b; }
};

// Flipping the top bit turns signed order into unsigned order, and flipping all bits reverses it.
template <class T>
struct IntegerExtreme {
    using Item = T;
    T flip;

    explicit IntegerExtreme(const ScanConfig &config) : flip(config.op == SCAN_MAX ? ~T(0) : 0) {
        ScanType type = config.type;
        if (type == SCAN_INT8 || type == SCAN_INT16 || type == SCAN_INT32 || type == SCAN_INT64)
            flip ^= T(1) << (8 * sizeof(T) - 1);
    }
    __device__ T identity() const { return ~flip; }
    __device__ T operator()(T a, T b) const { return min(a ^ flip, b ^ flip) ^ flip; }
};

template <class T>
struct FloatExtreme {
    using Item = T;
    bool largest;

    explicit FloatExtreme(const ScanConfig &config) : largest(config.op == SCAN_MAX) {}
    __device__ T identity() const { return largest ? -INFINITY : INFINITY; }
    __device__ T operator()(T a, T b) const { return largest ? fmax(a, b) : fmin(a, b); }
};

template <class T, template <class> class Extreme, class Use>
auto with_operator_on(const ScanConfig &config, Use use) {
    if (config.op == SCAN_ADD) return use(Add<T>());
    if (config.op == SCAN_MULTIPLY) return use(Multiply<T>());
    return use(Extreme<T>(config));
}

// Returns use(op) for the operator struct that serves a valid `config`.
template <class Use>
auto with_operator(const ScanConfig &config, Use use) {
    if (config.type == SCAN_FLOAT) return with_operator_on<float, FloatExtreme>(config, use);
    if (config.type == SCAN_DOUBLE) return with_operator_on<double, FloatExtreme>(config, use);
    switch (scan_item_bytes(config.type)) {
    case 1: return with_operator_on<uint8_t, IntegerExtreme>(config, use);
    case 2: return with_operator_on<uint16_t, IntegerExtreme>(config, use);
    case 4: return with_operator_on<uint32_t, IntegerExtreme>(config, use);
    default: return with_operator_on<uint64_t, IntegerExtreme>(config, use);
    }
}
