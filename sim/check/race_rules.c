// Finds races: two accesses to one cell, at least one a write, that nothing puts in order. It does
// not matter which ran first here, so one run finds what any schedule could do.
//
// A cell keeps its last plain write and two other accesses. Of many readers it keeps the two that
// are farthest apart, since a later writer cannot be the same thread, warp or block as both. Reads
// outlive a write: a store of the same value does not race with that write, but does with them.
#include "check/race.h"

#include <string.h>

enum { PEEK_LINES = 12 };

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

// CUB's selection in place overwrites what earlier blocks have read. It has seen their flags by
// then, and what they read went into those flags, but they are relaxed.
static bool follows_look_back(const Check *c, const Record *earlier) {
    const Kernel *kernel = c->block->launch->kernel;
    return kernel->is_library && kernel->has_strong_accesses && earlier->action == SIM_READ &&
           in_same_launch(c, earlier) && earlier->block < c->own->block;
}

// Atomics may overlap within their scope, and volatile accesses may pass flags. But `volatile` does
// not stand in for a barrier: between threads of a block it counts only in code that waits or
// fences, and between lanes of a warp only for the flag that is waited for.
static bool may_overlap(const Check *c, const Record *a, const Record *b) {
    if (a->action == SIM_READ && b->action == SIM_READ) return true;
    if (a->strength == PLAIN || b->strength == PLAIN)
        return is_peek(a, b) || is_peek(b, a) || follows_look_back(c, a);
    if (!in_same_launch(c, a) || a->block != b->block)
        return a->strength != BLOCK_ATOMIC && b->strength != BLOCK_ATOMIC;
    if (a->strength != VOLATILE || b->strength != VOLATILE) return true;
    return a->warp == b->warp ? a->polls || b->polls : c->block->launch->kernel->passes_flags;
}

static uint32_t stored_by(const Access *access, unsigned lane, size_t within) {
    return row(access->warp, access->data[within / 4])->lane[lane] >> within % 4 * 8;
}

// Threads that all store the same value, such as `found = 1`, leave it there in any order. What a
// lower lane of this very instruction stores is not in memory yet.
static bool stores_same_value(const Check *c, unsigned lane, Stamp earlier, size_t cell) {
    const Access *access = c->access;
    if (access->action != SIM_WRITE || record_of(c, earlier)->action != SIM_WRITE) return false;
    const uint32_t *offset = access->offset.lane;
    const size_t at = cell << c->shadow.shift, within = at - offset[lane],
                 bytes = 1u << c->shadow.shift;
    const unsigned other = earlier & LANE_MASK;
    uint32_t before = 0;
    if (earlier - other == c->stamp && other < lane && c->warp->active & lane_bit(other) &&
        offset[other] == offset[lane])
        before = stored_by(access, other, within);
    else
        memcpy(&before, &access->region->data[at], bytes);
    return memcmp(&before, &(uint32_t){stored_by(access, lane, within)}, bytes) == 0;
}

// The thread whose atomic came last, as in the last block to arrive, may reset the counter.
static bool resets_counter(const Check *c, unsigned lane, const Record *earlier, Stamp other) {
    return c->is_plain_write && earlier->action == SIM_ATOMIC && other >= c->floor &&
           record_of(c, other)->action == SIM_ATOMIC &&
           is_ordered(c, lane, record_of(c, other), other & LANE_MASK);
}

// Both places are taken by accesses that this one overlaps. The latest atomic is always kept.
static Stamp *least_useful(const Check *c, Stamp *first, Stamp *second) {
    const Record *own = c->own, *a = record_of(c, *first), *b = record_of(c, *second);
    if (!is_strong_write(own))
        return !is_strong_write(b) && distance(a, own) > distance(a, b) ? second : NULL;
    if (is_strong_write(a) != is_strong_write(b)) return is_strong_write(a) ? first : second;
    return distance(a, own) < distance(b, own) ? first : second;
}

void check_cell(const Check *c, unsigned lane, size_t cell) {
    Stamp *const slots[] = {&c->shadow.write[cell], &c->shadow.other[0][cell],
                            &c->shadow.other[1][cell]};
    bool is_alone = c->is_plain_write, has_raced = false, has_only_reads = true;
    Stamp *home = NULL;
    for (int s = 0; s < 3; s++) {
        const Stamp stamp = *slots[s];
        if (stamp < c->floor) {
            if (s == 0) continue;
            if (!home) home = slots[s];
            break;
        }
        const Record *earlier = record_of(c, stamp);
        has_only_reads &= s == 0 || earlier->action == SIM_READ;
        if (is_ordered(c, lane, earlier, stamp & LANE_MASK)) {
            const bool supersedes = c->own->action != SIM_READ || earlier->action == SIM_READ;
            if (s > 0 && supersedes && !home) home = slots[s];
        } else if (may_overlap(c, earlier, c->own) ||
                   (s > 0 && resets_counter(c, lane, earlier, *slots[3 - s]))) {
            continue;
        } else if (stores_same_value(c, lane, stamp, cell)) {
            is_alone = false;
        } else if (!has_raced) {
            has_raced = true;
            report_race(c->access, lane, earlier, stamp & LANE_MASK);
            if (c->block->worker->is_speculative) return;
        }
    }
    if (is_alone && (has_raced || !has_only_reads)) *slots[1] = *slots[2] = 0;
    if (is_alone) home = slots[0];
    if (!home) home = least_useful(c, slots[1], slots[2]);
    if (home) *home = c->stamp | lane;
}
