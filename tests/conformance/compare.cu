// Comparisons and selections: setp, set, selp, slct and testp.
#include "operation.cuh"

#define SHOW_P "; selp.b32 %0, 1, 0, p"
#define SHOW_Q "; selp.b32 %1, 1, 0, q"

#define SETP(test, type, T)                                                                        \
    PTX("setp" test type, "setp" test type " p, %2, %3" SHOW_P, i32, T, T, none, none)
#define SETP_BOTH(test, type, T)                                                                   \
    PTX("setp" test type " p|q", "setp" test type " p|q, %2, %3" SHOW_P SHOW_Q, i32, T, T, none,   \
        none)
#define SET(test, types, R, T) BINARY("set" test types, R, T, T)

#define EQUALITY(F, ...)                                                                           \
    F(".eq", __VA_ARGS__);                                                                         \
    F(".ne", __VA_ARGS__)
#define ORDERS(F, ...)                                                                             \
    EQUALITY(F, __VA_ARGS__);                                                                      \
    F(".lt", __VA_ARGS__);                                                                         \
    F(".le", __VA_ARGS__);                                                                         \
    F(".gt", __VA_ARGS__);                                                                         \
    F(".ge", __VA_ARGS__)
#define UNSIGNED_ORDERS(F, ...)                                                                    \
    ORDERS(F, __VA_ARGS__);                                                                        \
    F(".lo", __VA_ARGS__);                                                                         \
    F(".ls", __VA_ARGS__);                                                                         \
    F(".hi", __VA_ARGS__);                                                                         \
    F(".hs", __VA_ARGS__)
#define FLOAT_ORDERS(F, ...)                                                                       \
    ORDERS(F, __VA_ARGS__);                                                                        \
    F(".equ", __VA_ARGS__);                                                                        \
    F(".neu", __VA_ARGS__);                                                                        \
    F(".ltu", __VA_ARGS__);                                                                        \
    F(".leu", __VA_ARGS__);                                                                        \
    F(".gtu", __VA_ARGS__);                                                                        \
    F(".geu", __VA_ARGS__);                                                                        \
    F(".num", __VA_ARGS__);                                                                        \
    F(".nan", __VA_ARGS__)

#define INTEGERS(bits, T)                                                                          \
    EQUALITY(SETP, ".b" bits, T);                                                                  \
    ORDERS(SETP, ".s" bits, T);                                                                    \
    UNSIGNED_ORDERS(SETP, ".u" bits, T)

#define GIVEN_Q "setp.lt.s32 q, %4, 0; "
#define COMBINED(how, type, T)                                                                     \
    PTX("setp.lt" how type, GIVEN_Q "setp.lt" how type " p|q, %2, %3, q" SHOW_P SHOW_Q, i32, T, T, \
        i32, none);                                                                                \
    PTX("setp.ge" how type " !q", GIVEN_Q "setp.ge" how type " p, %2, %3, !q" SHOW_P, i32, T, T,   \
        i32, none);                                                                                \
    PTX("set.gt" how ".u32" type, GIVEN_Q "set.gt" how ".u32" type " %0, %2, %3, q", i32, T, T,    \
        i32, none)
#define COMBINATIONS(type, T)                                                                      \
    COMBINED(".and", type, T);                                                                     \
    COMBINED(".or", type, T);                                                                      \
    COMBINED(".xor", type, T)

#define SELECT(type, T, BITS)                                                                      \
    PTX("selp" type, GIVEN_Q "selp" type " %0, %2, %3, q", BITS, T, T, i32, none);                 \
    TERNARY("slct" type ".s32", BITS, T, T, i32);                                                  \
    TERNARY("slct" type ".f32", BITS, T, T, f32);                                                  \
    TERNARY("slct.ftz" type ".f32", BITS, T, T, f32)

#define TESTP(test, type, T)                                                                       \
    PTX("testp" test type, "testp" test type " p, %2" SHOW_P, i32, T, none, none, none)
#define CLASSES(type, T)                                                                           \
    TESTP(".finite", type, T);                                                                     \
    TESTP(".infinite", type, T);                                                                   \
    TESTP(".number", type, T);                                                                     \
    TESTP(".notanumber", type, T);                                                                 \
    TESTP(".normal", type, T);                                                                     \
    TESTP(".subnormal", type, T)

OPERATIONS {
    INTEGERS("16", i16);
    INTEGERS("32", i32);
    INTEGERS("64", i64);
    FLOAT_ORDERS(SETP, ".f32", f32);
    FLOAT_ORDERS(SETP, ".ftz.f32", f32);
    FLOAT_ORDERS(SETP, ".f64", f64);
    FLOAT_ORDERS(SETP, ".f16", f16);
    FLOAT_ORDERS(SETP, ".bf16", bf16);
    FLOAT_ORDERS(SETP_BOTH, ".f16x2", f16x2);
    ORDERS(SETP_BOTH, ".bf16x2", bf16x2);
    ORDERS(SETP, ".ftz.f16", f16);
    SETP_BOTH(".lt", ".s32", i32);
    SETP_BOTH(".lt", ".f32", f32);
    COMBINATIONS(".s32", i32);
    COMBINATIONS(".f32", f32);
    COMBINATIONS(".f16x2", f16x2);

    ORDERS(SET, ".u32.s32", i32, i32);
    ORDERS(SET, ".s32.u64", i32, i64);
    ORDERS(SET, ".f32.s16", f32, i16);
    ORDERS(SET, ".u32.f64", i32, f64);
    ORDERS(SET, ".ftz.u32.f32", i32, f32);
    FLOAT_ORDERS(SET, ".f32.f32", f32, f32);
    ORDERS(SET, ".f16.f16", f16, f16);
    ORDERS(SET, ".f16.f32", f16, f32);
    ORDERS(SET, ".u16.f16", i16, f16);
    ORDERS(SET, ".u32.f16", i32, f16);
    ORDERS(SET, ".u32.bf16", i32, bf16);
    FLOAT_ORDERS(SET, ".f16x2.f16x2", f16x2, f16x2);
    ORDERS(SET, ".u32.f16x2", i32, f16x2);
    ORDERS(SET, ".bf16x2.bf16x2", bf16x2, bf16x2);
    ORDERS(SET, ".u32.bf16x2", i32, bf16x2);

    SELECT(".b16", i16, i16);
    SELECT(".s32", i32, i32);
    SELECT(".u64", i64, i64);
    SELECT(".f32", f32, i32);
    SELECT(".f64", f64, i64);
    CLASSES(".f32", f32);
    CLASSES(".f64", f64);
}
