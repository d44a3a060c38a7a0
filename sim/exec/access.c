// Finds out where each lane's address points, has it checked, and has its data moved.
#include "check/check.h"
#include "exec/exec.h"
#include "ptx/address.h"

#include <string.h>

enum { SECTOR_SHIFT = 5 };

// The array that an address is in or was meant for.
INLINE Region *region_near(Block *block, uint64_t address) {
    if (address_tag(address) == TAG_SHARED) {
        const Kernel *kernel = block->launch->kernel;
        const uint32_t number = shared_array_of(address);
        const unsigned slot = number < kernel->array_numbers ? kernel->array_slots[number] : 0;
        return slot ? &block->arrays[slot - 1] : NULL;
    }
    Allocation *allocation = block->worker->last_allocation;
    if (!allocation || address - allocation->region.base >= allocation->region.size)
        allocation = block->worker->last_allocation = heap_nearest(address);
    return allocation ? &allocation->region : NULL;
}

// Sets every lane's offset in the region, and returns the lanes that are inside it.
INLINE Lanes place_in(Access *access, const Region *region) {
    const uint32_t low = (uint32_t)region->base, high = (uint32_t)(region->base >> 32);
    const uint32_t last = region->size - access->bytes;
    EVERY_LANE(i) access->offset.lane[i] = access->low.lane[i] - low;
    if (region->size < access->bytes || (region->allocation && region->allocation->freed)) return 0;
    return LANES_WHERE(i, (access->offset.lane[i] <= last) &
                              (access->high.lane[i] - (access->low.lane[i] < low) == high));
}

INLINE unsigned sectors_of(const Access *access, Lanes lanes) {
    const uint32_t *low = access->low.lane;
    if (is_contiguous(access, lanes)) return access->bytes + (low[0] % (1 << SECTOR_SHIFT) != 0);
    unsigned sectors = 0;
    for (; lanes; sectors++) {
        const uint32_t sector = low[first_lane(lanes)] >> SECTOR_SHIFT;
        lanes &= ~LANES_WHERE(i, low[i] >> SECTOR_SHIFT == sector);
    }
    return sectors;
}

INLINE void check_and_move(Access *access, Lanes lanes) {
    check_races(access, lanes);
    if (access->action == SIM_READ)
        load_lanes(access, lanes);
    else if (access->action == SIM_WRITE)
        store_lanes(access, lanes);
    else
        update_lanes(access, lanes);
}

INLINE void serve_shared(Access *access, Lanes lanes) {
    Block *block = access->warp->block;
    Conflict worst = {.block = block->number,
                      .warp = access->warp->index,
                      .array = access->region->number,
                      .bytes = access->bytes};
    const unsigned conflicts = lanes & (lanes - 1) ? bank_conflicts(access, lanes, &worst) : 0;
    if (conflicts) {
        // No padding mends a conflict inside a library, or among atomics, so those get no warning.
        const LineTally tally = {.counts.bank_conflicts = conflicts,
                                 .worst = access->in->in_library || access->action == SIM_ATOMIC
                                              ? (Conflict){0}
                                              : worst};
        add_tally(&block->worker->lines[access->line], &tally);
    }
    access->shared |= lanes;
    check_and_move(access, lanes);
}

INLINE void serve_global(Access *access, Lanes lanes) {
    Worker *worker = access->warp->block->worker;
    Region *region = access->region;
    const bool writes = access->action != SIM_READ;
    if (access->in->strength != PLAIN) {
        if (abandon(worker)) return;
        worker->launch->communicates = true;
    }
    access->global |= lanes;
    access->sectors += sectors_of(access, lanes);
    if (!worker->is_speculative) {
        check_and_move(access, lanes);
        FOR_LANES(lane, writes && host_can_reach(region->allocation) ? lanes : 0) {
            heap_guard(region->allocation, access->offset.lane[lane], access->bytes);
        }
        return;
    }
    while (lanes) {
        const uint32_t page = access->offset.lane[first_lane(lanes)] >> PAGE_SHIFT;
        const Lanes on_page = lanes & LANES_WHERE(i, access->offset.lane[i] >> PAGE_SHIFT == page);
        lock_page(worker, region, page, writes);
        check_and_move(access, on_page);
        unlock_page(region, page);
        lanes &= ~on_page;
    }
}

// Cells must be no larger than the access. Other cores may be using a global shadow, though.
static bool refine_for(Access *access) {
    Worker *worker = access->warp->block->worker;
    const unsigned shift = (unsigned)__builtin_ctz(access->bytes | (uint32_t)access->region->base);
    if (access->region->allocation && abandon(worker)) {
        worker->too_coarse = access->region;
        worker->wanted_shift = shift;
        return false;
    }
    shadow_refine(access->region, shift);
    return true;
}

void give_zeros(Access *access, Lanes lanes) {
    for (unsigned r = 0; r < rows_in(access) && access->action != SIM_WRITE; r++) {
        fill_lanes(row(access->warp, access->results[r]), 0, lanes);
        mark_written(access->warp, access->results[r], lanes);
    }
}

static bool in_parameters(const Warp *warp, uint64_t address, unsigned bytes) {
    return address - tagged(TAG_PARAMETER, 0) + bytes <=
           warp->block->launch->kernel->entry->parameter_bytes;
}

