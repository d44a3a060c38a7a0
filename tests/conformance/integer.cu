// Integer arithmetic, logic and bit manipulation. Division by zero is left out: PTX leaves it open.
#include "operation.cuh"

#define ARITHMETIC(type, T, NONZERO)                                                               \
    SAME2("add" type, T);                                                                          \
    SAME2("sub" type, T);                                                                          \
    SAME2("min" type, T);                                                                          \
    SAME2("max" type, T);                                                                          \
    SAME2("mul.lo" type, T);                                                                       \
    SAME2("mul.hi" type, T);                                                                       \
    SAME3("mad.lo" type, T);                                                                       \
    SAME3("mad.hi" type, T);                                                                       \
    SAME3("sad" type, T);                                                                          \
    BINARY("div" type, T, T, NONZERO);                                                             \
    BINARY("rem" type, T, T, NONZERO);                                                             \
    BINARY("shr" type, T, T, count)

#define LOGIC(type, T)                                                                             \
    SAME2("and" type, T);                                                                          \
    SAME2("or" type, T);                                                                           \
    SAME2("xor" type, T);                                                                          \
    SAME1("not" type, T);                                                                          \
    SAME1("cnot" type, T);                                                                         \
    BINARY("shl" type, T, T, count);                                                               \
    BINARY("shr" type, T, T, count)

#define WIDE(type, WIDER, T)                                                                       \
    BINARY("mul.wide" type, WIDER, T, T);                                                          \
    TERNARY("mad.wide" type, WIDER, T, T, WIDER)

#define FIELDS(type, T)                                                                            \
    UNARY("bfind" type, i32, T);                                                                   \
    UNARY("bfind.shiftamt" type, i32, T);                                                          \
    TERNARY("bfe" type, T, T, byte, byte)

#define BITS(type, T)                                                                              \
    UNARY("popc" type, i32, T);                                                                    \
    UNARY("clz" type, i32, T);                                                                     \
    SAME1("brev" type, T);                                                                         \
    PTX("bfi" type, "bfi" type " %0, %2, %3, %4, %5", T, T, T, byte, byte)

// Three instructions, so that the middle one both takes a carry and leaves one.
#define CHAIN(first, middle, last, type, more, T)                                                  \
    PTX(first type " " middle type,                                                                \
        first type " %0, %2, %3" more "; " middle type " %1, %4, %5" more "; " last type           \
                   " %0, %0, %3" more,                                                             \
        T, T, T, T, T)
#define CARRIES(type, T)                                                                           \
    CHAIN("add.cc", "addc.cc", "addc", type, "", T);                                               \
    CHAIN("sub.cc", "subc.cc", "subc", type, "", T);                                               \
    CHAIN("mad.lo.cc", "madc.hi.cc", "madc.lo", type, ", %5", T);                                  \
    CHAIN("mad.hi.cc", "madc.lo.cc", "madc.hi", type, ", %5", T)

#define NARROW(type)                                                                               \
    SAME2("mul24.lo" type, i32);                                                                   \
    SAME2("mul24.hi" type, i32);                                                                   \
    SAME3("mad24.lo" type, i32);                                                                   \
    SAME3("mad24.hi" type, i32);                                                                   \
    BINARY("szext.clamp" type, i32, i32, count);                                                   \
    BINARY("szext.wrap" type, i32, i32, count)

#define DOTS(types)                                                                                \
    SAME3("dp4a" types, i32);                                                                      \
    SAME3("dp2a.lo" types, i32);                                                                   \
    SAME3("dp2a.hi" types, i32)

#define LOP3(table) PTX("lop3 " table, "lop3.b32 %0, %2, %3, %4, " table, i32, i32, i32, i32, none)

#define PREDICATES(text)                                                                           \
    PTX(text, "setp.lt.s32 p, %2, 0; setp.lt.s32 q, %3, 0; " text "; selp.b32 %0, 1, 0, p", i32,   \
        i32, i32, none, none)

#define LITERAL(text, T) PTX(text, text, T, T, none, none, none)

