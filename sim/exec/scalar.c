// Runs OP_SCALAR: picks the evaluator for an instruction, and does comparisons and selections.
#include "exec/scalar.h"

#include "check/check.h"
#include "exec/exec.h"

Arithmetic reduction_of(const Instruction *in) {
    return has(in, MOD_add)   ? DO_add
           : has(in, MOD_min) ? DO_min
           : has(in, MOD_max) ? DO_max
           : has(in, MOD_and) ? DO_and
           : has(in, MOD_or)  ? DO_or
                              : DO_xor;
}

static bool compare(const Instruction *in, Type type, uint64_t a, uint64_t b) {
    Relation relation;
    if (types[type].class == CLASS_FLOAT) {
        const double x = decode_float(a, type, has(in, MOD_ftz));
        const double y = decode_float(b, type, has(in, MOD_ftz));
        relation = x < y ? LESS : x > y ? GREATER : x == y ? EQUAL : UNORDERED;
    } else {
        const __int128 x = integer_of(a, type), y = integer_of(b, type);
        relation = x < y ? LESS : x > y ? GREATER : EQUAL;
    }
    return accepted_relations(in) & relation;
}

static uint32_t combined(const Instruction *in, bool holds, bool other) {
    if (has(in, MOD_and)) holds = holds && other;
    if (has(in, MOD_or)) holds = holds || other;
    if (has(in, MOD_xor)) holds = holds != other;
    return -(uint32_t)holds;
}

// A pair of halves gives two answers. A single value gives an answer and its opposite.
static Result evaluate_comparison(const Instruction *in, const uint64_t x[4]) {
    const Type compared = in->arithmetic == DO_setp ? in->type : in->source_type;
    const Type element = element_type(compared);
    const bool first = compare(in, element, x[0], x[1]);
    const bool second = element == compared ? !first : compare(in, element, x[0] >> 16, x[1] >> 16);
    Result result = {combined(in, first, (uint32_t)x[2]), combined(in, second, (uint32_t)x[2])};
    if (in->arithmetic == DO_setp) return result;

    const bool is_float = types[in->type].class == CLASS_FLOAT;
    const uint64_t yes =
        is_float ? encode_float(1, element_type(in->type), NEAREST_EVEN) : UINT32_MAX;
    result.value &= yes;
    if (element != compared) result.value = (result.value & 0xffff) | (result.second & yes) << 16;
    return result;
}

static Result evaluate_element(const Instruction *in, Type type, const uint64_t x[4]) {
    if (types[type].class == CLASS_FLOAT) return (Result){evaluate_float(in, type, x), 0};
    return evaluate_integer(in, type, x);
}

Result evaluate(const Instruction *in, const uint64_t x[4]) {
    switch (in->arithmetic) {
    case DO_set:
    case DO_setp: return evaluate_comparison(in, x);
    case DO_cvt: return (Result){evaluate_conversion(in, x), 0};
    case DO_selp: return (Result){(uint32_t)x[2] ? x[0] : x[1], 0};
    case DO_slct: {
        const bool first = in->source_type == TYPE_F32
                               ? decode_float(x[2], TYPE_F32, has(in, MOD_ftz)) >= 0
                               : (int32_t)x[2] >= 0;
        return (Result){first ? x[0] : x[1], 0};
    }
    default: break;
    }
    const Type element = element_type(in->type);
    Result result = evaluate_element(in, element, x);
    if (element != in->type) {
        const uint64_t upper[4] = {x[0] >> 16, x[1] >> 16, x[2] >> 16};
        result.value = (result.value & 0xffff) | evaluate_element(in, element, upper).value << 16;
    }
    return result;
}

void run_scalar(Warp *warp, const Instruction *in) {
    const Row *sources[MOST_SOURCES];
    for (int s = 0; s < MOST_SOURCES; s++) sources[s] = row(warp, in->src[s]);
    Row *low = row(warp, in->dst[0]), *high = row(warp, in->dst[1]),
        *second = row(warp, in->dst[2]);

    const bool divides = (in->arithmetic == DO_div || in->arithmetic == DO_rem) &&
                         types[in->type].class != CLASS_FLOAT;

    // Lanes often have the same operands as their neighbour.
    uint64_t before[4] = {0};
    Result result = {0};
    FOR_LANES(lane, warp->active) {
        uint64_t x[4], differs = lane == first_lane(warp->active);
        for (int s = 0; s < 4; s++) {
            x[s] = join_halves(sources[2 * s]->lane[lane], sources[2 * s + 1]->lane[lane]);
            differs |= x[s] ^ before[s];
            before[s] = x[s];
        }
        if (differs) result = evaluate(in, x);
        if (divides && integer_of(x[1], in->type) == 0)
            track_zero_divisors(warp, in, lane_bit(lane));
        low->lane[lane] = (uint32_t)result.value;
        high->lane[lane] = (uint32_t)(result.value >> 32);
        second->lane[lane] = result.second;
    }
}
