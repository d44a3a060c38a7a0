// Tells an observer of an access, just before it is checked and performed.
#include "check/check.h"

#include <string.h>

static uint64_t value_of(const Access *access, unsigned lane, bool is_stray) {
    uint64_t value = 0;
    if (access->action != SIM_READ) {
        value = join_halves(row(access->warp, access->data[0])->lane[lane],
                            access->bytes > 4 ? row(access->warp, access->data[1])->lane[lane] : 0);
        if (access->bytes < 4) value &= (1u << 8 * access->bytes) - 1;
    } else if (!is_stray) {
        memcpy(&value, access->region->data + access->offset.lane[lane], MIN(access->bytes, 8));
    }
    return value;
}

static bool is_unwritten(const Access *access, unsigned lane) {
    const Shadow *shadow = &access->region->shadow;
    if (access->action == SIM_WRITE)
        return unwritten_in(access->warp, access->data[0]) & lane_bit(lane);
    return shadow->state[access->offset.lane[lane] >> shadow->shift] != WRITTEN;
}

void observe_access(const Access *access, Lanes lanes, Lanes stray) {
    const Block *block = access->warp->block;
    const Region *region = access->region;
    if (!block->launch->observer->access) return;
    const Text name = array_name(block->launch, region);
    SimAccess seen = {.space = region->allocation ? SIM_GLOBAL : SIM_SHARED,
                      .action = access->action,
                      .array = name.text,
                      .array_bytes = region->size,
                      .file = line_file(access->line),
                      .line = line_number(access->line),
                      .warp = access->warp->index,
                      .width = access->bytes,
                      .is_float = types[access->in->type].class == CLASS_FLOAT,
                      .lanes = lanes,
                      .stray_lanes = stray,
                      .first_bank = region->first_bank};
    if (!region->allocation)
        seen.conflicts = bank_conflicts(access, lanes & ~stray, &(Conflict){0});
    FOR_LANES(lane, lanes) {
        const bool is_stray = stray & lane_bit(lane);
        seen.offset[lane] = (int64_t)(address_of(access, lane) - region->base);
        seen.value[lane] = value_of(access, lane, is_stray);
        if (!is_stray && is_unwritten(access, lane)) seen.unwritten_lanes |= lane_bit(lane);
    }
    block->launch->observer->access(block->number, &seen);
}
