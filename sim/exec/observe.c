// Tells an observer of an access, just before it is checked and performed, and of a shuffle.
#include "check/check.h"

#include <string.h>

// Naming a global array reads the kernel's source, so a launch does it once for each array.
static const char *name_of(const Launch *launch, const Region *region) {
    static struct {
        const Region *region;
        uint32_t operation;
        Text name;
    } known[32];
    static unsigned oldest;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].region == region && known[i].operation == launch->first_operation)
            return known[i].name.text;
    const size_t i = oldest++ % COUNT_OF(known);
    known[i].region = region;
    known[i].operation = launch->first_operation;
    known[i].name = array_name(launch, region);
    return known[i].name.text;
}

static void copy_value(uint32_t value[4], const Access *access, unsigned lane, bool is_stray) {
    if (access->action == SIM_READ) {
        if (!is_stray)
            memcpy(value, access->region->data + access->offset.lane[lane], MIN(access->bytes, 16));
        return;
    }
    for (unsigned r = 0; r < MIN(rows_in(access), 4); r++)
        value[r] = row(access->warp, access->data[r])->lane[lane];
    if (access->bytes < 4) value[0] &= (1u << 8 * access->bytes) - 1;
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
    SimAccess seen = {.space = region->allocation ? SIM_GLOBAL : SIM_SHARED,
                      .action = access->action,
                      .array = name_of(block->launch, region),
                      .array_address = region->base,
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
        copy_value(seen.value[lane], access, lane, is_stray);
        if (!is_stray && is_unwritten(access, lane)) seen.unwritten_lanes |= lane_bit(lane);
    }
    block->launch->observer->access(block->number, &seen);
}

void observe_shuffle(const Warp *warp, LineId line, Lanes lanes, const Row *sent, const Row *from) {
    const Launch *launch = warp->block->launch;
    if (!launch->observer->access) return;
    SimAccess seen = {.space = SIM_SHUFFLE,
                      .array = "shuffle",
                      .array_bytes = launch->warp_count * sizeof(Row),
                      .file = line_file(line),
                      .line = line_number(line),
                      .warp = warp->index,
                      .width = sizeof *sent->lane,
                      .lanes = lanes};
    for (int is_read = 0; is_read < 2; is_read++) {
        seen.action = is_read ? SIM_READ : SIM_WRITE;
        FOR_LANES(lane, lanes) {
            const unsigned slot = is_read ? from->lane[lane] : lane;
            const bool is_absent = !(lanes & lane_bit(slot));
            seen.offset[lane] = (int64_t)thread_of(warp, slot) * seen.width;
            seen.value[lane][0] = is_absent ? 0 : sent->lane[slot];
            if (is_absent) seen.unwritten_lanes |= lane_bit(lane);
        }
        launch->observer->access(warp->block->number, &seen);
    }
}
