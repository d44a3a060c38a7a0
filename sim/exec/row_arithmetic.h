// The common arithmetic, on whole rows. It is a header so that it is compiled into the
// interpreter's loop, once for each width of vector unit.
#ifndef SIM_ROW_ARITHMETIC_H
#define SIM_ROW_ARITHMETIC_H

#include "check/check.h"
#include "exec/machine.h"
#include "exec/scalar.h"
#include "ptx/address.h"

#include <math.h>

// Sources 0 to 5 of the lane, as a word, as a signed word, as a float, or in pairs.
#define U(n) (source[n]->lane[i])
#define S(n) ((int32_t)U(n))
#define F(n) float_of(U(n))
#define U64(n) join_halves(U(n), U((n) + 1))
#define D(n) double_of(U64(n))

#define FETCH(count)                                                                               \
    const Row *source[count];                                                                      \
    for (int n = 0; n < (count); n++) source[n] = row(warp, in->src[n]);                           \
    Row *low = &warp->banks[0][operand_index(in->dst[0])]

#define COMPUTE(sources, value)                                                                    \
    {                                                                                              \
        FETCH(sources);                                                                            \
        EVERY_LANE(i) low->lane[i] = blend(mask->lane[i], (uint32_t)(value), low->lane[i]);        \
        return true;                                                                               \
    }

#define DIVIDE(value)                                                                              \
    {                                                                                              \
        const Row *divisor = row(warp, in->src[1]);                                                \
        const Lanes by_zero = LANES_WHERE(i, divisor->lane[i] == 0) & warp->active;                \
        if (by_zero) track_zero_divisors(warp, in, by_zero);                                       \
        COMPUTE(2, value)                                                                          \
    }

#define COMPUTE_HALVES(sources, low_value, high_value)                                             \
    {                                                                                              \
        FETCH(sources);                                                                            \
        Row *high = &warp->banks[0][operand_index(in->dst[1])];                                    \
        EVERY_LANE(i) {                                                                            \
            const uint32_t new_low = (uint32_t)(low_value), new_high = (uint32_t)(high_value);     \
            low->lane[i] = blend(mask->lane[i], new_low, low->lane[i]);                            \
            high->lane[i] = blend(mask->lane[i], new_high, high->lane[i]);                         \
        }                                                                                          \
        return true;                                                                               \
    }
#define COMPUTE64(sources, value) COMPUTE_HALVES(sources, value, (uint64_t)(value) >> 32)

INLINE uint32_t truth(bool condition) { return -(uint32_t)condition; }

// A double holds any 32-bit quotient exactly enough to truncate, and doubles divide as vectors.
// Dividing by zero gives all ones.
INLINE uint32_t quotient(uint32_t a, uint32_t b) {
    const uint32_t by_big = a >= b, safe = blend(truth(b < 2), 2, b);
    const uint32_t by_small =
        (uint32_t)(int32_t)(((double)(int32_t)(a ^ 1u << 31) + 0x1p31) / (double)(int32_t)safe);
    return blend(truth((int32_t)b < 0), by_big, blend(truth(b == 1), a, by_small)) | truth(b == 0);
}

INLINE uint32_t signed_quotient(int32_t a, int32_t b) {
    const uint32_t safe = blend(truth((uint32_t)b + 1 < 2), 1, (uint32_t)b);
    const uint32_t q = (uint32_t)(int32_t)((double)a / (double)(int32_t)safe);
    return blend(truth(b == -1), -q, q) | truth(b == 0);
}

INLINE uint32_t relation_holds(unsigned accepted, bool less, bool equal, bool greater) {
    const uint32_t relation = less * LESS | equal * EQUAL | greater * GREATER;
    return truth((accepted & (relation | (relation == 0) * UNORDERED)) != 0);
}

// Floats order as integers once a negative one's other bits are flipped, with -0 below +0. A NaN
// loses to any number.
INLINE uint32_t float_extreme(uint32_t a, uint32_t b, bool wants_least) {
    const int32_t x = (int32_t)(a ^ truth(a >> 31) >> 1), y = (int32_t)(b ^ truth(b >> 31) >> 1);
    const uint32_t a_wins = truth((x < y) == wants_least) & truth((a & INT32_MAX) <= 0x7f800000);
    return float_result(float_of(blend(a_wins | truth((b & INT32_MAX) > 0x7f800000), a, b)));
}

