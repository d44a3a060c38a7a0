// Floating-point arithmetic that PTX defines exactly, in every width and rounding mode.
#include "operation.cuh"

#define ARITHMETIC(type, T)                                                                        \
    SAME2("add" type, T);                                                                          \
    SAME2("sub" type, T);                                                                          \
    SAME2("mul" type, T);                                                                          \
    ROUNDED(SAME2, "add", type, T);                                                                \
    ROUNDED(SAME2, "sub", type, T);                                                                \
    ROUNDED(SAME2, "mul", type, T);                                                                \
    ROUNDED(SAME3, "fma", type, T);                                                                \
    ROUNDED(SAME3, "mad", type, T)

#define DIVISION(type, T)                                                                          \
    ROUNDED(SAME2, "div", type, T);                                                                \
    ROUNDED(SAME1, "rcp", type, T);                                                                \
    ROUNDED(SAME1, "sqrt", type, T)

#define SIGNS(type, T)                                                                             \
    SAME1("abs" type, T);                                                                          \
    SAME1("neg" type, T)

#define EXTREMES(type, T)                                                                          \
    SAME2("min" type, T);                                                                          \
    SAME2("max" type, T)
#define ALL_EXTREMES(ftz, type, T)                                                                 \
    EXTREMES(ftz type, T);                                                                         \
    EXTREMES(ftz ".NaN" type, T);                                                                  \
    EXTREMES(ftz ".xorsign.abs" type, T);                                                          \
    EXTREMES(ftz ".NaN.xorsign.abs" type, T)

#define NEAREST(type, T)                                                                           \
    SAME2("add" type, T);                                                                          \
    SAME2("sub" type, T);                                                                          \
    SAME2("mul" type, T);                                                                          \
    SAME2("add.rn" type, T);                                                                       \
    SAME2("mul.rn" type, T);                                                                       \
    SAME3("fma.rn" type, T)

#define SIXTEEN_BITS(ftz, type, T)                                                                 \
    NEAREST(ftz type, T);                                                                          \
    SAME3("fma.rn" ftz ".relu" type, T);                                                           \
    SIGNS(ftz type, T);                                                                            \
    ALL_EXTREMES(ftz, type, T)
#define HALF(type, T)                                                                              \
    SIXTEEN_BITS("", type, T);                                                                     \
    SIXTEEN_BITS(".ftz", type, T);                                                                 \
    NEAREST(".sat" type, T);                                                                       \
    NEAREST(".ftz.sat" type, T)

// The product's rounding error, which only a fused operation keeps.
#define RESIDUE(type, T)                                                                           \
    PTX("fma residue" type,                                                                        \
        "mul.rn" type " %1, %2, %3; neg" type " %1, %1; fma.rn" type " %0, %2, %3, %1", T, T, T,   \
        none, none)

#define LITERAL(text, T) PTX(text, text, T, T, none, none, none)

OPERATIONS {
    ARITHMETIC(".f32", f32);
    ARITHMETIC(".ftz.f32", f32);
    ARITHMETIC(".sat.f32", f32);
    ARITHMETIC(".ftz.sat.f32", f32);
    ARITHMETIC(".f64", f64);
    DIVISION(".f32", f32);
    DIVISION(".ftz.f32", f32);
    DIVISION(".f64", f64);
    SIGNS(".f32", f32);
    SIGNS(".ftz.f32", f32);
    SIGNS(".f64", f64);
    SAME2("copysign.f32", f32);
    SAME2("copysign.f64", f64);
    ALL_EXTREMES("", ".f32", f32);
    ALL_EXTREMES(".ftz", ".f32", f32);
    EXTREMES(".f64", f64);
    HALF(".f16", f16);
    HALF(".f16x2", f16x2);
    SIXTEEN_BITS("", ".bf16", bf16);
    SIXTEEN_BITS("", ".bf16x2", bf16x2);
    RESIDUE(".f16", f16);
    RESIDUE(".bf16", bf16);
    RESIDUE(".f32", f32);
    RESIDUE(".f64", f64);
    LITERAL("add.f32 %0, %2, 0f3FC00000", f32);
    LITERAL("add.f32 %0, %2, 0.1", f32);
    LITERAL("add.f32 %0, %2, 0d3FB999999999999A", f32);
    LITERAL("mul.f64 %0, %2, -1.5e-3", f64);
    LITERAL("mul.f64 %0, %2, 0dBFF8000000000000", f64);
}
