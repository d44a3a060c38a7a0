// Loads, stores and atomics of every width, in each state space. Each thread has its own cell.
#include "operation.cuh"

// Fills the cell with a and d, runs `text` on it (%4 is its address), and reads it back into s.
#define ON_CELL(name, text, cell, address, R, T)                                                   \
    CASE(name, R, R, T, T, i64, (cell)[0] = as<uint64_t>(a); (cell)[1] = d;                        \
         if (d % 2 && sizeof a == sizeof b) b = as<TYPE_##T>(d % 4 == 1 ? as<uint64_t>(a) : d);    \
         asm volatile("{ .reg .b32 w, x, y, z; .reg .b64 policy; " text "; }"                      \
                      : "+" REG_##R(r), "+" REG_##R(s)                                             \
                      : REG_##T(b), REG_##T(c), "l"(address)                                       \
                      : "memory");                                                                 \
         if (as<uint64_t>(s) == 0) s = as<TYPE_##R>((cell)[0]))
#define GLOBAL(op, operands, R, T)                                                                 \
    ON_CELL(op " " #R, op " " operands, visit.global, __cvta_generic_to_global(visit.global), R, T)
#define SHARED(op, operands, R, T)                                                                 \
    ON_CELL(op " " #R, op " " operands, visit.shared, __cvta_generic_to_shared(visit.shared), R, T)
#define EVERYWHERE(op, rest, operands, R, T)                                                       \
    GLOBAL(op ".global" rest, operands, R, T);                                                     \
    SHARED(op ".shared" rest, operands, R, T);                                                     \
    ON_CELL(op rest " " #R " on global", op rest " " operands, visit.global, visit.global, R, T);  \
    ON_CELL(op rest " " #R " on shared", op rest " " operands, visit.shared, visit.shared, R, T)

#define LOAD(type, offset, R) EVERYWHERE("ld", type, "%0, [%4+" #offset "]", R, i32)
#define STORE(type, offset, T) EVERYWHERE("st", type, "[%4+" #offset "], %2", i64, T)
#define ATOM(rest, T) EVERYWHERE("atom", rest, "%0, [%4], %2", T, T)
#define REDUCTION(rest, T)                                                                         \
    ATOM(rest, T);                                                                                 \
    GLOBAL("red.global" rest, "[%4], %2", T, T);                                                   \
    SHARED("red.shared" rest, "[%4], %2", T, T)
#define SWAP(type, T) EVERYWHERE("atom", ".cas" type, "%0, [%4], %2, %3", T, T)
#define BITWISE(type, T)                                                                           \
    REDUCTION(".and" type, T);                                                                     \
    REDUCTION(".or" type, T);                                                                      \
    REDUCTION(".xor" type, T);                                                                     \
    ATOM(".exch" type, T);                                                                         \
    SWAP(type, T)
#define EXTREMES(type, T)                                                                          \
    REDUCTION(".min" type, T);                                                                     \
    REDUCTION(".max" type, T)

#define LOAD_AS(how) GLOBAL("ld" how ".u32", "%0, [%4]", i32, i32)
#define STORE_AS(how) GLOBAL("st" how ".u32", "[%4], %2", i32, i32)
#define ADD_AS(how) GLOBAL("atom" how ".global.add.u32", "%0, [%4], %2", i32, i32)
#define HINT(op, operands) GLOBAL(op, operands, i32, i32)

OPERATIONS {
    LOAD(".u8", 1, i16);
    LOAD(".s8", 1, i16);
    LOAD(".b8", 9, i32);
    LOAD(".s8", 3, i32);
    LOAD(".s8", 7, i64);
    LOAD(".u16", 2, i32);
    LOAD(".s16", 2, i32);
    LOAD(".s16", 10, i64);
    LOAD(".u32", 4, i64);
    LOAD(".s32", 4, i64);
    LOAD(".f32", 12, f32);
    LOAD(".f64", 8, f64);
    STORE(".u8", 3, i16);
    STORE(".s8", 5, i64);
    STORE(".u16", 6, i32);
    STORE(".u32", 4, i64);
    STORE(".f32", 0, f32);
    STORE(".b64", 0, i64);
    EVERYWHERE("ld", ".v2.s8", "{%0, %1}, [%4+8]", i16, i16);
    EVERYWHERE("ld", ".v4.u8", "{w, %0, x, %1}, [%4+8]", i32, i32);
    EVERYWHERE("ld", ".v2.s16", "{%0, %1}, [%4+12]", i32, i32);
    EVERYWHERE("ld", ".v4.u16", "{%0, w, x, %1}, [%4+8]", i32, i32);
    EVERYWHERE("ld", ".v2.f32", "{%1, %0}, [%4+8]", i32, i32);
    EVERYWHERE("ld", ".v4.u32", "{w, x, %0, %1}, [%4]", i32, i32);
    EVERYWHERE("ld", ".v2.u64", "{%1, %0}, [%4]", i64, i32);
    EVERYWHERE("st", ".v2.u8", "[%4+2], {%2, %3}", i64, i16);
    EVERYWHERE("st", ".v4.u8", "[%4+4], {%2, %3, %3, %2}", i64, i32);
    EVERYWHERE("st", ".v4.u16", "[%4], {%2, %3, %3, %2}", i64, i16);
    EVERYWHERE("st", ".v2.u32", "[%4], {%2, 7}", i64, i32);
    EVERYWHERE("st", ".v4.u32", "[%4], {%2, %3, %3, %3}", i64, i32);
    EVERYWHERE("st", ".v2.u64", "[%4], {%2, %3}", i64, i64);

    REDUCTION(".add.u32", i32);
    REDUCTION(".add.s32", i32);
    REDUCTION(".add.u64", i64);
    REDUCTION(".add.f32", f32);
    REDUCTION(".add.f64", f64);
    REDUCTION(".add.noftz.f16", f16);
    REDUCTION(".add.noftz.f16x2", f16x2);
    REDUCTION(".add.noftz.bf16", bf16);
    REDUCTION(".add.noftz.bf16x2", bf16x2);
    REDUCTION(".inc.u32", i32);
    REDUCTION(".dec.u32", i32);
    EXTREMES(".u32", i32);
    EXTREMES(".s32", i32);
    EXTREMES(".u64", i64);
    EXTREMES(".s64", i64);
    BITWISE(".b32", i32);
    BITWISE(".b64", i64);
    SWAP(".b16", i16);

    LOAD_AS(".volatile.global");
    LOAD_AS(".weak.global");
    LOAD_AS(".relaxed.cta.global");
    LOAD_AS(".relaxed.gpu.global");
    LOAD_AS(".acquire.gpu.global");
    LOAD_AS(".acquire.sys.global");
    LOAD_AS(".global.ca");
    LOAD_AS(".global.cg");
    LOAD_AS(".global.cs");
    LOAD_AS(".global.lu");
    LOAD_AS(".global.cv");
    LOAD_AS(".global.L1::no_allocate.L2::128B");
    STORE_AS(".volatile.global");
    STORE_AS(".relaxed.gpu.global");
    STORE_AS(".release.cta.global");
    STORE_AS(".release.sys.global");
    STORE_AS(".global.wb");
    STORE_AS(".global.cg");
    STORE_AS(".global.cs");
    STORE_AS(".global.wt");
    ADD_AS(".cta");
    ADD_AS(".sys");
    ADD_AS(".relaxed.gpu");
    ADD_AS(".acquire.gpu");
    ADD_AS(".release.cluster");
    ADD_AS(".acq_rel.sys");
    HINT("membar.cta", "");
    HINT("membar.gl", "");
    HINT("membar.sys", "");
    HINT("fence.sc.gpu", "");
    HINT("fence.acq_rel.cta", "");
    HINT("nanosleep.u32", "20");
    HINT("prefetch.global.L2", "[%4]");

    EXPR(i32, none, none, none, __isGlobal(visit.global) + 2 * __isGlobal(visit.shared));
    EXPR(i32, none, none, none, __isShared(visit.global) + 2 * __isShared(visit.shared));
    CASE("cp.async", i64, i64, i64, lane, none, visit.global[0] = a; visit.global[1] = b;
         asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2; cp.async.commit_group;"
                      "cp.async.wait_group 0;" ::"l"(__cvta_generic_to_shared(visit.shared)),
                      "l"(__cvta_generic_to_global(visit.global)), "r"(c % 5 * 4)
                      : "memory");
         r = visit.shared[0]; s = visit.shared[1]);
}
