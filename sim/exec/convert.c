// cvt: conversions between any two types.
#include "base/alloc.h"
#include "exec/scalar.h"

#include <math.h>

typedef __int128 Wide;

static Wide clamp_to(Wide value, Type type) {
    const bool is_signed = types[type].class == CLASS_SIGNED;
    const Wide most = low_bits(types[type].bits - is_signed);
    return MIN(MAX(value, is_signed ? -most - 1 : 0), most);
}

static double round_to_integer(const Instruction *in, double value) {
    if (has(in, MOD_rzi)) return trunc(value);
    if (has(in, MOD_rmi)) return floor(value);
    if (has(in, MOD_rpi)) return ceil(value);
    return has(in, MOD_rni) ? nearbyint(value) : value;
}

// A 64-bit integer may not fit a double. For a narrower target an inexact one is made odd, so that
// rounding it again gives what rounding once would.
static double integer_to_double(const Instruction *in, Wide value, Type to) {
    const double nearest = value < 0 ? (double)(int64_t)value : (double)(uint64_t)value;
    if (fabs(nearest) < 0x1p53 || (Wide)nearest == value) return nearest;
    const bool is_above = (Wide)nearest > value;
    const double other = nextafter(nearest, is_above ? -INFINITY : INFINITY);
    if (to != TYPE_F64) return double_bits(nearest) & 1 ? nearest : other;
    const Rounding rounding = rounding_of(in);
    const bool wants_above = rounding == UPWARD || (rounding == TOWARD_ZERO && value < 0);
    return rounding == NEAREST_EVEN || wants_above == is_above ? nearest : other;
}

static uint64_t convert(const Instruction *in, Type to, uint64_t bits) {
    const Type from = in->source_type;
    const bool to_float = types[to].class == CLASS_FLOAT;
    if (types[from].class != CLASS_FLOAT) {
        const Wide value = integer_of(bits, from);
        if (to_float) return finish_float(in, integer_to_double(in, value, to), to);
        return (uint64_t)(has(in, MOD_sat) ? clamp_to(value, to) : integer_of((uint64_t)value, to));
    }
    // Whatever the manual says, a GPU ignores .ftz on the way to a half.
    const bool flush = has(in, MOD_ftz) && from == TYPE_F32 && to != TYPE_F16;
    const double value = round_to_integer(in, decode_float(bits, from, flush));
    if (to_float) return finish_float(in, value, to);
    if (isnan(value))
        return from == TYPE_F64 || types[to].bits == 64
                   ? (uint64_t)integer_of(1ull << (types[to].bits - 1), to)
                   : 0;
    if (fabs(value) < 0x1p62) return (uint64_t)clamp_to((int64_t)value, to);
    return (uint64_t)clamp_to((Wide)MIN(MAX(value, -0x1p64), 0x1p64), to);
}

// The forms that make two results put the first source's above the second's.
uint64_t evaluate_conversion(const Instruction *in, const uint64_t x[4]) {
    const Type element = element_type(in->type);
    if (element == in->type && !has(in, MOD_pack)) return convert(in, element, x[0]);
    const unsigned bits = types[element].bits;
    const uint64_t pair = (convert(in, element, x[0]) & low_bits(bits)) << bits |
                          (convert(in, element, x[1]) & low_bits(bits));
    return bits < 16 ? x[2] << 2 * bits | pair : pair;
}
