// Floating-point arithmetic in every type and rounding mode. The approximate instructions are
// computed exactly, which is within their documented error.
#include "exec/scalar.h"

#include <fenv.h>
#include <math.h>

static double compute(Arithmetic what, double a, double b, double c) {
    switch (what) {
    case DO_add: return a + b;
    case DO_sub: return a - b;
    case DO_mul: return a * b;
    case DO_div: return a / b;
    case DO_rcp: return 1 / a;
    case DO_sqrt: return sqrt(a);
    case DO_rsqrt: return 1 / sqrt(a);
    case DO_sin: return sin(a);
    case DO_cos: return cos(a);
    case DO_lg2: return log2(a);
    case DO_ex2: return exp2(a);
    case DO_tanh: return tanh(a);
    default: return fma(a, b, c);
    }
}

// `volatile` keeps the compiler from moving the arithmetic past a change of mode.
static double compute_in_mode(int mode, Arithmetic what, const double x[3]) {
    volatile const double a = x[0], b = x[1], c = x[2];
    fesetround(mode);
    volatile const double result = compute(what, a, b, c);
    fesetround(FE_TONEAREST);
    return result;
}

// A narrower type is rounded twice, first to a double. That is harmless if an inexact double is
// made odd, since it then never lies on a boundary of the second rounding.
static double compute_rounded(const Instruction *in, Type type, const double x[3]) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD, FE_TONEAREST};
    const Rounding rounding = rounding_of(in);
    const bool is_fused = in->arithmetic == DO_fma || in->arithmetic == DO_mad;
    if (rounding == NEAREST_EVEN && (type == TYPE_F64 || !is_fused))
        return compute(in->arithmetic, x[0], x[1], x[2]);
    if (type == TYPE_F64 || rounding != NEAREST_EVEN)
        return compute_in_mode(modes[rounding], in->arithmetic, x);

    // The product of two narrow values is exact, so the sum's error can be recovered.
    const double product = x[0] * x[1], sum = product + x[2], part = sum - product;
    const double error = (product - (sum - part)) + (x[2] - part);
    if (error == 0 || !isfinite(sum) || double_bits(sum) & 1) return sum;
    return double_of(double_bits(sum) + ((error > 0) == (sum > 0) ? 1 : UINT64_MAX));
}

static double extreme(const Instruction *in, double a, double b) {
    const bool opposite = !signbit(a) != !signbit(b);
    if (has(in, MOD_abs)) a = fabs(a), b = fabs(b);
    double result;
    if (isnan(a) || isnan(b))
        result = has(in, MOD_NaN) ? NAN : isnan(a) ? b : a;
    else
        result = (a < b || (a == b && signbit(a))) == (in->arithmetic == DO_min) ? a : b;
    return has(in, MOD_xorsign) ? copysign(result, opposite ? -1 : 1) : result;
}

static bool has_property(const Instruction *in, Type type, uint64_t bits) {
    const double value = decode_float(bits, type, false);
    if (has(in, MOD_finite)) return isfinite(value);
    if (has(in, MOD_infinite)) return isinf(value);
    if (has(in, MOD_number)) return !isnan(value);
    if (has(in, MOD_notanumber)) return isnan(value);
    return isfinite(value) && is_subnormal(bits, type) == has(in, MOD_subnormal);
}

uint64_t evaluate_float(const Instruction *in, Type type, const uint64_t bits[4]) {
    const bool flush = has(in, MOD_ftz);
    const double x[3] = {decode_float(bits[0], type, flush), decode_float(bits[1], type, flush),
                         decode_float(bits[2], type, flush)};
    const uint64_t sign = 1ull << (types[type].bits - 1);
    switch (in->arithmetic) {
    case DO_testp: return has_property(in, type, bits[0]) ? UINT32_MAX : 0;
    case DO_copysign: return (bits[0] & sign) | (bits[1] & ~sign);
    case DO_abs: return finish_float(in, fabs(x[0]), type);
    case DO_neg: return finish_float(in, -x[0], type);
    case DO_min:
    case DO_max: return finish_float(in, extreme(in, x[0], x[1]), type);
    default: return finish_float(in, compute_rounded(in, type, x), type);
    }
}
