// Integer arithmetic, worked out exactly in 128 bits and then cut to size.
#include "base/alloc.h"
#include "exec/scalar.h"

typedef __int128 Wide;
typedef unsigned __int128 UnsignedWide;

static Wide saturated(const Instruction *in, Wide value) {
    return has(in, MOD_sat) ? MIN(MAX(value, INT32_MIN), INT32_MAX) : value;
}

// The flag is the carry out of a + b + carry, and a - b is a + ~b + 1. The PTX manual calls a
// subtraction's flag its borrow, but NVIDIA's 128-bit division reads it with addc as the opposite.
static Result add_with_carry(const Instruction *in, Type type, uint64_t a, uint64_t b,
                             bool subtracts, bool carry) {
    const uint64_t mask = low_bits(types[type].bits);
    if (has(in, MOD_sat)) {
        const Wide x = integer_of(a, type), y = integer_of(b, type);
        return (Result){(uint64_t)saturated(in, subtracts ? x - y : x + y), 0};
    }
    const Wide sum = (Wide)(a & mask) + ((subtracts ? ~b : b) & mask) + carry;
    return (Result){(uint64_t)sum, (uint32_t)(sum >> types[type].bits & 1)};
}

static uint64_t product(const Instruction *in, Type type, const uint64_t x[4]) {
    const bool is_24 = in->arithmetic == DO_mul24 || in->arithmetic == DO_mad24;
    Wide a = integer_of(x[0], type), b = integer_of(x[1], type);
    if (is_24 && types[type].class == CLASS_SIGNED) {
        a = sign_extended(x[0], 24);
        b = sign_extended(x[1], 24);
    } else if (is_24) {
        a &= low_bits(24);
        b &= low_bits(24);
    }
    const UnsignedWide whole = (UnsignedWide)a * (UnsignedWide)b;
    return (uint64_t)(has(in, MOD_hi) ? whole >> (is_24 ? 16 : types[type].bits) : whole);
}

static uint64_t dot_product(const Instruction *in, const uint64_t x[4]) {
    const unsigned terms = in->arithmetic == DO_dp4a ? 4 : 2, bits = 32 / terms;
    const unsigned skipped = terms == 2 && has(in, MOD_hi) ? 2 : 0;
    uint64_t sum = x[2];
    for (unsigned i = 0; i < terms; i++) {
        const uint64_t a = x[0] >> i * bits & low_bits(bits), b = x[1] >> (i + skipped) * 8 & 0xff;
        sum += (in->type == TYPE_S32 ? (uint64_t)sign_extended(a, bits) : a) *
               (in->source_type == TYPE_S32 ? (uint64_t)sign_extended(b, 8) : b);
    }
    return sum;
}

// The distances between two words' halves or bytes: packed likewise, or with .add summed onto x[2].
static uint64_t distances(const Instruction *in, const uint64_t x[4]) {
    const bool is_signed = in->source_type == TYPE_S32;
    const Type part = in->arithmetic == DO_vabsdiff2 ? (is_signed ? TYPE_S16 : TYPE_U16)
                                                     : (is_signed ? TYPE_S8 : TYPE_U8);
    uint64_t result = has(in, MOD_add) ? x[2] : 0;
    for (unsigned at = 0; at < 32; at += types[part].bits) {
        const Wide a = integer_of(x[0] >> at, part), b = integer_of(x[1] >> at, part);
        Wide distance = a < b ? b - a : a - b;
        if (has(in, MOD_sat) && in->type == TYPE_S32)
            distance = MIN(distance, low_bits(types[part].bits - 1));
        result += (uint64_t)distance << (has(in, MOD_add) ? 0 : at);
    }
    return result;
}

Result evaluate_integer(const Instruction *in, Type type, const uint64_t x[4]) {
    const Wide a = integer_of(x[0], type), b = integer_of(x[1], type);
    const bool carry = (uint32_t)x[3];
    Wide value;
    switch (in->arithmetic) {
    case DO_add:
    case DO_addc: return add_with_carry(in, type, x[0], x[1], false, carry);
    case DO_sub: return add_with_carry(in, type, x[0], x[1], true, true);
    case DO_subc: return add_with_carry(in, type, x[0], x[1], true, carry);
    case DO_mad:
    case DO_madc:
    case DO_mad24:
        return add_with_carry(in, has(in, MOD_wide) ? TYPE_B64 : type, product(in, type, x), x[2],
                              false, carry);
    case DO_mul:
    case DO_mul24: value = product(in, type, x); break;
    case DO_div: value = b ? a / b : -1; break;
    case DO_rem: value = b ? a % b : -1; break;
    case DO_abs: value = a < 0 ? -a : a; break;
    case DO_neg: value = -a; break;
    case DO_min: value = MIN(a, b); break;
    case DO_max: value = MAX(a, b); break;
    case DO_sad: value = x[2] + (a < b ? b - a : a - b); break;
    case DO_vabsdiff2:
    case DO_vabsdiff4: value = distances(in, x); break;
    case DO_dp2a:
    case DO_dp4a: value = dot_product(in, x); break;
    default: value = evaluate_bits(in, type, x); break;
    }
    return (Result){has(in, MOD_relu) && value < 0 ? 0 : (uint64_t)value, 0};
}
