// cvt between every pair of types, in every rounding mode.
#include "operation.cuh"

#define TO_WHOLE(rest, R, A)                                                                       \
    UNARY("cvt.rni" rest, R, A);                                                                   \
    UNARY("cvt.rzi" rest, R, A);                                                                   \
    UNARY("cvt.rmi" rest, R, A);                                                                   \
    UNARY("cvt.rpi" rest, R, A)

#define WIDER_INTEGERS(F, ...)                                                                     \
    F(".u16", i16, __VA_ARGS__);                                                                   \
    F(".s16", i16, __VA_ARGS__);                                                                   \
    F(".u32", i32, __VA_ARGS__);                                                                   \
    F(".s32", i32, __VA_ARGS__);                                                                   \
    F(".u64", i64, __VA_ARGS__);                                                                   \
    F(".s64", i64, __VA_ARGS__)
#define INTEGERS(F, ...)                                                                           \
    F(".u8", i16, __VA_ARGS__);                                                                    \
    F(".s8", i32, __VA_ARGS__);                                                                    \
    WIDER_INTEGERS(F, __VA_ARGS__)

#define FROM_INTEGER(to, R, from, A) UNARY("cvt" to from, R, A)
#define FROM_FLOAT(to, R, modifiers, from, A) TO_WHOLE(modifiers to from, R, A)
#define TO_FLOAT(from, A, to, R) ROUNDED(UNARY, "cvt", to from, R, A)

#define SATURATED(to, R, from, A) UNARY("cvt.sat" to from, R, A)
#define NARROWED(modifiers)                                                                        \
    ROUNDED(UNARY, "cvt", modifiers ".f32.f64", f32, f64);                                         \
    ROUNDED(UNARY, "cvt", modifiers ".f16.f32", f16, f32);                                         \
    UNARY("cvt" modifiers ".f64.f32", f64, f32);                                                   \
    UNARY("cvt" modifiers ".f32.f16", f32, f16);                                                   \
    SAME1("cvt" modifiers ".f32.f32", f32);                                                        \
    TO_WHOLE(modifiers ".f32.f32", f32, f32)

#define PACKED(modifiers)                                                                          \
    BINARY("cvt" modifiers ".f16x2.f32", f16x2, f32, f32);                                         \
    BINARY("cvt" modifiers ".bf16x2.f32", bf16x2, f32, f32)
#define CLAMPED(modifiers)                                                                         \
    UNARY("cvt" modifiers ".f16.f32", f16, f32);                                                   \
    UNARY("cvt" modifiers ".bf16.f32", bf16, f32);                                                 \
    PACKED(modifiers)

#define IN_REGISTERS(op, R, A) PTX(op " " #R " " #A, op " %0, %2", R, A, none, none, none)

OPERATIONS {
    INTEGERS(FROM_INTEGER, ".u8", i16);
    INTEGERS(FROM_INTEGER, ".s8", i16);
    INTEGERS(FROM_INTEGER, ".u16", i16);
    INTEGERS(FROM_INTEGER, ".s16", i16);
    INTEGERS(FROM_INTEGER, ".u32", i32);
    INTEGERS(FROM_INTEGER, ".s32", i32);
    INTEGERS(FROM_INTEGER, ".u64", i64);
    INTEGERS(FROM_INTEGER, ".s64", i64);
    IN_REGISTERS("cvt.s16.s8", i32, i32);
    IN_REGISTERS("cvt.u16.s8", i32, i32);
    IN_REGISTERS("cvt.s16.u32", i64, i64);
    IN_REGISTERS("cvt.s32.s16", i32, i32);
    IN_REGISTERS("cvt.s64.s32", i64, i64);
    IN_REGISTERS("cvt.s64.s8", i64, i64);
    SATURATED(".u8", i16, ".s16", i16);
    SATURATED(".u8", i32, ".s32", i32);
    SATURATED(".s8", i32, ".s32", i32);
    SATURATED(".s8", i32, ".u32", i32);
    SATURATED(".u16", i16, ".s32", i32);
    SATURATED(".s16", i16, ".s32", i32);
    SATURATED(".u32", i32, ".s32", i32);
    SATURATED(".s32", i32, ".u32", i32);
    SATURATED(".u32", i32, ".s64", i64);
    SATURATED(".s32", i32, ".s64", i64);
    SATURATED(".s32", i32, ".u64", i64);
    SATURATED(".u64", i64, ".s32", i32);
    SATURATED(".u64", i64, ".s64", i64);
    SATURATED(".s64", i64, ".u64", i64);
    BINARY("cvt.pack.sat.u16.s32", i32, i32, i32);
    BINARY("cvt.pack.sat.s16.s32", i32, i32, i32);
    SAME3("cvt.pack.sat.u8.s32.b32", i32);
    SAME3("cvt.pack.sat.s8.s32.b32", i32);

    INTEGERS(FROM_FLOAT, "", ".f16", f16);
    INTEGERS(FROM_FLOAT, "", ".f32", f32);
    INTEGERS(FROM_FLOAT, "", ".f64", f64);
    WIDER_INTEGERS(FROM_FLOAT, "", ".bf16", bf16);
    WIDER_INTEGERS(FROM_FLOAT, ".ftz", ".f32", f32);
    FROM_FLOAT(".s32", i32, ".sat", ".f32", f32);
    INTEGERS(TO_FLOAT, ".f16", f16);
    INTEGERS(TO_FLOAT, ".f32", f32);
    INTEGERS(TO_FLOAT, ".f64", f64);
    WIDER_INTEGERS(TO_FLOAT, ".bf16", bf16);
    TO_FLOAT(".s32", i32, ".sat.f32", f32);

    NARROWED("");
    NARROWED(".ftz");
    NARROWED(".sat");
    NARROWED(".ftz.sat");
    TO_FLOAT(".f64", f64, ".f16", f16);
    TO_FLOAT(".f64", f64, ".bf16", bf16);
    TO_FLOAT(".f32", f32, ".bf16", bf16);
    UNARY("cvt.rn.bf16.f16", bf16, f16);
    UNARY("cvt.rn.f16.bf16", f16, bf16);
    UNARY("cvt.f32.bf16", f32, bf16);
    UNARY("cvt.f64.bf16", f64, bf16);
    UNARY("cvt.f64.f16", f64, f16);
    SAME1("cvt.sat.f64.f64", f64);
    TO_WHOLE(".f64.f64", f64, f64);
    TO_WHOLE(".f16.f16", f16, f16);
    TO_WHOLE(".bf16.bf16", bf16, bf16);
    PACKED(".rn");
    PACKED(".rz");
    CLAMPED(".rn.relu");
    CLAMPED(".rz.relu");
    CLAMPED(".rn.satfinite");
}
