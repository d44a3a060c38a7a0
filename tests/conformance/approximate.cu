// Approximate instructions and the math library built on them. Bits may differ between back ends,
// so each result is held to the error that NVIDIA documents, against the host's long double.
#include "operation.cuh"

#include <cmath>

#define LAMBDA(...)                                                                                \
    []([[maybe_unused]] long double a, [[maybe_unused]] long double b) { return __VA_ARGS__; }
#define WITHIN(exact, ulps, absolute, applies)                                                     \
    (Bound{LAMBDA(exact), LAMBDA(applies), ulps, absolute})
#define ULPS(exact, ulps) WITHIN(exact, ulps, 0, true)

#define APPROX1(op, T, bound)                                                                      \
    BOUNDED(op, bound, T, T, none, none, none, ASM(op " %0, %2", T, T, none, none, none))
#define APPROX2(op, T, bound)                                                                      \
    BOUNDED(op, bound, T, T, T, none, none, ASM(op " %0, %2, %3", T, T, T, none, none))
#define SINGLE(F, op, bound)                                                                       \
    F(op ".f32", f32, bound);                                                                      \
    F(op ".ftz.f32", f32, bound)

// A function in both precisions, each with its bound in ulps.
#define MATH(name, arguments, B32, B64, exact, ulps32, ulps64)                                     \
    BOUNDED(#name "f", ULPS(exact, ulps32), f32, f32, B32, none, none, r = name##f arguments);     \
    BOUNDED(#name, ULPS(exact, ulps64), f64, f64, B64, none, none, r = name arguments)
#define MATH_AS(name, exact, ulps32, ulps64) MATH(name, (a), none, none, exact, ulps32, ulps64)
#define MATH1(name, ulps32, ulps64) MATH_AS(name, name##l(a), ulps32, ulps64)
#define MATH2(name, ulps32, ulps64) MATH(name, (a, b), f32, f64, name##l(a, b), ulps32, ulps64)

OPERATIONS {
    SINGLE(APPROX1, "rcp.approx", ULPS(1 / a, 1));
    SINGLE(APPROX1, "sqrt.approx", ULPS(sqrtl(a), 2));
    SINGLE(APPROX1, "rsqrt.approx", ULPS(1 / sqrtl(a), 2));
    SINGLE(APPROX1, "ex2.approx", ULPS(exp2l(a), 2));
    SINGLE(APPROX1, "lg2.approx", WITHIN(log2l(a), 4, 0x1p-22, true));
    SINGLE(APPROX1, "sin.approx", WITHIN(sinl(a), 0, exp2(-20.5), !(fabsl(a) > 2 * M_PI)));
    SINGLE(APPROX1, "cos.approx", WITHIN(cosl(a), 0, exp2(-20.5), !(fabsl(a) > 2 * M_PI)));
    SINGLE(APPROX2, "div.full", ULPS(a / b, 2));
    SINGLE(APPROX2, "div.approx", WITHIN(a / b, 2, 0, fabsl(b) >= 0x1p-126 && fabsl(b) <= 0x1p126));
    APPROX1("tanh.approx.f32", f32, ULPS(tanhl(a), 0x1p13));
    APPROX1("rsqrt.approx.f64", f64, ULPS(1 / sqrtl(a), 2));
    // These two read and write only the upper word, so a NaN that lies in the lower one is lost.
    APPROX1("rcp.approx.ftz.f64", f64, WITHIN(1 / a, 0x1p34, 0, a == a));
    APPROX1("rsqrt.approx.ftz.f64", f64, WITHIN(1 / sqrtl(a), 0x1p34, 0, a == a));
    APPROX1("ex2.approx.f16", f16, ULPS(exp2l(a), 2));
    APPROX1("ex2.approx.f16x2", f16x2, ULPS(exp2l(a), 2));
    APPROX1("ex2.approx.ftz.bf16", bf16, ULPS(exp2l(a), 2));
    APPROX1("ex2.approx.ftz.bf16x2", bf16x2, ULPS(exp2l(a), 2));
    APPROX1("tanh.approx.f16", f16, WITHIN(tanhl(a), 0, exp2(-10.987), true));
    APPROX1("tanh.approx.f16x2", f16x2, WITHIN(tanhl(a), 0, exp2(-10.987), true));
    APPROX1("tanh.approx.bf16", bf16, WITHIN(tanhl(a), 0, 0x1p-8, true));
    APPROX1("tanh.approx.bf16x2", bf16x2, WITHIN(tanhl(a), 0, 0x1p-8, true));

    MATH_AS(rsqrt, 1 / sqrtl(a), 2, 1);
    MATH_AS(rcbrt, 1 / cbrtl(a), 1, 1);
    MATH1(cbrt, 1, 1);
    MATH1(exp, 2, 1);
    MATH1(exp2, 2, 1);
    MATH1(exp10, 2, 1);
    MATH1(expm1, 1, 1);
    MATH1(log, 1, 1);
    MATH1(log2, 1, 1);
    MATH1(log10, 2, 1);
    MATH1(log1p, 1, 1);
    MATH1(sin, 2, 2);
    MATH1(cos, 2, 2);
    MATH1(tan, 4, 2);
    MATH1(asin, 2, 2);
    MATH1(acos, 2, 2);
    MATH1(atan, 2, 2);
    MATH1(sinh, 3, 2);
    MATH1(cosh, 2, 1);
    MATH1(tanh, 2, 1);
    MATH1(asinh, 3, 3);
    MATH1(acosh, 4, 3);
    MATH1(atanh, 3, 2);
    MATH1(erf, 2, 2);
    MATH1(erfc, 4, 5);
    MATH1(tgamma, 5, 10);
    // glibc's powl() is wrong for minus infinity to the power of -2^63.
    MATH(pow, (a, b), f32, f64, std::isinf(a) ? pow(double(a), double(b)) : powl(a, b), 4, 2);
    MATH2(atan2, 3, 2);
    MATH2(hypot, 3, 2);
}
