// Happens-before within a launch: what barriers, __syncwarp, fences and atomics put in order.
//
// Time is a counter that ticks at each of them. A barrier and __syncwarp need only a time. A fence
// turns the thread's past into facts (known.h), a later write to a flag leaves them at that flag,
// and a thread that reads the flag and then fences has them too. This is PTX's release and acquire.
#include "check/check.h"
#include "ptx/address.h"

#include <string.h>

enum { MOST_FACT_BYTES = 1 << 30 };

static uint32_t tick(Block *block) { return ++block->worker->clock; }

static const Known *join(Block *block, const Known *a, const Known *b) {
    return known_join(&block->worker->facts, a, b);
}

static const Known *with_fact(Block *block, const Known *known, uint64_t about, uint32_t time) {
    return join(block, known, known_fact(&block->worker->facts, about, time));
}

static View *views_of(Warp *warp) {
    if (!warp->order.has_views) memset(warp->order.views, 0, sizeof warp->order.views);
    warp->order.has_views = true;
    return warp->order.views;
}

static void join_views(Block *block, View *into, const View *from) {
    into->known = join(block, into->known, from->known);
    for (Scope s = 0; s < SCOPES; s++) {
        into->seen[s] = join(block, into->seen[s], from->seen[s]);
        into->released[s] = join(block, into->released[s], from->released[s]);
    }
}

static void pool_views(Warp *warp, Lanes lanes, View *pool) {
    const View *previous = NULL;
    FOR_LANES(lane, lanes) {
        const View *view = &warp->order.views[lane];
        if (!previous || memcmp(view, previous, sizeof *view) != 0)
            join_views(warp->block, pool, view);
        previous = view;
    }
}

void order_start_block(Block *block) {
    for (unsigned w = 0; w < block->launch->warp_count; w++)
        block->warps[w].order.has_views = false;
    block->view = (View){0};
    memset(block->awaited, 0, sizeof block->awaited);
    order_block_barrier(block);
}

void order_block_barrier(Block *block) {
    block->barrier_time = tick(block);
    for (unsigned w = 0; w < block->launch->warp_count; w++) {
        Warp *warp = &block->warps[w];
        if (warp->order.has_views) pool_views(warp, ALL_LANES, &block->view);
        warp->order.has_views = warp->order.has_pairs = false;
        warp->order.time = block->barrier_time;
        warp->order.synced_time = 0;
    }
    block->floor += (Stamp)block->records.count << LANE_BITS;
    block->records.count = 0;
    if (block->floor < UINT32_MAX / 2) return;
    for (size_t a = 0; a < block->launch->kernel->arrays.count; a++)
        shadow_forget_accesses(&block->arrays[a]);
    block->floor = 1 << LANE_BITS;
}

void order_warp_sync(Warp *warp, Lanes lanes) {
    WarpOrder *order = &warp->order;
    order->time = tick(warp->block);
    if (order->has_views) {
        View pool = {0};
        pool_views(warp, lanes, &pool);
        FOR_LANES(lane, lanes) order->views[lane] = pool;
    }
    if (lanes == warp->live) {
        order->synced_time = order->time;
        order->has_pairs = false;
        return;
    }
    if (!order->has_pairs) memset(order->pairs, 0, sizeof order->pairs);
    order->has_pairs = true;
    uint32_t pool[WARP_SIZE] = {0};
    FOR_LANES(lane, lanes) {
        EVERY_LANE(i) pool[i] = MAX(pool[i], order->pairs[lane][i]);
        pool[lane] = order->time;
    }
    FOR_LANES(lane, lanes) memcpy(order->pairs[lane], pool, sizeof pool);
}

// Lanes that fence together release each other's past too, as they do on the hardware.
const Known *order_snapshot(Warp *warp, Lanes lanes) {
    Block *block = warp->block;
    WarpOrder *order = &warp->order;
    order->time = tick(block);
    const uint32_t whole_warp = lanes == warp->live ? order->time : order->synced_time;
    const Known *own = with_fact(block, NULL, about_block(block->number), block->barrier_time);
    if (whole_warp) own = with_fact(block, own, about_warp(block->number, warp->index), whole_warp);
    FOR_LANES(other, lanes == warp->live ? 0 : order->has_pairs ? ALL_LANES : lanes) {
        uint32_t time = lanes & lane_bit(other) ? order->time : 0;
        FOR_LANES(lane, order->has_pairs ? lanes : 0) time = MAX(time, order->pairs[lane][other]);
        if (time)
            own = with_fact(block, own, about_thread(block->number, thread_of(warp, other)), time);
    }
    const Known *known = block->view.known, *previous = NULL;
    FOR_LANES(lane, order->has_views ? lanes : 0) {
        if (order->views[lane].known != previous)
            known = join(block, known, previous = order->views[lane].known);
    }
    if (block->worker->facts.total > MOST_FACT_BYTES)
        halt_too_large(warp, NO_LINE, "has more fences");
    return join(block, known, own);
}

