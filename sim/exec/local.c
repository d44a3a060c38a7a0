// Local memory: each thread's stack. Word k of all 32 lanes is one row, so the usual access, with
// every lane at the same variable, is a copy of a row.
#include "check/check.h"
#include "ptx/address.h"

static bool is_in_bounds(const Warp *warp, uint64_t address, unsigned bytes) {
    const int64_t offset = local_offset(address), start = local_extent_start(address);
    const int64_t end =
        local_extent_bytes(address) ? start + local_extent_bytes(address) : INT32_MAX;
    return offset >= start && offset + bytes <= MIN(end, warp->context->local_end);
}

// An element that is partly written is a struct with padding, and counts as written.
INLINE void mark_loaded(Access *access, Lanes lanes, uint32_t word) {
    Warp *warp = access->warp;
    const RowStore *locals = &warp->locals;
    const unsigned other_half = types[access->in->type].bits == 64;
    for (unsigned r = 0; r < rows_in(access); r++) {
        const uint32_t w = word + r;
        mark_written(warp, access->results[r], lanes);
        FOR_LANES(lane, lanes & locals->unwritten[w] & locals->unwritten[word + (r ^ other_half)]) {
            mark_unwritten(warp, access->results[r], lane,
                           locals->untouched[w] & lane_bit(lane)
                               ? (Origin){.kind = FROM_LOCAL, .line = access->line}
                               : locals->origins[w][lane]);
        }
    }
}

INLINE void load(Access *access, Lanes lanes, uint32_t offset) {
    const RowStore *locals = &access->warp->locals;
    const unsigned shift = offset % 4 * 8;
    for (unsigned r = 0; r < rows_in(access); r++) {
        const Row *from = &locals->rows[offset / 4 + r];
        Row *to = row(access->warp, access->results[r]);
        const Lanes touched = ~locals->untouched[offset / 4 + r];
        EVERY_LANE(i) {
            to->lane[i] = blend(lane_mask(lanes, i), from->lane[i] >> shift & lane_mask(touched, i),
                                to->lane[i]);
        }
    }
    mark_loaded(access, lanes, offset / 4);
}

INLINE void store(Access *access, Lanes lanes, uint32_t offset) {
    Warp *warp = access->warp;
    RowStore *locals = &warp->locals;
    const unsigned shift = offset % 4 * 8;
    const uint32_t bits = access->bytes < 4 ? ((1u << 8 * access->bytes) - 1) << shift : UINT32_MAX;
    for (unsigned r = 0; r < rows_in(access); r++) {
        const uint32_t word = offset / 4 + r;
        const Row *from = row(warp, access->data[r]);
        Row *to = &locals->rows[word];
        const Lanes touched = ~locals->untouched[word];
        EVERY_LANE(i) {
            to->lane[i] = blend(lane_mask(lanes, i) & bits, from->lane[i] << shift,
                                to->lane[i] & lane_mask(touched, i));
        }
        Lanes unwritten = unwritten_in(warp, access->data[r]) & lanes;
        // A single unwritten byte may be padding, unless an instruction made it.
        FOR_LANES(lane, access->bytes < 4 ? unwritten & ~locals->unwritten[word] : 0) {
            if (!is_unspecified(origin_in(warp, access->data[r], lane).kind))
                unwritten &= ~lane_bit(lane);
        }
        locals->untouched[word] &= ~lanes;
        locals->unwritten[word] = (locals->unwritten[word] & ~lanes) | unwritten;
        FOR_LANES(lane, unwritten)
        locals->origins[word][lane] = origin_in(warp, access->data[r], lane);
    }
}

VECTORIZED void access_local(Access *access, Lanes lanes) {
    while (lanes) {
        const unsigned lane = first_lane(lanes);
        const uint32_t low = access->low.lane[lane], high = access->high.lane[lane];
        const Lanes same =
            lanes & LANES_WHERE(i, (access->low.lane[i] == low) & (access->high.lane[i] == high));
        const uint64_t address = join_halves(low, high);
        lanes &= ~same;
        if (access->action == SIM_ATOMIC || !is_in_bounds(access->warp, address, access->bytes)) {
            give_zeros(access, same);
            report_local_overrun(access, lane);
        } else if (access->action == SIM_READ) {
            load(access, same, (uint32_t)local_offset(address));
        } else {
            store(access, same, (uint32_t)local_offset(address));
        }
    }
}

bool peek_local(const Warp *warp, unsigned lane, uint64_t address, uint8_t *byte) {
    if (!is_in_bounds(warp, address, 1)) return false;
    const int64_t offset = local_offset(address);
    const bool touched = !(warp->locals.untouched[offset / 4] & lane_bit(lane));
    *byte = touched ? (uint8_t)(warp->locals.rows[offset / 4].lane[lane] >> offset % 4 * 8) : 0;
    return true;
}