static void read_parameter(Access *access, unsigned lane) {
    const uint64_t address = address_of(access, lane);
    give_zeros(access, lane_bit(lane));
    if (access->action != SIM_READ || !in_parameters(access->warp, address, access->bytes)) {
        report_local_overrun(access, lane);
        return;
    }
    for (unsigned r = 0; r < rows_in(access); r++)
        memcpy(&row(access->warp, access->results[r])->lane[lane],
               access->warp->block->launch->parameters + (uint32_t)address + 4 * r,
               MIN(access->bytes, 4));
}

// Serves the first of `lanes` and all that are in the same array, and returns those.
INLINE Lanes serve_some(Access *access, Lanes lanes) {
    Block *block = access->warp->block;
    const unsigned lane = first_lane(lanes);
    const uint64_t address = address_of(access, lane);
    if (address_tag(address) == TAG_LOCAL) {
        lanes &= LANES_WHERE(i, access->high.lane[i] >> 28 == TAG_LOCAL);
        access_local(access, lanes);
        return lanes;
    }
    if (address_tag(address) == TAG_PARAMETER) {
        read_parameter(access, lane);
        return lane_bit(lane);
    }
    Region *region = access->region = region_near(block, address);
    lanes &= region ? place_in(access, region) : 0;
    if (!(lanes & lane_bit(lane))) {
        give_zeros(access, lane_bit(lane));
        if (region && block->is_observed) observe_access(access, lane_bit(lane), lane_bit(lane));
        report_bad_address(access, lane, region);
        return lane_bit(lane);
    }
    if ((access->bytes | region->base) % (1u << region->shadow.shift) && !refine_for(access))
        return lanes;
    if (block->is_observed) observe_access(access, lanes, 0);
    if (region->allocation)
        serve_global(access, lanes);
    else
        serve_shared(access, lanes);
    if (access->in->strength == PLAIN) return lanes;
    order_flag_access(access, lanes);
    if (region->allocation) check_handover(access, lanes);
    return lanes;
}

// Tells the scheduler of a flag that changed. True if this only read one that has not.
static bool note_flag_use(const Access *access) {
    Warp *warp = access->warp;
    uint64_t from = UINT64_MAX, to = 0, hash = (uintptr_t)access->in;
    FOR_LANES(lane, access->shared | access->global) {
        const uint64_t address = address_of(access, lane);
        from = MIN(from, address);
        to = MAX(to, address + access->bytes);
        hash = hash * 31 + address + lane;
        for (unsigned r = 0; r < rows_in(access) && access->action != SIM_WRITE; r++)
            hash = scramble(hash + row(warp, access->results[r])->lane[lane]);
    }
    if (access->changed_memory) {
        warp->block->worker->idle_polls = 0;
        if (access->global) note_flag_write(warp, from, to);
    }
    const bool waits = !access->changed_memory && access->action != SIM_WRITE &&
                       is_idle_poll(warp, hash, from, to, access->global);
    if (waits && access->global) note_wait(access);
    return waits;
}

VECTORIZED void perform_access(Access *access, Lanes lanes) {
    const Launch *launch = access->warp->block->launch;
    const uint32_t low_bits = access->bytes - 1;
    const Lanes misaligned = lanes & LANES_WHERE(i, (access->low.lane[i] & low_bits) != 0);
    if (misaligned) report_misaligned(access, first_lane(misaligned));
    access->shared = access->global = 0;
    access->sectors = 0;
    access->changed_memory = false;
    access->warp->block->steps +=
        ACCESS_STEPS + (access->in->strength != PLAIN ? STRONG_LANE_STEPS * lane_count(lanes) : 0);
    while (lanes && !is_halted(launch)) lanes &= ~serve_some(access, lanes);

    if (!access->shared && !access->global) return;
    if (access->in->strength != PLAIN && note_flag_use(access)) return;
    if (access->global && access->action == SIM_WRITE && access->in->strength == PLAIN)
        access->warp->block->worker->idle_polls = 0;
    count_access(access);
}

VECTORIZED void run_access(Warp *warp, const Instruction *in) {
    Access access;
    access.warp = warp;
    access.in = in;
    access.line = line_in(warp->context, in);
    access.action = in->op == OP_LOAD ? SIM_READ : in->op == OP_STORE ? SIM_WRITE : SIM_ATOMIC;
    access.bytes = in->bytes;
    access.data = &in->src[2];
    access.results = in->dst;

    const Row *low = row(warp, in->src[0]), *high = row(warp, in->src[1]);
    const uint32_t step = (uint32_t)in->immediate, sign = in->immediate < 0 ? UINT32_MAX : 0;
    EVERY_LANE(i) {
        access.low.lane[i] = low->lane[i] + step;
        access.high.lane[i] = high->lane[i] + sign + (access.low.lane[i] < step);
    }
    Lanes lanes = warp->active;
    if (warp->has_unwritten) {
        if (in->op == OP_STORE) track_store(warp, in);
        const Lanes wild = check_written(warp, in, in->src[0], USED_AS_ADDRESS);
        if (wild) give_zeros(&access, wild);
        lanes &= ~wild;
    }
    perform_access(&access, lanes);
}

bool peek_byte(Warp *warp, unsigned lane, uint64_t address, uint8_t *byte) {
    if (address_tag(address) == TAG_LOCAL) return peek_local(warp, lane, address, byte);
    if (address_tag(address) == TAG_PARAMETER) {
        if (!in_parameters(warp, address, 1)) return false;
        *byte = warp->block->launch->parameters[(uint32_t)address];
        return true;
    }
    const Region *region = region_near(warp->block, address);
    if (!region || address - region->base >= region->size ||
        (region->allocation && region->allocation->freed))
        return false;
    *byte = region->data[address - region->base];
    return true;
}
