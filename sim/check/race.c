// Finds races: two accesses to one cell, at least one a write, that nothing puts in order. It does
// not matter which ran first here, so one run finds what any schedule could do.
//
// A cell keeps its last plain write and two other accesses since. Of many readers it keeps the two
// that are farthest apart, since a later writer cannot be the same thread, warp or block as both.
#include "check/check.h"

#include <stdlib.h>
#include <string.h>

enum { LANE_MASK = WARP_SIZE - 1, PEEK_LINES = 12, MOST_SHARED_RECORDS = 1 << 24 };

typedef struct {
    Access *access;
    const Warp *warp;
    const Block *block;
    Shadow shadow;
    bool is_global, is_plain_write;
    Stamp floor, stamp;
    const Record *own;
} Check;

INLINE const Record *record_of(const Check *c, Stamp stamp) {
    return c->is_global ? global_record(stamp)
                        : &c->block->records.items[(stamp - c->floor) >> LANE_BITS];
}

INLINE bool in_same_launch(const Check *c, const Record *earlier) {
    return earlier->operation == c->own->operation ||
           (earlier->operation >= c->block->launch->first_operation &&
            !logged_operation(earlier->operation)->is_void);
}

INLINE bool is_ordered(const Check *c, unsigned lane, const Record *earlier, unsigned its_lane) {
    if (!in_same_launch(c, earlier))
        return comes_before(earlier->operation, &c->block->launch->running.after);
    if (earlier->block == c->own->block) {
        const WarpOrder *order = &c->warp->order;
        if (earlier->warp == c->own->warp &&
            (its_lane == lane || earlier->time < order->synced_time ||
             (order->has_pairs && earlier->time < order->pairs[lane][its_lane])))
            return true;
        if (earlier->time < c->block->barrier_time) return true;
    }
    return (c->block->view.known || c->warp->order.has_views) &&
           is_known_to(c->warp, lane, earlier, its_lane);
}

// A compare-and-swap loop starts from a plain read, and an atomicMax is often skipped after one.
// The atomic corrects a stale value, so the read is harmless.
static bool is_peek(const Record *read, const Record *atomic) {
    const int lines_before = line_number(atomic->line) - line_number(read->line);
    return read->action == SIM_READ && atomic->may_be_peeked && lines_before >= 0 &&
           lines_before <= PEEK_LINES && line_file(read->line) == line_file(atomic->line);
}

// Atomics may overlap within their scope, and volatile accesses may pass flags. But `volatile` does
// not stand in for a barrier: between threads of a block it counts only in code that waits or
// fences, and between lanes of a warp only for the flag that is waited for.
static bool may_overlap(const Check *c, const Record *a, const Record *b) {
    if (a->action == SIM_READ && b->action == SIM_READ) return true;
    if (a->strength == PLAIN || b->strength == PLAIN) return is_peek(a, b) || is_peek(b, a);
    if (!in_same_launch(c, a) || a->block != b->block)
        return a->strength != BLOCK_ATOMIC && b->strength != BLOCK_ATOMIC;
    if (a->strength != VOLATILE || b->strength != VOLATILE) return true;
    return a->warp == b->warp ? a->polls || b->polls : c->block->launch->kernel->passes_flags;
}

// Threads that all store the same value, such as `found = 1`, leave it there in any order.
static bool stores_same_value(const Check *c, unsigned lane, const Record *earlier, size_t cell) {
    const Access *access = c->access;
    if (access->action != SIM_WRITE || earlier->action != SIM_WRITE) return false;
    const size_t at = cell << c->shadow.shift, within = at - access->offset.lane[lane];
    const uint32_t value = row(c->warp, access->data[within / 4])->lane[lane] >> within % 4 * 8;
    return memcmp(&access->region->data[at], &value, 1u << c->shadow.shift) == 0;
}

INLINE unsigned distance(const Record *a, const Record *b) {
    return a->operation != b->operation ? 3 : a->block != b->block ? 2 : a->warp != b->warp;
}

INLINE bool is_strong_write(const Record *record) {
    return record->strength != PLAIN && record->action != SIM_READ;
}

