// The types and operators that stages 4 and 5 are tested with: every size that the contract allows,
// identities that are not zero, and operators that hold data.
#pragma once

#include "adapters.h"

#include <stdint.h>

namespace scanlab_tests {

template <class T>
struct Sum {
    using Item = T;
    __device__ T identity() const { return 0; }
    __device__ T operator()(T earlier, T later) const { return earlier + later; }
};

struct Largest {
    using Item = int8_t;
    int8_t lowest;
    __device__ int8_t identity() const { return lowest; }
    __device__ int8_t operator()(int8_t a, int8_t b) const { return a < b ? b : a; }
};

// Aligned as one Number is, which is less than its size.
template <class Number>
struct Digits {
    Number value, scale;
};

// Wide holds a product of two Numbers.
template <class Number, class Wide>
struct Append {
    using Item = Digits<Number>;
    uint32_t prime;

    __device__ Item identity() const { return {0, 1}; }
    __device__ Item operator()(Item earlier, Item later) const {
        return {Number(((Wide)earlier.value * later.scale + later.value) % prime),
                Number((Wide)earlier.scale * later.scale % prime)};
    }
};

struct AppendTwo {
    struct Item {
        Digits<uint32_t> first, second;
    };
    Append<uint32_t, uint64_t> one;

    __device__ Item identity() const { return {one.identity(), one.identity()}; }
    __device__ Item operator()(Item earlier, Item later) const {
        return {one(earlier.first, later.first), one(earlier.second, later.second)};
    }
};

template <class Use>
auto with_test_operator(ItemType type, Use use) {
    switch (type) {
    case TYPE_INT8: return use(Largest{INT8_MIN});
    case TYPE_FLOAT: return use(Sum<float>());
    case TYPE_DIGITS2: return use(Append<uint8_t, uint32_t>{BYTE_PRIME});
    case TYPE_DIGITS8: return use(Append<uint32_t, uint64_t>{WORD_PRIME});
    case TYPE_DIGITS16: return use(AppendTwo{{WORD_PRIME}});
    default: return use(Sum<int>());
    }
}

}  // namespace scanlab_tests
