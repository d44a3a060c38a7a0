// Barriers. Threads that have exited count as arrived. A barrier for the whole block must be one
// and the same statement for all its threads.
#include "check/check.h"
#include "exec/exec.h"

static bool is_same_statement(const Warp *warp, const Instruction *in, const Barrier *barrier) {
    if (in == barrier->first && warp->context == barrier->first_context) return true;

    // The optimiser may copy a barrier; unoptimised code has each once.
    return !warp->block->launch->kernel->module->is_debug &&
           line_in(warp->context, in) == line_in(barrier->first_context, barrier->first);
}

static void report_divergence(Warp *warp, const Instruction *in, const Barrier *barrier) {
    const Launch *launch = warp->block->launch;
    if (abandon(warp->block->worker)) return;

    // Where both are one line of a helper, the calls that led there tell them apart.
    const Context *first = barrier->first_context, *second = warp->context;
    LineId first_line = line_in(first, barrier->first), second_line = line_in(second, in);
    const SourceLine where = place_of(launch, first_line);
    for (; first_line == second_line && first && second;
         first = first->caller, second = second->caller) {
        first_line = first->line;
        second_line = second->line;
    }
    const Text early = position_name(launch->block, barrier->first_thread);
    const Text late = thread_name(warp, first_lane(warp->active));
    const SourceLine came_from = line_source(first_line), other = line_source(second_line);
    Finding finding = finding_new(KIND_BARRIER_DIVERGENCE, &where,
                                  "thread %s waits at this barrier, but %s waits at another",
                                  early.text, late.text);
    if (came_from.line && came_from.line != where.line)
        finding_note(&finding, &came_from, "thread %s comes from here", early.text);
    if (other.line) finding_note(&finding, &other, "%s is here", late.text);
    note_block(&finding, warp->block);
    finding_help(&finding, "every thread of a block must reach the same __syncthreads(): move it "
                           "out of any `if` or loop whose condition differs between threads");
    halt_with(warp, &finding, cudaErrorLaunchFailure);
}

static void resume(Warp *warp, Path *path, const Barrier *barrier) {
    const Instruction *in = path->next++;
    path->state = RUNNABLE;
    path->barrier = 0;
    if (!in->dst_count) return;
    const bool holds = has(in, MOD_and) ? barrier->votes == barrier->arrived : barrier->votes > 0;
    focus(warp, path);
    fill_lanes(row(warp, in->dst[0]), has(in, MOD_popc) ? barrier->votes : -(uint32_t)holds,
               path->lanes);
    mark_written(warp, in->dst[0], path->lanes);
}

static void release(Block *block, unsigned number) {
    Barrier *barrier = &block->barriers[number];
    unsigned resumed = 0;
    for (Warp *warp = block->warps; warp < &block->warps[block->launch->warp_count]; warp++) {
        for (Path *path = warp->paths; path < &warp->paths[warp->path_count]; path++) {
            if (!path->lanes || path->state != AT_BARRIER || path->barrier != number) continue;
            resume(warp, path, barrier);
            if (barrier->known) order_learn(warp, path->lanes, barrier->known);
            resumed += lane_count(path->lanes);
        }
    }
    if (resumed == block->live_threads) order_block_barrier(block);
    block->barriers_passed++;
    const LineId line = line_in(barrier->first_context, barrier->first);
    if (block->live_threads < block->launch->thread_count && block->short_barrier == NO_LINE) {
        block->short_barrier = line;
        block->worker->lines[line].is_short_barrier = true;
    }
    if (block->is_observed && block->launch->observer->barrier)
        block->launch->observer->barrier(block->number, line_file(line), line_number(line));
    *barrier = (Barrier){0};
    block->busy_barriers &= ~(1u << number);
}

// A barrier with a thread count counts whole warps.
static bool is_complete(const Block *block, const Barrier *barrier) {
    if (barrier->expected == 0) return barrier->arrived >= block->live_threads;
    unsigned threads = 0;
    for (unsigned w = 0; w < block->launch->warp_count; w++)
        if (barrier->lanes[w] && !(block->warps[w].live & ~barrier->lanes[w])) threads += WARP_SIZE;
    return threads >= barrier->expected || barrier->arrived >= block->live_threads;
}

void arrive_at_barrier(Warp *warp, Path *path, const Instruction *in) {
    Block *block = warp->block;
    const unsigned lane = first_lane(path->lanes);
    const unsigned number = row(warp, in->src[0])->lane[lane] % BARRIERS;
    Barrier *barrier = &block->barriers[number];
    if (!barrier->arrived) {
        barrier->expected = row(warp, in->src[1])->lane[lane];
        barrier->first = in;
        barrier->first_context = path->context;
        barrier->first_thread = thread_of(warp, lane);
        block->busy_barriers |= 1u << number;
    } else if (!barrier->expected && !is_same_statement(warp, in, barrier)) {
        report_divergence(warp, in, barrier);
    }
    barrier->lanes[warp->index] |= path->lanes;
    barrier->arrived += lane_count(path->lanes);
    if (in->dst_count) {
        const Row *vote = row(warp, in->src[2]);
        check_written(warp, in, in->src[2], USED_TO_BRANCH);
        barrier->votes += lane_count(path->lanes & LANES_WHERE(i, vote->lane[i] != 0));
    }
    if (has(in, MOD_arrive)) {
        path->next++;
    } else {
        path->state = AT_BARRIER;
        path->barrier = number;
    }
    if (!barrier->expected) return;
    barrier->known =
        known_join(&block->worker->facts, barrier->known, order_snapshot(warp, path->lanes));
    if (is_complete(block, barrier)) release(block, number);
}

bool release_barriers(Block *block) {
    const uint32_t busy = block->busy_barriers;
    FOR_LANES(number, busy) {
        if (is_complete(block, &block->barriers[number])) release(block, number);
    }
    return block->busy_barriers != busy;
}

void report_stuck_barrier(Block *block) {
    const Barrier *barrier = &block->barriers[first_lane(block->busy_barriers)];
    const SourceLine where =
        place_of(block->launch, line_in(barrier->first_context, barrier->first));
    Finding finding = finding_new(KIND_BARRIER_DIVERGENCE, &where,
                                  "only %u of %u threads ever reach this barrier", barrier->arrived,
                                  barrier->expected ? barrier->expected : block->live_threads);
    note_block(&finding, block);
    finding_help(&finding, "the others wait at a barrier with another number");
    halt_with(block->warps, &finding, cudaErrorLaunchFailure);
}