static void check_cell(const Check *c, unsigned lane, size_t cell) {
    Stamp *const slots[] = {&c->shadow.write[cell], &c->shadow.other[0][cell],
                            &c->shadow.other[1][cell]};
    const Record *own = c->own;
    bool is_alone = c->is_plain_write;
    Stamp *home = NULL;
    for (int s = 0; s < 3; s++) {
        const Stamp stamp = *slots[s];
        if (stamp < c->floor) {
            if (s == 0) continue;
            if (!home) home = slots[s];
            break;
        }
        const Record *earlier = record_of(c, stamp);
        const bool ordered = is_ordered(c, lane, earlier, stamp & LANE_MASK);
        if (!ordered && !may_overlap(c, earlier, own)) {
            if (stores_same_value(c, lane, earlier, cell)) {
                is_alone = false;
            } else {
                report_race(c->access, lane, earlier, stamp & LANE_MASK);
                if (c->block->worker->is_speculative) return;
            }
        }
        const bool supersedes = ordered ? own->action != SIM_READ || earlier->action == SIM_READ
                                        : is_strong_write(own) && is_strong_write(earlier);
        if (s > 0 && supersedes && !home) home = slots[s];
    }
    if (is_alone) {
        if (*slots[1] >= c->floor && *slots[2]) *slots[2] = 0;
        if (*slots[1] >= c->floor) *slots[1] = 0;
        home = slots[0];
    } else if (!home) {
        const Record *first = record_of(c, *slots[1]);
        if (distance(first, own) > distance(first, record_of(c, *slots[2]))) home = slots[2];
    }
    if (home) *home = c->stamp | lane;
}

static Stamp new_stamp(Access *access) {
    Warp *warp = access->warp;
    Block *block = warp->block;
    const Instruction *in = access->in;
    const Record record = {
        .operation = block->launch->running.operation.number,
        .block = block->number,
        .time = warp->order.time,
        .line = access->line,
        .warp = (uint8_t)warp->index,
        .action = (uint8_t)access->action,
        .strength = in->strength,
        .polls = in->polls,
        .may_be_peeked =
            has(in, MOD_cas) || has(in, MOD_min) || has(in, MOD_max) || has(in, MOD_or),
    };
    if (access->region->allocation)
        return block->worker->last_stamp = log_record(block->worker->last_stamp, &record);
    if (block->records.count == MOST_SHARED_RECORDS) return 0;
    PUSH(block->records, record);
    return block->floor + (Stamp)((block->records.count - 1) << LANE_BITS);
}

// An instruction in a loop makes one record until its warp's time moves on.
INLINE Stamp stamp_for(Access *access, bool is_global) {
    Warp *warp = access->warp;
    RecentRecord *recent =
        &warp->recent[is_global][(uintptr_t)access->in / sizeof(Instruction) % RECENT_RECORDS];
    if (recent->in != access->in || recent->time != warp->order.time ||
        recent->context != warp->context)
        *recent = (RecentRecord){access->in, warp->context, warp->order.time, new_stamp(access)};
    return recent->stamp;
}

// The usual coalesced access finds in every cell nothing at all, or what its own lane left there.
INLINE bool check_run(const Check *c, unsigned cells_each) {
    const size_t start = c->access->offset.lane[0] >> c->shadow.shift;
    const unsigned count = cells_each * WARP_SIZE, by = (unsigned)__builtin_ctz(cells_each);
    Stamp *write = &c->shadow.write[start], *other = &c->shadow.other[0][start];
    const bool has_read = other[0] >= c->floor;
    if (has_read) {
        const Record *read = record_of(c, other[0]);
        if (!c->is_plain_write || distance(read, c->own) || other[0] & LANE_MASK) return false;
        Stamp differs = 0;
        const Stamp *second = &c->shadow.other[1][start];
        for (unsigned i = 0; i < count; i++)
            differs |= (other[i] ^ (other[0] | i >> by)) | (MAX(write[i], second[i]) >= c->floor);
        if (differs) return false;
        memset(other, 0, count * sizeof *other);
    } else {
        Stamp newest = 0;
        for (unsigned i = 0; i < count; i++) newest = MAX(newest, MAX(write[i], other[i]));
        if (newest >= c->floor) return false;
    }
    Stamp *home = c->is_plain_write ? write : other;
    const Stamp stamp = c->stamp;
    for (unsigned i = 0; i < count; i++) home[i] = stamp | i >> by;
    return true;
}

