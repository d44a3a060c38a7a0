// Moves the data of loads and stores between rows and a region, with whether it was ever written.
#include "check/check.h"

#include <string.h>

enum { GARBAGE = 0xa5 };

INLINE CellState *states_of(const Access *access, unsigned lane) {
    const Shadow *shadow = &access->region->shadow;
    return &shadow->state[access->offset.lane[lane] >> shadow->shift];
}

INLINE unsigned cells_of(const Access *access) {
    return access->bytes >> access->region->shadow.shift;
}

// An element that is partly written is a struct with padding, and counts as written.
static void mark_loaded(Access *access, unsigned lane) {
    const Region *region = access->region;
    const unsigned element = MAX(types[access->in->type].bits / 8, MIN(access->bytes, 4));
    const CellState *states = states_of(access, lane);
    for (unsigned r = 0; r < rows_in(access); r++) {
        const CellState *first = &states[4 * r / element * element >> region->shadow.shift];
        if (memchr(first, WRITTEN, element >> region->shadow.shift)) continue;
        const bool is_copy = states[4 * r >> region->shadow.shift] == HOLDS_UNWRITTEN;
        mark_unwritten(access->warp, access->results[r], lane,
                       is_copy ? region->origins[access->offset.lane[lane] / 4 + r]
                               : origin_at(access, lane));
    }
}

VECTORIZED void load_lanes(Access *access, Lanes lanes) {
    Warp *warp = access->warp;
    const uint8_t *data = access->region->data;
    const uint32_t *offset = access->offset.lane;
    const unsigned cells = cells_of(access), shift = access->region->shadow.shift;
    const CellState *state = access->region->shadow.state;
    uint8_t not_written = 0;
    if (access->bytes == 4 && cells == 1 && is_contiguous(access, lanes)) {
        memcpy(row(warp, access->results[0]), data + offset[0], sizeof(Row));
        const CellState *states = states_of(access, 0);
        EVERY_LANE(i) not_written |= states[i] ^ WRITTEN;
    } else if (access->bytes == 4 && cells == 1) {
        Row *to = row(warp, access->results[0]);
        FOR_LANES(lane, lanes) {
            const uint32_t at = offset[lane];
            memcpy(&to->lane[lane], data + at, 4);
            not_written |= state[at >> WORD_SHIFT] ^ WRITTEN;
        }
    } else {
        for (unsigned r = 0; r < rows_in(access); r++) {
            Row *to = row(warp, access->results[r]);
            FOR_LANES(lane, lanes) {
                const uint8_t *from = data + offset[lane] + 4 * r;
                if (access->bytes >= 4)
                    memcpy(&to->lane[lane], from, 4);
                else
                    to->lane[lane] =
                        access->bytes == 1 ? from[0] : from[0] | (uint32_t)from[1] << 8;
            }
        }
        FOR_LANES(lane, lanes) {
            for (unsigned c = 0; c < cells; c++)
                not_written |= state[(offset[lane] >> shift) + c] ^ WRITTEN;
        }
    }
    for (unsigned r = 0; r < rows_in(access); r++) mark_written(warp, access->results[r], lanes);
    if (not_written) FOR_LANES(lane, lanes) mark_loaded(access, lane);
}

// A struct may go to global memory with padding or members that were never set. They stay unwritten
// there, so a later use is still found.
static bool is_spare_member(const Access *access, unsigned lane, Origin origin) {
    return origin.kind != FROM_SHARED && !is_unspecified(origin.kind) &&
           access->warp->stores_written & lane_bit(lane);
}

static void mark_stored(Access *access, unsigned r, unsigned lane) {
    Region *region = access->region;
    const Origin origin = origin_in(access->warp, access->data[r], lane);
    if (!region->allocation) {
        region->origins[access->offset.lane[lane] / 4 + r] = origin;
    } else if (!is_spare_member(access, lane, origin)) {
        report_unwritten(access->warp, access->line, lane, origin, STORED_TO_GLOBAL);
        return;
    } else {
        // An unset variable reads as zero, which the host could take for a right answer.
        if (origin.kind != FROM_GLOBAL)
            memset(&region->data[access->offset.lane[lane] + 4 * r], GARBAGE,
                   MIN(access->bytes, 4));
        if (host_can_reach(region->allocation)) return;  // the host's own stores are not seen
    }
    memset(&states_of(access, lane)[4 * r >> region->shadow.shift],
           region->allocation ? NEVER_WRITTEN : HOLDS_UNWRITTEN,
           MIN(access->bytes, 4) >> region->shadow.shift);
}

VECTORIZED void store_lanes(Access *access, Lanes lanes) {
    Warp *warp = access->warp;
    uint8_t *data = access->region->data;
    const uint32_t *offset = access->offset.lane;
    const unsigned cells = cells_of(access), part = MIN(access->bytes, 4);
    CellState *state = access->region->shadow.state;
    for (unsigned r = 0; r < rows_in(access) && access->in->strength != PLAIN; r++)
        FOR_LANES(lane, lanes) {
            access->changed_memory |= memcmp(data + offset[lane] + 4 * r,
                                             &row(warp, access->data[r])->lane[lane], part) != 0;
        }
    if (access->bytes == 4 && cells == 1 && is_contiguous(access, lanes)) {
        memcpy(data + offset[0], row(warp, access->data[0]), sizeof(Row));
        memset(states_of(access, 0), WRITTEN, WARP_SIZE);
    } else if (access->bytes == 4 && cells == 1) {
        const Row *from = row(warp, access->data[0]);
        FOR_LANES(lane, lanes) {
            const uint32_t at = offset[lane];
            memcpy(data + at, &from->lane[lane], 4);
            state[at >> WORD_SHIFT] = WRITTEN;
        }
    } else {
        for (unsigned r = 0; r < rows_in(access); r++) {
            const Row *from = row(warp, access->data[r]);
            FOR_LANES(lane, lanes) {
                if (part == 4)
                    memcpy(data + offset[lane] + 4 * r, &from->lane[lane], 4);
                else
                    memcpy(data + offset[lane], &from->lane[lane], part);
            }
        }
        FOR_LANES(lane, lanes) memset(states_of(access, lane), WRITTEN, cells);
    }
    for (unsigned r = 0; r < rows_in(access) && warp->has_unwritten; r++)
        FOR_LANES(lane, unwritten_in(warp, access->data[r]) & lanes) mark_stored(access, r, lane);
}
