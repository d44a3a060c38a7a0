// Stage 6: from a plan's run-time type and operator to a compile-time one. Start with plan.cu.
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

// TODO 4: write the operators for multiply, min and max. ("Operators and identities")

// Returns use(op) for the operator struct that serves a valid `config`. Call it like this:
//
//     return with_operator(config, [&](auto op) {
//         using T = typename decltype(op)::Item;
//         ...
//     });
template <class Use>
auto with_operator(const ScanConfig &config, Use use) {
    // TODO 5: choose by config.type and config.op. Each different struct is one more kernel to
    //         compile, so share them where the bits come out the same. ("Choosing a kernel")
    return use(Add<uint32_t>());
}