// A float that is too large gives the nearest int, and a NaN gives zero.
INLINE uint32_t truncated(uint32_t bits) {
    const uint32_t size = bits & INT32_MAX, fits = truth(size < 0x4f000000);
    const uint32_t limit = (INT32_MAX + (bits >> 31)) & truth(size <= 0x7f800000);
    return blend(fits, (uint32_t)(int32_t)float_of(bits & fits), limit);
}

INLINE uint32_t shifted_left(uint32_t value, uint32_t by) {
    return value << by % 32 & truth(by < 32);
}
INLINE uint32_t shifted_right(uint32_t value, uint32_t by) {
    return value >> by % 32 & truth(by < 32);
}

// False if the instruction is not row arithmetic. `mask` is all ones in the active lanes.
INLINE bool compute_rows(Warp *warp, const Instruction *in, const Row *mask) {
    const uint32_t k = (uint32_t)in->immediate;
    const uint32_t flip = in->type == TYPE_S64 ? 1u << 31 : 0;
    switch (in->op) {
    case OP_MOV: COMPUTE(1, U(0))
    case OP_ADD: COMPUTE(2, U(0) + U(1))
    case OP_SUB: COMPUTE(2, U(0) - U(1))
    case OP_MUL: COMPUTE(2, U(0) * U(1))
    case OP_MAD: COMPUTE(3, U(0) * U(1) + U(2))
    case OP_DIV_S: DIVIDE(signed_quotient(S(0), S(1)))
    case OP_DIV_U: DIVIDE(quotient(U(0), U(1)))
    case OP_REM_S: DIVIDE((U(0) - signed_quotient(S(0), S(1)) * U(1)) | truth(U(1) == 0))
    case OP_REM_U: DIVIDE((U(0) - quotient(U(0), U(1)) * U(1)) | truth(U(1) == 0))
    case OP_MIN_S: COMPUTE(2, MIN(S(0), S(1)))
    case OP_MIN_U: COMPUTE(2, MIN(U(0), U(1)))
    case OP_MAX_S: COMPUTE(2, MAX(S(0), S(1)))
    case OP_MAX_U: COMPUTE(2, MAX(U(0), U(1)))
    case OP_AND: COMPUTE(2, U(0) & U(1))
    case OP_OR: COMPUTE(2, U(0) | U(1))
    case OP_XOR: COMPUTE(2, U(0) ^ U(1))
    case OP_SHL: COMPUTE(2, shifted_left(U(0), U(1)))
    case OP_SHR_S: COMPUTE(2, S(0) >> MIN(U(1), 31))
    case OP_SHR_U: COMPUTE(2, shifted_right(U(0), U(1)))
    case OP_SELECT: COMPUTE(3, blend(truth(U(2) != 0), U(0), U(1)))
    case OP_SIGN_EXTEND: COMPUTE(1, (int32_t)(U(0) << (32 - k)) >> (32 - k))
    case OP_INSERT: COMPUTE(3, blend(U(2), U(1) << k, U(0)))
    case OP_EQ: COMPUTE(2, truth(U(0) == U(1)))
    case OP_NE: COMPUTE(2, truth(U(0) != U(1)))
    case OP_LT_S: COMPUTE(2, truth(S(0) < S(1)))
    case OP_LT_U: COMPUTE(2, truth(U(0) < U(1)))
    case OP_LE_S: COMPUTE(2, truth(S(0) <= S(1)))
    case OP_LE_U: COMPUTE(2, truth(U(0) <= U(1)))
    case OP_ADD64: COMPUTE_HALVES(4, U(0) + U(2), U(1) + U(3) + (U(0) + U(2) < U(0)))
    case OP_SUB64: COMPUTE_HALVES(4, U(0) - U(2), U(1) - U(3) - (U(0) < U(2)))
    case OP_MUL64:
        COMPUTE_HALVES(4, U(0) * U(2),
                       (uint32_t)((uint64_t)U(0) * U(2) >> 32) + U(0) * U(3) + U(1) * U(2))
    case OP_SHL64:
        COMPUTE_HALVES(3, shifted_left(U(0), U(2)),
                       shifted_left(U(1), U(2)) | shifted_right(U(0), 32 - U(2)) |
                           shifted_left(U(0), MIN(U(2), 64) - 32))
    case OP_SHR64_U:
        COMPUTE_HALVES(3,
                       shifted_right(U(0), U(2)) | shifted_left(U(1), 32 - U(2)) |
                           shifted_right(U(1), MIN(U(2), 64) - 32),
                       shifted_right(U(1), U(2)))
    case OP_MUL_WIDE_S: COMPUTE_HALVES(2, U(0) * U(1), (int64_t)S(0) * S(1) >> 32)
    case OP_MUL_WIDE_U: COMPUTE_HALVES(2, U(0) * U(1), (uint64_t)U(0) * U(1) >> 32)
    case OP_COMPARE64:
        COMPUTE(
            4, relation_holds(k, ((U(1) ^ flip) < (U(3) ^ flip)) | ((U(1) == U(3)) & (U(0) < U(2))),
                              (U(1) == U(3)) & (U(0) == U(2)),
                              ((U(1) ^ flip) > (U(3) ^ flip)) | ((U(1) == U(3)) & (U(0) > U(2)))))
    case OP_COMPARE_F32: COMPUTE(2, relation_holds(k, F(0) < F(1), F(0) == F(1), F(1) < F(0)))
    case OP_ADD_F32: COMPUTE(2, float_result(F(0) + F(1)))
    case OP_SUB_F32: COMPUTE(2, float_result(F(0) - F(1)))
    case OP_MUL_F32: COMPUTE(2, float_result(F(0) * F(1)))
    case OP_DIV_F32: COMPUTE(2, float_result(F(0) / F(1)))
    case OP_FMA_F32: COMPUTE(3, float_result(fmaf(F(0), F(1), F(2))))
    case OP_MIN_F32: COMPUTE(2, float_extreme(U(0), U(1), true))
    case OP_MAX_F32: COMPUTE(2, float_extreme(U(0), U(1), false))
    case OP_ABS_F32: COMPUTE(1, float_result(fabsf(F(0))))
    case OP_NEG_F32: COMPUTE(1, float_result(-F(0)))
    case OP_SQRT_F32: COMPUTE(1, float_result(sqrtf(F(0))))
    case OP_RCP_F32: COMPUTE(1, float_result(1 / F(0)))
    case OP_RSQRT_F32: COMPUTE(1, float_result((float)(1 / sqrt((double)F(0)))))
    case OP_FLUSH_F32: COMPUTE(1, U(0) & (truth(U(0) & 0x7f800000) | 1u << 31))
    case OP_COMPARE_F64: COMPUTE(4, relation_holds(k, D(0) < D(2), D(0) == D(2), D(2) < D(0)))
    case OP_ADD_F64: COMPUTE64(4, double_bits(D(0) + D(2)))
    case OP_SUB_F64: COMPUTE64(4, double_bits(D(0) - D(2)))
    case OP_MUL_F64: COMPUTE64(4, double_bits(D(0) * D(2)))
    case OP_DIV_F64: COMPUTE64(4, double_bits(D(0) / D(2)))
    case OP_FMA_F64: COMPUTE64(6, double_bits(fma(D(0), D(2), D(4))))
    case OP_ABS_F64: COMPUTE_HALVES(2, U(0), U(1) & INT32_MAX)
    case OP_NEG_F64: COMPUTE_HALVES(2, U(0), U(1) ^ 1u << 31)
    case OP_SQRT_F64: COMPUTE64(2, double_bits(sqrt(D(0))))
    case OP_S32_TO_F32: COMPUTE(1, float_result((float)S(0)))
    case OP_U32_TO_F32: COMPUTE(1, float_result((float)U(0)))
    case OP_F32_TO_S32: COMPUTE(1, truncated(U(0)))
    case OP_S32_TO_F64: COMPUTE64(1, double_bits(S(0)))
    case OP_F32_TO_F64: COMPUTE64(1, double_bits(F(0)))
    case OP_F64_TO_F32: COMPUTE(2, float_result((float)D(0)))
    case OP_SHARED_HIGH: COMPUTE(1, shared_high(U(0)))
    default: return false;
    }
}

#undef U
#undef S
#undef F
#undef U64
#undef D
#undef FETCH
#undef COMPUTE
#undef COMPUTE_HALVES
#undef COMPUTE64

#endif