VECTORIZED void check_races(Access *access, Lanes lanes) {
    const Block *block = access->warp->block;
    Check c = {.access = access,
               .warp = access->warp,
               .block = block,
               .shadow = access->region->shadow,
               .is_global = access->region->allocation,
               .is_plain_write = access->action == SIM_WRITE && access->in->strength == PLAIN};
    c.floor = c.is_global ? block->launch->running.floor : block->floor;
    c.stamp = stamp_for(access, c.is_global);
    if (!c.stamp) {
        halt_too_large(access->warp, access->line, "makes more accesses");
        return;
    }
    c.own = record_of(&c, c.stamp);
    const unsigned shift = c.shadow.shift, cells_each = access->bytes >> shift;
    if (is_contiguous(access, lanes) && check_run(&c, cells_each)) return;

    // Of lanes that read the same item in a row, two say all that there is to say.
    const Stamp floor = c.floor, stamp = c.stamp, *write = c.shadow.write,
                *other = c.shadow.other[0];
    Stamp *home = c.is_plain_write ? c.shadow.write : c.shadow.other[0];
    if (access->action == SIM_READ) {
        const uint32_t *offset = access->offset.lane;
        const Lanes as_first = LANES_WHERE(i, offset[i] == offset[first_lane(lanes)]) & lanes;
        const Lanes after_first = as_first & (as_first - 1);
        lanes &= ~(after_first & (after_first - 1));
    }
    FOR_LANES(lane, lanes) {
        const size_t start = access->offset.lane[lane] >> shift;
        for (size_t cell = start; cell < start + cells_each; cell++) {
            if (MAX(write[cell], other[cell]) < floor)
                home[cell] = stamp | lane;
            else
                check_cell(&c, lane, cell);
        }
    }
}

// Returns the access in a cell that a copy races with, if there is one.
static const Record *unordered_with_copy(const Running *running, const Shadow *shadow, size_t cell,
                                         SimAction action) {
    const Stamp stamps[] = {shadow->write[cell], shadow->other[0][cell], shadow->other[1][cell]};
    for (size_t s = 0; s < COUNT_OF(stamps); s++) {
        if (stamps[s] < running->floor) continue;
        const Record *earlier = global_record(stamps[s]);
        if ((action != SIM_READ || earlier->action != SIM_READ) &&
            earlier->operation != running->operation.number &&
            !comes_before(earlier->operation, &running->after))
            return earlier;
    }
    return NULL;
}

void check_copy_races(const Running *running, Region *region, size_t offset, size_t bytes,
                      SimAction action, Stamp *stamp) {
    const bool may_race = running->floor < running->operation.first_stamp;
    if (!may_race && !stamp) return;
    shadow_fit(region, offset, bytes);
    const Shadow *shadow = &region->shadow;
    const size_t first = offset >> shadow->shift, end = ((offset + bytes - 1) >> shadow->shift) + 1;
    for (size_t cell = first; may_race && cell < end; cell++) {
        const Record *earlier = unordered_with_copy(running, shadow, cell, action);
        if (!earlier) continue;
        report_copy_race(running, region, cell << shadow->shift, action, earlier);
        break;
    }
    if (!stamp) return;
    if (!*stamp || global_record(*stamp)->action != action)
        *stamp = log_record(
            *stamp, &(Record){.operation = running->operation.number, .action = (uint8_t)action});
    for (size_t cell = first; cell < end; cell++) {
        if (action == SIM_WRITE)
            shadow->write[cell] = *stamp;
        else
            shadow->other[shadow->other[0][cell] >= running->floor][cell] = *stamp;
    }
}
