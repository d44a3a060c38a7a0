// What the host knows of one operation: an instruction or a library call, applied to every row of
// a table of operands. operation.cuh lists and launches operations; runner.cpp judges them.
#pragma once

#include <cstdint>
#include <vector>

// How an operand is drawn, and how a result is read. `nz` is never zero, `count` is mostly a small
// bit count, `byte` is 0 to 255 and `lane` is 0 to 31.
// clang-format off
enum class Kind {
    none, i16, i32, i64, nz16, nz32, nz64, count, byte, lane, f16, f16x2, bf16, bf16x2, f32, f64
};
// clang-format on

enum { ROWS = 2048, BLOCK = 128, OPERANDS = 4 };

struct Row {
    uint64_t operand[OPERANDS];
};

struct Result {
    uint64_t first, second;
};

// For an approximate operation: where `applies`, it is within `ulps` or `absolute` of `exact`.
struct Bound {
    long double (*exact)(long double a, long double b);
    bool (*applies)(long double a, long double b);
    double ulps, absolute;
};

struct Operation {
    const char *name;
    Kind result, operands[OPERANDS];
    Bound bound;
};

// The fields of a floating-point kind. `lanes` is 0 for an integer.
struct FloatFormat {
    int exponent_bits, fraction_bits, lanes;
    int bits() const { return 1 + exponent_bits + fraction_bits; }
    int bias() const { return (1 << (exponent_bits - 1)) - 1; }
    uint64_t sign() const { return 1ull << (bits() - 1); }
    uint64_t infinity() const { return ((1ull << exponent_bits) - 1) << fraction_bits; }
};

FloatFormat float_format(Kind kind);
std::vector<Row> draw_rows(const Operation &operation);

std::vector<Operation> list_operations();
void launch_operation(int index, const Row *rows, Result *results, uint64_t *cells);
