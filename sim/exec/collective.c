// The warp's collectives: shuffle, vote, match, reduce and __syncwarp.
//
// A lane waits until every lane in its mask that has not exited waits at the same kind of
// instruction with the same mask. They need not be at the same statement.
#include "check/check.h"
#include "exec/exec.h"
#include "exec/scalar.h"

#include <string.h>

enum { MASK, LOW, HIGH, LANE, CLAMP, INPUTS };

typedef struct {
    Row inputs[INPUTS], result, holds;
    Lanes unwritten, unwritten_results;
    Origin origins[WARP_SIZE], result_origins[WARP_SIZE];
} Exchange;

#define EACH_WAITING(path, warp, count)                                                            \
    for (Path *path = (warp)->paths; path < &(warp)->paths[count]; path++)                         \
        if (path->lanes && path->state == AT_COLLECTIVE)

static bool is_same_kind(const Instruction *a, const Instruction *b) {
    return a->op == b->op && memcmp(a->modifiers, b->modifiers, sizeof a->modifiers) == 0;
}

INLINE void shuffle(const Warp *warp, Exchange *x, const Instruction *in, Lanes group,
                    LineId line) {
    const bool up = has(in, MOD_up), down = has(in, MOD_down), butterfly = has(in, MOD_bfly);
    Row source;
    EVERY_LANE(i) {
        const int32_t b = x->inputs[LANE].lane[i] % WARP_SIZE,
                      c = (int32_t)x->inputs[CLAMP].lane[i];
        const int32_t segment = c >> 8 & 31, bound = (i & segment) | (c & 31 & ~segment);
        const int32_t from = up          ? i - b
                             : down      ? i + b
                             : butterfly ? i ^ b
                                         : (i & segment) | (b & ~segment);
        const uint32_t in_range = -(uint32_t)(up ? from >= bound : from <= bound);
        source.lane[i] = blend(in_range, (uint32_t)from, (uint32_t)i);
        x->holds.lane[i] = in_range;
    }
    for (int i = 0; i < WARP_SIZE; i++) x->result.lane[i] = x->inputs[LOW].lane[source.lane[i]];
    if (warp->block->is_observed) observe_shuffle(warp, line, group, &x->inputs[LOW], &source);
    const Lanes doubtful = ~group | x->unwritten;
    FOR_LANES(lane, doubtful ? group & LANES_WHERE(i, doubtful >> source.lane[i] & 1) : 0) {
        const unsigned from = source.lane[lane];
        x->unwritten_results |= lane_bit(lane);
        x->result_origins[lane] = (Origin){.kind = FROM_ABSENT_LANE, .line = line, .index = from};
        if (group & lane_bit(from))
            x->result_origins[lane] = x->origins[from];
        else
            x->result.lane[lane] = 0;
    }
}

static void vote(Exchange *x, const Instruction *in, Lanes group) {
    const Lanes yes = group & LANES_WHERE(i, x->inputs[LOW].lane[i] != 0);
    const bool holds = has(in, MOD_any) ? yes != 0 : yes == group || (has(in, MOD_uni) && !yes);
    fill_lanes(&x->result, has(in, MOD_ballot) ? yes : -(uint32_t)holds, group);
}

static void match(Exchange *x, const Instruction *in, Lanes group) {
    const uint32_t *low = x->inputs[LOW].lane, *high = x->inputs[HIGH].lane;
    FOR_LANES(lane, group) {
        const Lanes same = group & LANES_WHERE(i, (low[i] == low[lane]) & (high[i] == high[lane]));
        x->holds.lane[lane] = -(uint32_t)(same == group);
        x->result.lane[lane] = has(in, MOD_any) || same == group ? same : 0;
    }
}

static void reduce(Exchange *x, const Instruction *in, Lanes group) {
    const Instruction step = {.type = in->type, .arithmetic = reduction_of(in)};
    uint64_t total = x->inputs[LOW].lane[first_lane(group)];
    FOR_LANES(lane, group & (group - 1))
    total = evaluate(&step, (const uint64_t[4]){(uint32_t)total, x->inputs[LOW].lane[lane]}).value;
    fill_lanes(&x->result, (uint32_t)total, group);
}

INLINE void exchange(Warp *warp, Exchange *x, const Path *leader, Lanes group) {
    const Instruction *in = leader->next;
    x->unwritten_results = 0;
    switch (in->op) {
    case OP_SHUFFLE: shuffle(warp, x, in, group, line_in(leader->context, in)); return;
    case OP_WARP_SYNC: order_warp_sync(warp, group); return;
    case OP_VOTE: vote(x, in, group); break;
    case OP_MATCH: match(x, in, group); break;
    default: reduce(x, in, group); break;
    }
    if (!(x->unwritten & group)) return;
    x->unwritten_results = group;
    FOR_LANES(lane, group) x->result_origins[lane] = x->origins[first_lane(x->unwritten & group)];
}

