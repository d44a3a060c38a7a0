// CUDA C whose result is exact: operators, intrinsics, cuda_fp16, cuda_bf16 and cuda::atomic_ref.
// Whatever PTX the toolkit emits for them must run, optimised and with -G.
#include "operation.cuh"

#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define INT1(...) EXPR(i32, i32, none, none, __VA_ARGS__)
#define INT2(...) EXPR(i32, i32, i32, none, __VA_ARGS__)
#define INT3(...) EXPR(i32, i32, i32, i32, __VA_ARGS__)
#define SIMD(op)                                                                                   \
    INT2(__v##op##s2(a, b));                                                                       \
    INT2(__v##op##u2(a, b));                                                                       \
    INT2(__v##op##s4(a, b));                                                                       \
    INT2(__v##op##u4(a, b))

#define MATH1(name)                                                                                \
    EXPR(f32, f32, none, none, name##f(a));                                                        \
    EXPR(f64, f64, none, none, name(a))
#define MATH2(name)                                                                                \
    EXPR(f32, f32, f32, none, name##f(a, b));                                                      \
    EXPR(f64, f64, f64, none, name(a, b))

#define SIXTEEN(T, Type, two)                                                                      \
    EXPR(T, T, T, none, as<Type>(a) + as<Type>(b));                                                \
    EXPR(T, T, T, none, as<Type>(a) - as<Type>(b));                                                \
    EXPR(T, T, T, none, as<Type>(a) * as<Type>(b));                                                \
    EXPR(T, T, T, T, __hfma##two(as<Type>(a), as<Type>(b), as<Type>(c)));                          \
    EXPR(T, T, T, none, __hadd##two##_sat(as<Type>(a), as<Type>(b)));                              \
    EXPR(T, T, T, none, __hmax##two(as<Type>(a), as<Type>(b)));                                    \
    EXPR(T, T, none, none, __habs##two(as<Type>(a)));                                              \
    EXPR(T, T, none, none, h##two##floor(as<Type>(a)));                                            \
    EXPR(i32, T, T, none, as<Type>(a) < as<Type>(b));                                              \
    EXPR(i32, T, T, none, as<Type>(a) != as<Type>(b));                                             \
    EXPR(i32, T, none, none, __hisnan##two(as<Type>(a)));                                          \
    EXPR(T, T, lane, none, __shfl_xor_sync(~0u, as<Type>(a), b));                                  \
    CASE("atomicAdd " #Type, T, T, T, none, none, *visit.global = a;                               \
         r = as<TYPE_##T>(atomicAdd((Type *)visit.global, as<Type>(b))); s = *visit.global)

#define ATOMIC(T, Type, scope, call)                                                               \
    CASE("atomic_ref<" #Type ", " #scope ">." #call, T, T, T, none, none,                          \
         *visit.global = as<uint64_t>(a);                                                          \
         cuda::atomic_ref<Type, cuda::thread_scope_##scope> cell(*(Type *)visit.global);           \
         r = cell.call; s = cell.load(cuda::memory_order_acquire))

OPERATIONS {
    EXPR(i32, i32, nz32, none, int(a) / 7 + a % b);
    EXPR(i64, i64, nz64, none, a / b + int64_t(a) % 1000);
    EXPR(i64, i64, i64, nz64, uint64_t((((unsigned __int128)a * b) >> 7) / c));
    EXPR(i64, i64, i64, none, __mul64hi(a, b) ^ __umul64hi(a, b));
    EXPR(i32, i64, none, none, __ffsll(a) + 100 * __clzll(a) + 10000 * __popcll(a));
    INT1(__ffs(a) + 100 * __clz(a) + __brev(a));
    INT2((signed char)a * (short)b);
    INT2(__mul24(a, b) ^ __mulhi(a, b));
    INT2(__hadd(int(a), int(b)) + 3 * __urhadd(a, b));
    INT3(__byte_perm(a, b, c));
    INT3(__funnelshift_lc(a, b, c) ^ __funnelshift_r(a, b, c));
    INT3(__vimax3_s16x2_relu(a, b, c));
    INT3(__viaddmin_u32(a, b, c));
    INT2(__vadd2(a, b) ^ __vsub4(a, b));
    INT2(__vaddss4(a, b) ^ __vsubus2(a, b));
    INT2(__vcmpeq4(a, b) ^ __vabsss2(a));
    SIMD(absdiff);
    SIMD(sad);
    SIMD(avg);
    SIMD(max);
    SIMD(cmplt);

    MATH1(sqrt);
    MATH1(floor);
    MATH1(ceil);
    MATH1(trunc);
    MATH1(round);
    MATH1(rint);
    MATH1(logb);
    MATH2(fmod);
    MATH2(remainder);
    MATH2(fdim);
    MATH2(nextafter);
    EXPR(f32, f32, lane, none, ldexpf(a, int(b) * 9 - 150));
    EXPR(f64, f64, lane, none, scalbn(a, int(b) * 70 - 1100));
    EXPR(f32, f32, none, none, __saturatef(a));
    EXPR(f32, f32, none, none, __frsqrt_rn(a));
    EXPR(i64, f64, none, none, llround(a));
    EXPR(i32, f32, none, none, isnan(a) + 2 * isinf(a) + 4 * isfinite(a));

    SIXTEEN(f16, __half, );
    SIXTEEN(f16x2, __half2, 2);
    SIXTEEN(bf16, __nv_bfloat16, );
    SIXTEEN(bf16x2, __nv_bfloat162, 2);
    EXPR(f16, f64, none, none, __double2half(a));
    EXPR(f16, i32, none, none, __int2half_rd(a));
    EXPR(f16x2, f32, f32, none, __floats2half2_rn(a, b));
    EXPR(f16x2, f16x2, none, none, __lowhigh2highlow(as<__half2>(a)));
    EXPR(f32, f16x2, none, none, __high2float(as<__half2>(a)));
    EXPR(i32, f16, none, none, __half2int_rn(as<__half>(a)));
    EXPR(bf16, f64, none, none, __double2bfloat16(a));
    EXPR(bf16x2, f32, f32, none, __floats2bfloat162_rn(a, b));
    EXPR(f32, bf16, none, none, __bfloat162float(as<__nv_bfloat16>(a)));

    ATOMIC(i32, int, device, fetch_add(b));
    ATOMIC(i32, int, block, fetch_min(b, cuda::memory_order_relaxed));
    ATOMIC(i32, unsigned, system, fetch_and(b, cuda::memory_order_release));
    ATOMIC(i32, unsigned, device, compare_exchange_strong(b, 9));
    ATOMIC(i64, uint64_t, device, exchange(b, cuda::memory_order_acq_rel));
    ATOMIC(i64, int64_t, device, fetch_sub(b));
    ATOMIC(i16, uint16_t, device, fetch_add(b));
    ATOMIC(f64, double, device, fetch_add(b));
}
