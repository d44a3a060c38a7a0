// Finds data that is handed to another block by a flag, with no fence between the two stores.
//
// If the data is volatile or atomic too, the accesses do not race. The flag may still arrive first,
// and the reader then gets the old data. So this looks for the whole pattern: one thread stores to
// an item and then sets a flag to a small number, and a block that has waited for that flag loads
// the item. A word that holds status and value together is waited for itself, and never matches.
#include "check/race.h"

enum { LARGEST_FLAG = 255 };

static uint64_t place_in_code(const Access *access) {
    return (uint64_t)access->warp->context->number << 48 ^ (uintptr_t)access->in;
}

void note_wait(const Access *access) {
    table_intern(&access->warp->block->worker->waits, place_in_code(access), 0);
}

// The latest volatile or atomic write to the lane's item in this launch, or 0.
static Stamp latest_write(const Access *access, unsigned lane) {
    const Shadow *shadow = &access->region->shadow;
    const size_t cell = access->offset.lane[lane] >> shadow->shift;
    const Running *running = &access->warp->block->launch->running;
    Stamp latest = 0;
    for (int s = 0; s < 2 && shadow->other[s][cell] >= running->operation.first_stamp; s++) {
        const Stamp stamp = shadow->other[s][cell];
        if (is_strong_write(global_record(stamp))) latest = MAX(latest, stamp);
    }
    return latest;
}

static void remember_flag(const Access *access, unsigned lane, Stamp write) {
    const uint32_t value = row(access->warp, access->results[0])->lane[lane];
    if (access->bytes > sizeof value || value > LARGEST_FLAG) return;
    access->warp->block->awaited[lane] =
        (Awaited){write, global_record(write)->block, order_released_by(access, lane)};
}

static void check_data(const Access *access, unsigned lane, Stamp write) {
    const Record *data = global_record(write);
    const unsigned writer = write & LANE_MASK;
    const Awaited *awaited = access->warp->block->awaited;
    if (access->action != SIM_READ || data->action != SIM_WRITE) return;
    FOR_LANES(at, LANES_WHERE(i, awaited[i].block == data->block && awaited[i].write > write)) {
        const Record *flag = global_record(awaited[at].write);
        if (flag->warp == data->warp && (awaited[at].write & LANE_MASK) == writer &&
            !is_covered(awaited[at].released, data, writer) &&
            !is_known_to(access->warp, lane, data, writer)) {
            report_unfenced(access, lane, data, flag);
            return;
        }
    }
}

void check_handover(const Access *access, Lanes lanes) {
    const Block *block = access->warp->block;
    if (!block->worker->waits.count || access->action == SIM_WRITE) return;
    const bool is_wait = table_find(&block->worker->waits, place_in_code(access)) != TABLE_MISSING;
    FOR_LANES(lane, lanes) {
        const Stamp write = latest_write(access, lane);
        if (!write || global_record(write)->block == block->number) continue;
        if (is_wait)
            remember_flag(access, lane, write);
        else
            check_data(access, lane, write);
    }
}
