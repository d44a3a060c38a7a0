// Atomic read-modify-write operations. Lanes take their turns in order.
#include "check/check.h"
#include "exec/scalar.h"

#include <string.h>

static uint64_t combine(const Access *access, uint64_t old, uint64_t value, uint64_t swap) {
    const Instruction *in = access->in;
    if (has(in, MOD_exch)) return value;
    if (has(in, MOD_cas)) return old == value ? swap : old;
    if (has(in, MOD_inc)) return old >= value ? 0 : old + 1;
    if (has(in, MOD_dec)) return old == 0 || old > value ? value : old - 1;

    // A float's addition flushes subnormals in global memory, and only there.
    Instruction step = {.type = in->type, .arithmetic = reduction_of(in)};
    if (in->type == TYPE_F32 && access->region->allocation) set_modifier(&step, MOD_ftz);
    return evaluate(&step, (const uint64_t[4]){old, value}).value;
}

// What is added to an unwritten item is as unwritten as the item was.
static void follow_unwritten(Access *access, unsigned lane, CellState *states, unsigned cells) {
    Warp *warp = access->warp;
    Region *region = access->region;
    const size_t word = access->offset.lane[lane] / 4;
    const bool was_unwritten = !memchr(states, WRITTEN, cells);
    const bool adds_unwritten = unwritten_in(warp, access->data[0]) & lane_bit(lane);
    const Origin before =
        *states == HOLDS_UNWRITTEN ? region->origins[word] : origin_at(access, lane);
    const Origin after = adds_unwritten ? origin_in(warp, access->data[0], lane) : before;
    for (unsigned r = 0; r < rows_in(access); r++) {
        mark_written(warp, access->results[r], lane_bit(lane));
        if (was_unwritten) mark_unwritten(warp, access->results[r], lane, before);
    }
    const bool is_unwritten = adds_unwritten || (was_unwritten && !has(access->in, MOD_exch));
    if (is_unwritten && region->allocation)
        report_unwritten(warp, access->line, lane, after, STORED_TO_GLOBAL);
    memset(states, is_unwritten && !region->allocation ? HOLDS_UNWRITTEN : WRITTEN, cells);
    for (unsigned r = 0; r < rows_in(access) && *states == HOLDS_UNWRITTEN; r++)
        region->origins[word + r] = after;
}

void update_lanes(Access *access, Lanes lanes) {
    Warp *warp = access->warp;
    const Shadow *shadow = &access->region->shadow;
    const unsigned rows = rows_in(access), element = types[access->in->type].bits / 8;
    const bool is_word_sum = has(access->in, MOD_add) && access->bytes == 4 &&
                             types[access->in->type].class != CLASS_FLOAT;
    FOR_LANES(lane, lanes) {
        uint8_t *item = access->region->data + access->offset.lane[lane];
        uint32_t old[MOST_RESULTS] = {0}, operands[MOST_SOURCES] = {0};
        for (unsigned r = 0; r + 2 < access->in->src_count; r++)
            operands[r] = row(warp, access->data[r])->lane[lane];
        if (is_word_sum) {
            memcpy(old, item, 4);
            memcpy(item, &(uint32_t){old[0] + operands[0]}, 4);
            access->changed_memory |= operands[0] != 0;
        } else {
            memcpy(old, item, access->bytes);
            for (unsigned at = 0; at < access->bytes; at += element) {
                uint64_t before = 0, value = 0, swap = 0;
                memcpy(&before, item + at, element);
                memcpy(&value, (uint8_t *)operands + at, element);
                memcpy(&swap, &operands[rows], element);
                memcpy(item + at, &(uint64_t){combine(access, before, value, swap)}, element);
            }
            access->changed_memory |= memcmp(old, item, access->bytes) != 0;
        }
        CellState *states = &shadow->state[access->offset.lane[lane] >> shadow->shift];
        if (*states != WRITTEN || warp->has_unwritten)
            follow_unwritten(access, lane, states, access->bytes >> shadow->shift);
        for (unsigned r = 0; r < rows; r++) row(warp, access->results[r])->lane[lane] = old[r];
    }
}
