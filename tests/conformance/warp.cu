// Instructions in which threads work together: shuffles, votes, matches, reductions and barriers.
#include "operation.cuh"

#define LANE (threadIdx.x % 32)

// With every lane present, PTX defines a shuffle for any lane operand, clamp and segment mask.
#define SHUFFLE(mode)                                                                              \
    PTX("shfl.sync" mode, "shfl.sync" mode ".b32 %0|p, %2, %3, %4, -1; selp.b32 %1, 1, 0, p", i32, \
        i32, count, i32, none)
#define WIDTHS(call, T)                                                                            \
    EXPR(T, T, lane, none, call(~0u, a, b));                                                       \
    EXPR(T, T, lane, none, call(~0u, a, b, 16));                                                   \
    EXPR(T, T, lane, none, call(~0u, a, b, 4));                                                    \
    EXPR(T, T, lane, none, call(~0u, a, b, 1))

// Once with the whole warp, and once in three groups that each name only their own lanes. `c` is
// the mask, and `a` is the same in all lanes of every other warp.
#define IN_GROUPS(name, text, R, A, groups, mask)                                                  \
    CASE(name groups, R, A, none, i32, none, c = mask;                                             \
         a = threadIdx.x / 32 % 2 ? a : blockIdx.x % 3; ASM(text, R, A, none, i32, none))
#define TOGETHER(name, text, R, A)                                                                 \
    IN_GROUPS(name, text, R, A, "", ~0u);                                                          \
    IN_GROUPS(name, text, R, A, " in groups", 0x49249249u << LANE % 3)

#define VOTE(mode, negate)                                                                         \
    TOGETHER("vote.sync" mode negate,                                                              \
             "setp.gt.s32 q, %2, 0; vote.sync" mode ".pred p, " negate "q, %4;"                    \
             "selp.b32 %0, 1, 0, p",                                                               \
             i32, i32)
#define MATCH(type, T)                                                                             \
    TOGETHER("match.any.sync" type, "match.any.sync" type " %0, %2, %4", i32, T);                  \
    TOGETHER("match.all.sync" type, "match.all.sync" type " %0|p, %2, %4; selp.b32 %1, 1, 0, p",   \
             i32, T)
#define REDUX(rest) TOGETHER("redux.sync" rest, "redux.sync" rest " %0, %2, %4", i32, i32)
#define SPECIAL(name) PTX(name, "mov.u32 %0, %%" name, i32, none, none, none, none)

// All threads of the block update one shared word, whose final value does not depend on order.
#define CONTENDED(update)                                                                          \
    CASE("contended " #update, i32, i32, none, none, none,                                         \
         auto *word = (unsigned *)(visit.shared - 2 * threadIdx.x);                                \
         if (threadIdx.x == 0) *word = 5; __syncthreads(); update; __syncthreads(); r = *word)

OPERATIONS {
    SHUFFLE(".up");
    SHUFFLE(".down");
    SHUFFLE(".bfly");
    SHUFFLE(".idx");
    WIDTHS(__shfl_sync, i32);
    WIDTHS(__shfl_up_sync, i64);
    WIDTHS(__shfl_down_sync, f32);
    WIDTHS(__shfl_xor_sync, f64);
    EXPR(i32, i32, lane, none, __shfl_up_sync(0xffu << (LANE & 24), a, b % 8, 8));
    VOTE(".all", "");
    VOTE(".any", "");
    VOTE(".uni", "");
    VOTE(".all", "!");
    TOGETHER("vote.sync.ballot", "setp.gt.s32 q, %2, 0; vote.sync.ballot.b32 %0, q, %4", i32, i32);
    MATCH(".b32", i32);
    MATCH(".b64", i64);
    REDUX(".add.u32");
    REDUX(".add.s32");
    REDUX(".min.u32");
    REDUX(".min.s32");
    REDUX(".max.u32");
    REDUX(".max.s32");
    REDUX(".and.b32");
    REDUX(".or.b32");
    REDUX(".xor.b32");
    EXPR(i32, i32, none, none, __syncthreads_count(a % 2));
    EXPR(i32, lane, none, none, __syncthreads_and(a + blockIdx.x % 2) != 0);
    EXPR(i32, lane, none, none, __syncthreads_or(a * (blockIdx.x % 2)) != 0);
    CASE("bar.sync by halves", i64, i64, none, none, none, *visit.shared = a;
         asm volatile("bar.sync %0, 64;" ::"r"(1 + threadIdx.x / 64)
                      : "memory");
         r = visit.shared[threadIdx.x & 32 ? -64 : 64]);
    CASE(
        "bar.arrive", i64, i64, none, none, none, *visit.shared = a; if (threadIdx.x < 64) {
            asm volatile("bar.arrive 1, 128;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 128;" ::: "memory");
            r = visit.shared[-128];
        });
    SPECIAL("laneid");
    SPECIAL("lanemask_eq");
    SPECIAL("lanemask_lt");
    SPECIAL("lanemask_le");
    SPECIAL("lanemask_gt");
    SPECIAL("lanemask_ge");
    SPECIAL("tid.y");
    SPECIAL("ntid.x");
    SPECIAL("ntid.z");
    SPECIAL("ctaid.x");
    SPECIAL("nctaid.x");
    SPECIAL("dynamic_smem_size");
    CONTENDED(atomicAdd(word, a));
    CONTENDED(atomicXor(word, a));
    CONTENDED(atomicMax(word, a));
    CONTENDED(atomicInc(word, 50));
    CONTENDED(atomicDec(word, 50));
}
