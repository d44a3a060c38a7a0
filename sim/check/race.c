// Records an access and walks its cells. Most cells hold nothing recent, only reads, or only the
// lane's own access; those are settled here at once, exactly as race_rules.c would settle them.
#include "check/race.h"

enum { USUAL_SHARED_RECORDS = 1 << 16, MOST_SHARED_RECORDS = 1 << 24 };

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
    if (access->region->allocation || block->records.count > USUAL_SHARED_RECORDS)
        block->steps += KEPT_RECORD_STEPS;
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

// A read of this launch that nothing has put before the warp's present.
INLINE bool is_open_read(const Check *c, Stamp stamp) {
    const Record *read = record_of(c, stamp);
    const uint32_t since =
        MAX(c->block->barrier_time, read->warp == c->own->warp ? c->warp->order.synced_time : 0);
    return read->action == SIM_READ && read->operation == c->own->operation &&
           (read->block != c->own->block || read->time >= since);
}

typedef enum { KEEP_BOTH, TAKE_SECOND, TAKE_SECOND_UNLESS_OWN, CHECK_FULLY } Sharing;

// What one more reader changes in a cell that has only been read. It depends on the two records and
// not on their lanes, so neighbouring cells mostly get the same answer.
INLINE Sharing sharing_of(const Check *c, Stamp first, Stamp second) {
    const WarpOrder *order = &c->warp->order;
    if (order->has_pairs || order->has_views || c->block->view.known || !is_open_read(c, first))
        return CHECK_FULLY;
    const unsigned from_first = distance(record_of(c, first), c->own);
    if (second < c->floor) return from_first ? TAKE_SECOND : TAKE_SECOND_UNLESS_OWN;
    if (!is_open_read(c, second)) return CHECK_FULLY;
    return from_first > distance(record_of(c, first), record_of(c, second)) ? TAKE_SECOND
                                                                            : KEEP_BOTH;
}

INLINE void check_reads(const Check *c, Lanes lanes, unsigned cells_each) {
    const Stamp floor = c->floor, stamp = c->stamp, *write = c->shadow.write;
    Stamp *first = c->shadow.other[0], *second = c->shadow.other[1];
    const uint32_t *offset = c->access->offset.lane;
    const unsigned shift = c->shadow.shift;

    // Of lanes that read the same item, two say all that there is to say.
    for (Lanes left = lanes; left;) {
        const Lanes same = left & LANES_WHERE(i, offset[i] == offset[first_lane(left)]);
        const Lanes after_one = same & (same - 1), after_two = after_one & (after_one - 1);
        if (!after_two) break;
        lanes &= ~after_two;
        left &= ~same;
    }
    uint64_t last_pair = 0;
    Sharing sharing = CHECK_FULLY;
    FOR_LANES(lane, lanes) {
        const size_t start = offset[lane] >> shift;
        for (size_t cell = start; cell < start + cells_each; cell++) {
            if (write[cell] >= floor) {
                check_cell(c, lane, cell);
                continue;
            }
            if (first[cell] < floor) {
                first[cell] = stamp | lane;
                continue;
            }
            const uint64_t pair = join_halves(first[cell] >> LANE_BITS,
                                              second[cell] < floor ? 0 : second[cell] >> LANE_BITS);
            if (pair != last_pair) sharing = sharing_of(c, first[cell], second[cell]);
            last_pair = pair;
            if (sharing == CHECK_FULLY)
                check_cell(c, lane, cell);
            else if (sharing == TAKE_SECOND ||
                     (sharing == TAKE_SECOND_UNLESS_OWN && (first[cell] & LANE_MASK) != lane))
                second[cell] = stamp | lane;
        }
    }
}

// In `a[i] += x` the only access since the floor is the lane's own read.
INLINE void check_writes(const Check *c, Lanes lanes, unsigned cells_each) {
    const Stamp floor = c->floor, stamp = c->stamp, *second = c->shadow.other[1];
    Stamp *write = c->shadow.write, *first = c->shadow.other[0];
    Stamp *home = c->is_plain_write ? write : first, own_record = 0;
    const unsigned shift = c->shadow.shift;
    FOR_LANES(lane, lanes) {
        const size_t start = c->access->offset.lane[lane] >> shift;
        for (size_t cell = start; cell < start + cells_each; cell++) {
            const Stamp before = first[cell];
            if (write[cell] < floor && before >= floor && before - lane != own_record &&
                (before & LANE_MASK) == lane && !distance(record_of(c, before), c->own))
                own_record = before - lane;
            if (write[cell] >= floor ||
                (before >= floor && (before - lane != own_record || second[cell] >= floor))) {
                check_cell(c, lane, cell);
                continue;
            }
            home[cell] = stamp | lane;
        }
    }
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

    // One cell for each lane is by far the commonest, and gets loops of its own.
    const unsigned cells_each = access->bytes >> c.shadow.shift;
    if (is_contiguous(access, lanes) &&
        (cells_each == 1 ? check_run(&c, 1) : check_run(&c, cells_each)))
        return;
    if (access->action == SIM_READ && cells_each == 1)
        check_reads(&c, lanes, 1);
    else if (access->action == SIM_READ)
        check_reads(&c, lanes, cells_each);
    else if (cells_each == 1)
        check_writes(&c, lanes, 1);
    else
        check_writes(&c, lanes, cells_each);
}
