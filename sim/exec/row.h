// Sets of lanes, and loops over a row that the C compiler turns into vector instructions.
#ifndef SIM_ROW_H
#define SIM_ROW_H

#include "ptx/code.h"

typedef uint32_t Lanes;
#define ALL_LANES UINT32_MAX

static inline Lanes lane_bit(unsigned lane) { return 1u << lane; }
static inline unsigned first_lane(Lanes lanes) { return (unsigned)__builtin_ctz(lanes); }
static inline unsigned lane_count(Lanes lanes) { return (unsigned)__builtin_popcount(lanes); }

#define FOR_LANES(lane, lanes)                                                                     \
    for (Lanes left_##lane = (lanes), lane; left_##lane && (lane = first_lane(left_##lane), true); \
         left_##lane &= left_##lane - 1)

// No lane's work may depend on another's.
#define EVERY_LANE(i) _Pragma("omp simd") for (int i = 0; i < WARP_SIZE; i++)

// Hot functions are compiled for each width of vector unit, and the loader picks one. Sanitizers
// start too late for that.
#if !defined(__x86_64__) || defined(__clang__) || defined(__SANITIZE_ADDRESS__) ||                 \
    defined(__SANITIZE_THREAD__)
#define VECTORIZED
#elif __GNUC__ >= 12
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORIZED __attribute__((target_clones("avx512f", "avx2", "default")))
#endif
#define INLINE static inline __attribute__((always_inline))

extern const Row lane_bits;  // lane i holds 1 << i

// The lanes i in which `condition` holds.
#define LANES_WHERE(i, condition)                                                                  \
    __extension__({                                                                                \
        Lanes found = 0;                                                                           \
        _Pragma("omp simd reduction(|:found)") for (int i = 0; i < WARP_SIZE; i++) found |=        \
            -(uint32_t)(condition)&lane_bits.lane[i];                                              \
        found;                                                                                     \
    })

INLINE uint32_t blend(uint32_t mask, uint32_t yes, uint32_t no) {
    return (yes & mask) | (no & ~mask);
}

INLINE uint32_t lane_mask(Lanes lanes, int lane) {
    return -(uint32_t)((lanes & lane_bits.lane[lane]) != 0);
}

INLINE void copy_lanes(Row *to, const Row *from, Lanes lanes) {
    EVERY_LANE(i) to->lane[i] = blend(lane_mask(lanes, i), from->lane[i], to->lane[i]);
}

INLINE void fill_lanes(Row *to, uint32_t value, Lanes lanes) {
    EVERY_LANE(i) to->lane[i] = blend(lane_mask(lanes, i), value, to->lane[i]);
}

INLINE uint64_t join_halves(uint32_t low, uint32_t high) { return (uint64_t)high << 32 | low; }

#endif