OPERATIONS {
    ARITHMETIC(".u16", i16, nz16);
    ARITHMETIC(".s16", i16, nz16);
    ARITHMETIC(".u32", i32, nz32);
    ARITHMETIC(".s32", i32, nz32);
    ARITHMETIC(".u64", i64, nz64);
    ARITHMETIC(".s64", i64, nz64);
    SAME1("abs.s16", i16);
    SAME1("abs.s32", i32);
    SAME1("abs.s64", i64);
    SAME1("neg.s16", i16);
    SAME1("neg.s32", i32);
    SAME1("neg.s64", i64);
    SAME2("add.sat.s32", i32);
    SAME2("sub.sat.s32", i32);
    SAME3("mad.hi.sat.s32", i32);
    SAME3("mad24.hi.sat.s32", i32);
    SAME2("min.relu.s32", i32);
    SAME2("max.relu.s32", i32);
    SAME2("add.u16x2", i32);
    SAME2("add.s16x2", i32);
    SAME2("min.u16x2", i32);
    SAME2("min.s16x2", i32);
    SAME2("max.u16x2", i32);
    SAME2("max.s16x2", i32);
    SAME2("min.relu.s16x2", i32);
    SAME2("max.relu.s16x2", i32);
    WIDE(".u16", i32, i16);
    WIDE(".s16", i32, i16);
    WIDE(".u32", i64, i32);
    WIDE(".s32", i64, i32);
    CARRIES(".u32", i32);
    CARRIES(".s32", i32);
    CARRIES(".u64", i64);
    CARRIES(".s64", i64);
    NARROW(".u32");
    NARROW(".s32");
    DOTS(".u32.u32");
    DOTS(".u32.s32");
    DOTS(".s32.u32");
    DOTS(".s32.s32");

    LOGIC(".b16", i16);
    LOGIC(".b32", i32);
    LOGIC(".b64", i64);
    FIELDS(".u32", i32);
    FIELDS(".s32", i32);
    FIELDS(".u64", i64);
    FIELDS(".s64", i64);
    BITS(".b32", i32);
    BITS(".b64", i64);
    TERNARY("shf.l.wrap.b32", i32, i32, i32, count);
    TERNARY("shf.r.wrap.b32", i32, i32, i32, count);
    TERNARY("shf.l.clamp.b32", i32, i32, i32, count);
    TERNARY("shf.r.clamp.b32", i32, i32, i32, count);
    BINARY("bmsk.clamp.b32", i32, count, count);
    BINARY("bmsk.wrap.b32", i32, count, count);
    CASE("fns.b32", i32, i32, lane, lane, none, c -= 16;
         ASM("fns.b32 %0, %2, %3, %4", i32, i32, lane, lane, none));
    SAME3("prmt.b32", i32);
    SAME3("prmt.b32.f4e", i32);
    SAME3("prmt.b32.b4e", i32);
    SAME3("prmt.b32.rc8", i32);
    SAME3("prmt.b32.ecl", i32);
    SAME3("prmt.b32.ecr", i32);
    SAME3("prmt.b32.rc16", i32);
    LOP3("0x96");
    LOP3("0xe8");
    LOP3("0x1b");
    LOP3("0xca");
    PREDICATES("and.pred p, p, q");
    PREDICATES("or.pred p, p, q");
    PREDICATES("xor.pred p, p, q");
    PREDICATES("not.pred p, q");
    PREDICATES("mov.pred p, q");
    PREDICATES("@q mov.pred p, 0");
    PREDICATES("@!q mov.pred p, -1");

    PTX("mov.b32 pack", "mov.b32 %0, {%2, %3}", i32, i16, i16, none, none);
    PTX("mov.b64 pack", "mov.b64 %0, {%2, %3}", i64, i32, i32, none, none);
    PTX("mov.b64 pack 4", "mov.b64 %0, {%2, %3, %4, %5}", i64, i16, i16, i16, i16);
    PTX("mov.b32 unpack", "mov.b32 {%0, %1}, %2", i16, i32, none, none, none);
    PTX("mov.b64 unpack", "mov.b64 {%0, %1}, %2", i32, i64, none, none, none);
    PTX("mov.b64 unpack 4", "mov.b64 {_, %0, _, %1}, %2", i16, i64, none, none, none);
    LITERAL("add.s16 %0, %2, -3", i16);
    LITERAL("add.u32 %0, %2, 0xfffffff0U", i32);
    LITERAL("add.u32 %0, %2, 017", i32);
    LITERAL("add.u32 %0, %2, 0b101", i32);
    LITERAL("add.u32 %0, %2, WARP_SZ", i32);
    LITERAL("sub.s32 %0, 5, %2", i32);
    LITERAL("min.u32 %0, %2, -2", i32);
    LITERAL("xor.b64 %0, %2, -9223372036854775808", i64);

    // The video instructions behind __vabsdiffu4(), __vsadu4() and their kin.
    SAME3("vabsdiff4.u32.u32.u32", i32);
    SAME3("vabsdiff4.u32.u32.u32.add", i32);
    SAME3("vabsdiff4.s32.s32.s32", i32);
    SAME3("vabsdiff4.s32.s32.s32.add", i32);
}
