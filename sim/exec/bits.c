// Logic, shifts, and the instructions that pick and count bits.
#include "base/alloc.h"
#include "exec/scalar.h"

static uint64_t extract_field(Type type, uint64_t value, unsigned start, unsigned length) {
    const unsigned bits = types[type].bits, kept = start < bits ? MIN(length, bits - start) : 0;
    const uint64_t field = kept ? value >> start & low_bits(kept) : 0;
    const bool negative = types[type].class == CLASS_SIGNED && length > 0 &&
                          value >> MIN(start + length - 1, bits - 1) & 1;
    return negative ? field | ~low_bits(kept) : field;
}

static uint64_t insert_field(uint64_t field, uint64_t into, unsigned start, unsigned length) {
    if (start >= 64) return into;
    const uint64_t mask = low_bits(length) << start;
    return (into & ~mask) | (field << start & mask);
}

static uint64_t highest_bit(const Instruction *in, Type type, uint64_t value) {
    if (integer_of(value, type) < 0) value = ~value & low_bits(types[type].bits);
    if (!value) return UINT32_MAX;
    const unsigned position = 63 - (unsigned)__builtin_clzll(value);
    return has(in, MOD_shiftamt) ? types[type].bits - 1 - position : position;
}

static uint64_t nth_set_bit(uint32_t mask, uint32_t base, int32_t offset) {
    if (offset == 0) return base < 32 && mask >> base & 1 ? base : UINT32_MAX;
    int64_t left = offset > 0 ? offset : -(int64_t)offset;
    for (uint32_t at = base; at<32; at += offset> 0 ? 1 : UINT32_MAX)
        if (mask >> at & 1 && --left == 0) return at;
    return UINT32_MAX;
}

static uint64_t permute_bytes(const Instruction *in, const uint64_t x[4]) {
    // What each mode means, as the selector of the general form.
    static const struct {
        Modifier mode;
        uint16_t selectors[4];
    } modes[] = {
        {MOD_f4e, {0x3210, 0x4321, 0x5432, 0x6543}}, {MOD_b4e, {0x5670, 0x6701, 0x7012, 0x0123}},
        {MOD_rc8, {0x0000, 0x1111, 0x2222, 0x3333}}, {MOD_ecl, {0x3210, 0x3211, 0x3222, 0x3333}},
        {MOD_ecr, {0x0000, 0x1110, 0x2210, 0x3210}}, {MOD_rc16, {0x1010, 0x3232, 0x1010, 0x3232}},
    };
    uint64_t selector = x[2], result = 0;
    for (size_t m = 0; m < COUNT_OF(modes); m++)
        if (has(in, modes[m].mode)) selector = modes[m].selectors[x[2] & 3];
    const uint64_t bytes = join_halves((uint32_t)x[0], (uint32_t)x[1]);
    for (unsigned i = 0; i < 4; i++, selector >>= 4) {
        const uint64_t byte = bytes >> (selector & 7) * 8 & 0xff;
        result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}

static uint64_t look_up_logic(const uint64_t x[4]) {
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (x[3] >> row & 1)
            result |=
                (row & 4 ? x[0] : ~x[0]) & (row & 2 ? x[1] : ~x[1]) & (row & 1 ? x[2] : ~x[2]);
    return result;
}

static unsigned clamped(const Instruction *in, uint64_t count) {
    return has(in, MOD_clamp) ? MIN((uint32_t)count, 32) : count & 31;
}

uint64_t evaluate_bits(const Instruction *in, Type type, const uint64_t x[4]) {
    const unsigned bits = types[type].bits, shift = MIN((uint32_t)x[1], bits);
    const uint64_t a = x[0] & low_bits(bits), pair = join_halves((uint32_t)x[0], (uint32_t)x[1]);
    switch (in->arithmetic) {
    case DO_and: return a & x[1];
    case DO_or: return a | x[1];
    case DO_xor: return a ^ x[1];
    case DO_not: return ~a;
    case DO_cnot: return !a;
    case DO_shl: return shift == bits ? 0 : a << shift;
    case DO_shr: return (uint64_t)(integer_of(a, type) >> shift);
    case DO_shf:
        return has(in, MOD_l) ? pair << clamped(in, x[2]) >> 32 : pair >> clamped(in, x[2]);
    case DO_popc: return (uint64_t)__builtin_popcountll(a);
    case DO_clz: return a ? (unsigned)__builtin_clzll(a) - (64 - bits) : bits;
    case DO_bfind: return highest_bit(in, type, a);
    case DO_bfe: return extract_field(type, a, x[1] & 0xff, x[2] & 0xff);
    case DO_bfi: return insert_field(a, x[1], x[2] & 0xff, x[3] & 0xff);
    case DO_fns: return nth_set_bit((uint32_t)a, (uint32_t)x[1], (int32_t)x[2]);
    case DO_bmsk: return low_bits(clamped(in, x[1])) << clamped(in, x[0]);
    case DO_szext: return extract_field(type, a, 0, clamped(in, x[1]));
    case DO_prmt: return permute_bytes(in, x);
    case DO_lop3: return look_up_logic(x);
    case DO_brev: {
        uint64_t reversed = 0;
        for (unsigned i = 0; i < bits; i++) reversed = reversed << 1 | (a >> i & 1);
        return reversed;
    }
    default: return 0;
    }
}