static void report_left_out(Warp *warp, const Instruction *in, Lanes lanes, Lanes mask) {
    if (abandon(warp->block->worker)) return;
    const SourceLine where = place_of(warp->block->launch, line_in(warp->context, in));
    Finding finding =
        finding_new(KIND_WARP_MASK, &where, "the mask 0x%08x leaves out %s, which call%s here",
                    mask, lanes_name(lanes).text, lane_count(lanes) == 1 ? "s" : "");
    note_block(&finding, warp->block);
    finding_help(&finding, "the mask must name every lane that takes part: 0xffffffff for a whole "
                           "warp, or what __ballot_sync gave for the branch's condition");
    halt_with(warp, &finding, cudaErrorLaunchFailure);
}

INLINE void gather(Warp *warp, const Path *path, Exchange *x) {
    const Instruction *in = path->next;
    focus(warp, path);
    for (unsigned i = 0; i < in->src_count; i++)
        copy_lanes(&x->inputs[i], row(warp, in->src[i]), path->lanes);
    const uint32_t *mask = x->inputs[MASK].lane;
    const Lanes left_out = path->lanes & LANES_WHERE(i, !(mask[i] & lane_bits.lane[i]));
    if (left_out) report_left_out(warp, in, left_out, mask[first_lane(left_out)]);
    if (!warp->has_unwritten || in->op == OP_WARP_SYNC) return;
    check_written(warp, in, in->src[LANE], USED_AS_ADDRESS);
    FOR_LANES(lane, unwritten_in(warp, in->src[LOW]) & path->lanes) {
        x->unwritten |= lane_bit(lane);
        x->origins[lane] = origin_in(warp, in->src[LOW], lane);
    }
}

INLINE void scatter(Warp *warp, Path *path, const Exchange *x, Lanes lanes) {
    if (lanes != path->lanes) path = split_path(warp, path, lanes);
    const Instruction *in = path->next++;
    path->state = RUNNABLE;
    if (in->op == OP_WARP_SYNC) return;
    focus(warp, path);
    copy_lanes(row(warp, in->dst[0]), &x->result, lanes);
    copy_lanes(row(warp, in->dst[1]), &x->holds, lanes);
    mark_written(warp, in->dst[0], lanes);
    mark_written(warp, in->dst[1], lanes);
    FOR_LANES(lane, x->unwritten_results & lanes)
    mark_unwritten(warp, in->dst[0], lane, x->result_origins[lane]);
    if (in->op != OP_VOTE) count_shuffle(warp, in);
}

VECTORIZED bool complete_collectives(Warp *warp) {
    Exchange x;
    memset(&x, 0, offsetof(Exchange, origins));
    Lanes waiting = 0;
    EACH_WAITING(path, warp, warp->path_count) {
        gather(warp, path, &x);
        waiting |= path->lanes;
    }
    bool completed = false;
    while (waiting && !is_halted(warp->block->launch)) {
        const unsigned lane = first_lane(waiting), paths = warp->path_count;
        const Lanes mask = x.inputs[MASK].lane[lane];
        const Path *leader = warp->paths;
        while (!(leader->lanes & lane_bit(lane))) leader++;
        Lanes group = 0;
        EACH_WAITING(path, warp, paths) {
            if (is_same_kind(path->next, leader->next)) group |= path->lanes;
        }
        group &= LANES_WHERE(i, x.inputs[MASK].lane[i] == mask);
        waiting &= ~group;
        if (group != (mask & warp->live)) continue;
        exchange(warp, &x, leader, group);
        EACH_WAITING(path, warp, paths) {
            if (path->lanes & group) scatter(warp, path, &x, path->lanes & group);
        }
        completed = true;
    }
    return completed;
}

void report_stuck_collective(Warp *warp, const Path *path) {
    const Launch *launch = warp->block->launch;
    const Instruction *in = path->next;
    focus(warp, path);
    const Row *masks = row(warp, in->src[MASK]);
    const Lanes mask = masks->lane[first_lane(path->lanes)];
    const Lanes missing =
        mask & warp->live & ~(path->lanes & LANES_WHERE(i, masks->lane[i] == mask));
    const SourceLine where = place_of(launch, line_in(path->context, in));
    Finding finding =
        finding_new(KIND_WARP_MASK, &where,
                    "the mask 0x%08x names %s of warp %u, which never call%s here with it", mask,
                    lanes_name(missing).text, warp->index, lane_count(missing) == 1 ? "s" : "");
    for (const Path *other = warp->paths; other < &warp->paths[warp->path_count]; other++) {
        if (!(other->lanes & lane_bit(first_lane(missing)))) continue;
        const SourceLine there = place_of(launch, line_in(other->context, other->next));
        finding_note(&finding, &there, "lane %u waits %s", first_lane(missing),
                     other == path ? "with another mask" : "here instead");
    }
    note_block(&finding, warp->block);
    finding_help(&finding,
                 "call it outside the branch and guard only the use of its result, or get "
                 "the mask from __ballot_sync before the branch");
    halt_with(warp, &finding, cudaErrorLaunchFailure);
}