void order_learn(Warp *warp, Lanes lanes, const Known *known) {
    if (!known) return;
    View *views = views_of(warp);
    const Known *before = NULL, *after = known;
    FOR_LANES(lane, lanes) {
        if (views[lane].known != before)
            after = join(warp->block, before = views[lane].known, known);
        views[lane].known = after;
    }
}

static Scope scope_of(const Instruction *in) {
    return in->strength == BLOCK_ATOMIC ? BLOCK_SCOPE : DEVICE_SCOPE;
}

void order_fence(Warp *warp, const Instruction *in) {
    View *views = views_of(warp);
    for (Scope s = 0; s <= scope_of(in) && !has(in, MOD_release); s++) {
        order_learn(warp, warp->active, warp->block->view.seen[s]);
        FOR_LANES(lane, warp->active) {
            order_learn(warp, lane_bit(lane), views[lane].seen[s]);
            views[lane].seen[s] = NULL;
        }
    }
    if (has(in, MOD_acquire)) return;
    const Known *past = order_snapshot(warp, warp->active);
    for (Scope s = 0; s <= scope_of(in); s++)
        FOR_LANES(lane, warp->active) views[lane].released[s] = past;
}

// Shared addresses are the same in every block, so the block's number tells their flags apart.
static uint64_t flag_key(const Access *access, unsigned lane) {
    if (access->region->allocation) return address_of(access, lane);
    return tagged(TAG_SHARED, join_halves(access->low.lane[lane], access->warp->block->number));
}

static const Flag *find_flag(const Access *access, unsigned lane) {
    const Worker *worker = access->warp->block->worker;
    const uint32_t number = table_find(&worker->flag_numbers, flag_key(access, lane));
    return number == TABLE_MISSING ? NULL : &worker->flags.items[number];
}

const Known *order_released_by(const Access *access, unsigned lane) {
    const Flag *flag = find_flag(access, lane);
    return flag ? flag->known[DEVICE_SCOPE] : NULL;
}

static void read_flag(const Access *access, unsigned lane) {
    Warp *warp = access->warp;
    Block *block = warp->block;
    const Flag *flag = find_flag(access, lane);
    if (!flag) return;
    for (Scope s = flag->block == block->number ? BLOCK_SCOPE : DEVICE_SCOPE;
         s <= scope_of(access->in); s++) {
        View *view = &views_of(warp)[lane];
        const bool acquires = has(access->in, MOD_acquire) || has(access->in, MOD_acq_rel);
        const Known **into = acquires ? &view->known : &view->seen[s];
        *into = join(block, *into, flag->known[s]);
    }
}

static void write_flag(const Access *access, unsigned lane, const Known *past) {
    Warp *warp = access->warp;
    Block *block = warp->block;
    Worker *worker = block->worker;
    for (Scope s = 0; s <= scope_of(access->in); s++) {
        const Known *released = past ? past : block->view.released[s];
        if (!past && warp->order.has_views)
            released = join(block, warp->order.views[lane].released[s], released);
        if (!released) continue;
        const uint32_t number =
            table_intern(&worker->flag_numbers, flag_key(access, lane), worker->flags.count);
        if (number == worker->flags.count) PUSH(worker->flags, (Flag){0});
        Flag *flag = &worker->flags.items[number];
        if (flag->block != block->number) flag->known[BLOCK_SCOPE] = NULL;
        flag->block = block->number;
        flag->known[s] = join(block, flag->known[s], released);
    }
}

void order_flag_access(const Access *access, Lanes lanes) {
    Warp *warp = access->warp;
    const Instruction *in = access->in;
    if (access->action != SIM_WRITE && warp->block->worker->flags.count)
        FOR_LANES(lane, lanes) read_flag(access, lane);
    if (access->action == SIM_READ) return;
    const bool releases = has(in, MOD_release) || has(in, MOD_acq_rel);
    if (!releases && !warp->order.has_views && !warp->block->view.released[BLOCK_SCOPE]) return;
    const Known *past = releases ? order_snapshot(warp, lanes) : NULL;
    FOR_LANES(lane, lanes) write_flag(access, lane, past);
}

bool is_covered(const Known *known, const Record *earlier, unsigned earlier_lane) {
    const uint32_t block = earlier->block, time = earlier->time;
    return known &&
           (time < known_time(known, about_block(block)) ||
            time < known_time(known, about_warp(block, earlier->warp)) ||
            time <
                known_time(known, about_thread(block, earlier->warp * WARP_SIZE + earlier_lane)));
}

bool is_known_to(const Warp *warp, unsigned lane, const Record *earlier, unsigned earlier_lane) {
    return is_covered(warp->block->view.known, earlier, earlier_lane) ||
           (warp->order.has_views &&
            is_covered(warp->order.views[lane].known, earlier, earlier_lane));
}
