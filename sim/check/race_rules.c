// Finds races: two accesses to one cell, at least one a write, that nothing puts in order. It does
// not matter which ran first here, so one run finds what any schedule could do.
//
// A cell keeps its last plain write and two other accesses since. Of many readers it keeps the two
// that are farthest apart, since a later writer cannot be the same thread, warp or block as both.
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

INLINE bool is_strong_write(const Record *record) {
    return record->strength != PLAIN && record->action != SIM_READ;
}

void check_cell(const Check *c, unsigned lane, size_t cell) {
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
