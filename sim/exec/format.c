// Floating-point formats: decoding, and rounding a double into any of them.
#include "base/alloc.h"
#include "exec/scalar.h"

#include <math.h>

typedef struct {
    int exponent_bits, fraction_bits, padding;  // padding: zero bits below the fraction
} Format;

static Format format_of(Type type) {
    switch (type) {
    case TYPE_F16: return (Format){5, 10, 0};
    case TYPE_BF16: return (Format){8, 7, 0};
    case TYPE_TF32: return (Format){8, 10, 13};
    case TYPE_F64: return (Format){11, 52, 0};
    default: return (Format){8, 23, 0};
    }
}

static uint64_t infinity_of(Format f) { return low_bits(f.exponent_bits) << f.fraction_bits; }
static uint64_t sign_of(Format f) { return 1ull << (f.exponent_bits + f.fraction_bits); }

Rounding rounding_of(const Instruction *in) {
    return has(in, MOD_rz) || has(in, MOD_rzi)   ? TOWARD_ZERO
           : has(in, MOD_rm) || has(in, MOD_rmi) ? DOWNWARD
           : has(in, MOD_rp) || has(in, MOD_rpi) ? UPWARD
           : has(in, MOD_rna)                    ? NEAREST_AWAY
                                                 : NEAREST_EVEN;
}

bool is_subnormal(uint64_t bits, Type type) {
    const Format f = format_of(type);
    return !(bits & infinity_of(f)) && bits & low_bits(f.fraction_bits);
}

double decode_float(uint64_t bits, Type type, bool flush) {
    if (flush && is_subnormal(bits, type)) bits &= sign_of(format_of(type));
    if (type == TYPE_F64) return double_of(bits);
    if (type == TYPE_BF16) return float_of((uint32_t)bits << 16);
    if (type != TYPE_F16) return float_of((uint32_t)bits);

    // A half's exponent and fraction, put where a float has them, are its value times 2^-112.
    const uint32_t sign = (uint32_t)(bits & 0x8000) << 16, rest = (uint32_t)(bits & 0x7fff) << 13;
    if ((bits & 0x7c00) == 0x7c00) return float_of(sign | 0x7f800000 | rest);
    return float_of(sign | rest) * 0x1p112;
}

static bool rounds_up(Rounding rounding, bool negative, uint64_t kept, uint64_t lost,
                      uint64_t half) {
    switch (rounding) {
    case NEAREST_EVEN: return lost > half || (lost == half && kept & 1);
    case NEAREST_AWAY: return lost >= half;
    case DOWNWARD: return negative && lost;
    case UPWARD: return !negative && lost;
    default: return false;
    }
}

uint64_t encode_float(double value, Type type, Rounding rounding) {
    if (type == TYPE_F64) return double_bits(value);
    if (type == TYPE_F32 && rounding == NEAREST_EVEN) return float_result((float)value);
    const Format f = format_of(type);
    const bool negative = signbit(value);
    const uint64_t sign = negative ? sign_of(f) : 0, bits = double_bits(fabs(value));
    if (isnan(value)) return (sign_of(f) - 1) << f.padding;
    if (isinf(value) || value == 0) return (sign | (value == 0 ? 0 : infinity_of(f))) << f.padding;

    // The significand's leading one adds to the exponent, and so does a carry out of rounding.
    const int exponent = (int)(bits >> 52) - 1023 + (1 << (f.exponent_bits - 1)) - 1;
    const unsigned shift = (unsigned)MIN(52 - f.fraction_bits + MAX(1 - exponent, 0), 63);
    const uint64_t significand = (bits & low_bits(52)) | 1ull << 52;
    uint64_t kept = ((uint64_t)MAX(exponent - 1, 0) << f.fraction_bits) + (significand >> shift);
    uint64_t lost = significand & low_bits(shift);
    if (kept >= infinity_of(f)) {
        kept = infinity_of(f) - 1;
        lost = low_bits(shift);
    }
    kept += rounds_up(rounding, negative, kept, lost, 1ull << (shift - 1));
    return (sign | kept) << f.padding;
}

// Whether a value is below the normal range when rounded to full precision, as its double is.
static bool is_tiny(double value, Type type, Rounding rounding) {
    const Format f = format_of(type);
    const uint64_t doubled = encode_float(2 * value, type, rounding) >> f.padding;
    return (doubled & infinity_of(f)) >> f.fraction_bits < 2;
}

uint64_t finish_float(const Instruction *in, double value, Type type) {
    const Format f = format_of(type);
    if (has(in, MOD_sat)) value = value > 0 ? MIN(value, 1) : 0;
    if (has(in, MOD_relu) && value <= 0) value = 0;
    uint64_t bits = encode_float(value, type, rounding_of(in));
    if (has(in, MOD_satfinite) && (bits >> f.padding & (sign_of(f) - 1)) == infinity_of(f))
        bits -= 1u << f.padding;
    const bool flushes = has(in, MOD_ftz) && (in->arithmetic != DO_cvt || type == TYPE_F32);
    return flushes && is_tiny(value, type, rounding_of(in)) ? bits & sign_of(f) : bits;
}
