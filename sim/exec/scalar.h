// PTX's arithmetic for one lane, with every modifier.
#ifndef SIM_SCALAR_H
#define SIM_SCALAR_H

#include "exec/row.h"

#include <string.h>

typedef struct {
    uint64_t value;
    uint32_t second;  // a carry, or setp's second predicate
} Result;

// `x` holds the sources in PTX's order; bits above a source's type mean nothing.
Result evaluate(const Instruction *in, const uint64_t x[4]);

// The same for one element of `type`, by kind of instruction.
Result evaluate_integer(const Instruction *in, Type type, const uint64_t x[4]);
uint64_t evaluate_bits(const Instruction *in, Type type, const uint64_t x[4]);
uint64_t evaluate_float(const Instruction *in, Type type, const uint64_t bits[4]);
uint64_t evaluate_conversion(const Instruction *in, const uint64_t x[4]);

// The arithmetic that an atomic's or a warp reduction's modifier names.
Arithmetic reduction_of(const Instruction *in);

// format.c: any floating-point type to and from a double, which holds them all exactly.
typedef enum { NEAREST_EVEN, TOWARD_ZERO, DOWNWARD, UPWARD, NEAREST_AWAY } Rounding;
Rounding rounding_of(const Instruction *in);
double decode_float(uint64_t bits, Type type, bool flush);
uint64_t encode_float(double value, Type type, Rounding rounding);
bool is_subnormal(uint64_t bits, Type type);

// Rounds, and applies the instruction's .ftz, .sat, .relu and .satfinite.
uint64_t finish_float(const Instruction *in, double value, Type type);

INLINE uint64_t low_bits(unsigned count) { return count >= 64 ? UINT64_MAX : (1ull << count) - 1; }

INLINE int64_t sign_extended(uint64_t value, unsigned bits) {
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

INLINE __int128 integer_of(uint64_t bits, Type type) {
    if (types[type].class == CLASS_SIGNED) return sign_extended(bits, types[type].bits);
    return bits & low_bits(types[type].bits);
}

INLINE float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

INLINE double double_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

INLINE uint64_t double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// The GPU has one single-precision NaN.
INLINE uint32_t float_result(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return blend(-(uint32_t)((bits & INT32_MAX) > 0x7f800000), INT32_MAX, bits);
}

#endif
