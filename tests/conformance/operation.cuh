// The macros in which a family of operations is written:
//
//     OPERATIONS {
//         BINARY("add.s32", i32, i32, i32);
//     }
//
// nvcc compiles that body twice. On the host it lists the operations; on the device it runs the
// chosen one. One kernel for a whole family compiles far faster than a kernel for each operation.
#pragma once

#include "operation.h"

#include <cstring>

// Each kind's C type and its constraint in inline PTX.
#define TYPE_none uint32_t
#define TYPE_i16 uint16_t
#define TYPE_i32 uint32_t
#define TYPE_i64 uint64_t
#define TYPE_nz16 uint16_t
#define TYPE_nz32 uint32_t
#define TYPE_nz64 uint64_t
#define TYPE_count uint32_t
#define TYPE_byte uint32_t
#define TYPE_lane uint32_t
#define TYPE_f16 uint16_t
#define TYPE_f16x2 uint32_t
#define TYPE_bf16 uint16_t
#define TYPE_bf16x2 uint32_t
#define TYPE_f32 float
#define TYPE_f64 double
#define REG_none "r"
#define REG_i16 "h"
#define REG_i32 "r"
#define REG_i64 "l"
#define REG_nz16 "h"
#define REG_nz32 "r"
#define REG_nz64 "l"
#define REG_count "r"
#define REG_byte "r"
#define REG_lane "r"
#define REG_f16 "h"
#define REG_f16x2 "r"
#define REG_bf16 "h"
#define REG_bf16x2 "r"
#define REG_f32 "f"
#define REG_f64 "d"

// The same bits as another type, cut or padded with zeros.
template <class To, class From>
__device__ To as(From from) {
    uint64_t bits = 0;
    To to;
    memcpy(&bits, &from, sizeof from);
    memcpy((void *)&to, &bits, sizeof to);
    return to;
}

struct Visit {
    std::vector<Operation> *list;  // on the host; the rest is for the device
    int countdown;
    Row row;
    Result result;
    uint64_t *global, *shared;  // 16 bytes of each for this thread
};

#define OPERATIONS __host__ __device__ __forceinline__ void visit_operations(Visit &visit)
OPERATIONS;

// The statements after the kinds read a, b, c and d, and set r. They may set a second result, s.
#ifdef __CUDA_ARCH__
#define BOUNDED(name, bound, R, A, B, C, D, ...)                                                   \
    if (visit.countdown-- == 0) {                                                                  \
        [[maybe_unused]] auto a = as<TYPE_##A>(visit.row.operand[0]);                              \
        [[maybe_unused]] auto b = as<TYPE_##B>(visit.row.operand[1]);                              \
        [[maybe_unused]] auto c = as<TYPE_##C>(visit.row.operand[2]);                              \
        [[maybe_unused]] auto d = as<TYPE_##D>(visit.row.operand[3]);                              \
        TYPE_##R r = 0, s = 0;                                                                     \
        __VA_ARGS__;                                                                               \
        visit.result = {as<uint64_t>(r), as<uint64_t>(s)};                                         \
        return;                                                                                    \
    }
#else
#define BOUNDED(name, bound, R, A, B, C, D, ...)                                                   \
    visit.list->push_back({name, Kind::R, {Kind::A, Kind::B, Kind::C, Kind::D}, bound});
#endif

#define CASE(name, R, A, B, C, D, ...) BOUNDED(name, {}, R, A, B, C, D, __VA_ARGS__)

// In `text`, %0 and %1 are the results and %2 to %5 the operands. p and q are spare predicates.
#define ASM(text, R, A, B, C, D)                                                                   \
    asm volatile("{ .reg .pred p, q; " text "; }"                                                  \
                 : "+" REG_##R(r), "+" REG_##R(s)                                                  \
                 : REG_##A(a), REG_##B(b), REG_##C(c), REG_##D(d))
#define PTX(name, text, R, A, B, C, D) CASE(name, R, A, B, C, D, ASM(text, R, A, B, C, D))

#define UNARY(op, R, A) PTX(op, op " %0, %2", R, A, none, none, none)
#define BINARY(op, R, A, B) PTX(op, op " %0, %2, %3", R, A, B, none, none)
#define TERNARY(op, R, A, B, C) PTX(op, op " %0, %2, %3, %4", R, A, B, C, none)
#define SAME1(op, T) UNARY(op, T, T)
#define SAME2(op, T) BINARY(op, T, T, T)
#define SAME3(op, T) TERNARY(op, T, T, T, T)

// An expression in CUDA C, which is also its name.
#define EXPR(R, A, B, C, ...) CASE(#__VA_ARGS__, R, A, B, C, none, r = as<TYPE_##R>(__VA_ARGS__))

// The form `F` in each rounding mode.
#define ROUNDED(F, op, rest, ...)                                                                  \
    F(op ".rn" rest, __VA_ARGS__)                                                                  \
    F(op ".rz" rest, __VA_ARGS__) F(op ".rm" rest, __VA_ARGS__) F(op ".rp" rest, __VA_ARGS__)

__global__ void apply(int index, const Row *rows, Result *results, uint64_t *cells) {
    __shared__ __align__(16) uint64_t shared_cells[2 * BLOCK];
    int i = blockIdx.x * BLOCK + threadIdx.x;
    Visit visit = {nullptr, index, rows[i], {}, &cells[2 * i], &shared_cells[2 * threadIdx.x]};
    visit_operations(visit);
    results[i] = visit.result;
}

void launch_operation(int index, const Row *rows, Result *results, uint64_t *cells) {
    apply<<<ROWS / BLOCK, BLOCK>>>(index, rows, results, cells);
}

std::vector<Operation> list_operations() {
    std::vector<Operation> list;
    Visit visit = {};
    visit.list = &list;
    visit_operations(visit);
    return list;
}
