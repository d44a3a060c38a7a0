// Loops that wait for another thread, and loops that never end.
//
// A thread that reads a flag again and finds it unchanged is waiting: it yields, and its block
// sleeps until that flag is written or every block sleeps. When threads have done nothing but wait
// for a long time, none of them ever will do more.
#include "check/check.h"
#include "exec/exec.h"

#include <inttypes.h>

enum {
    PATIENCE = 1 << 22,     // idle polls
    SAME_STATE_POLLS = 16,  // what one counts for when the thread has changed nothing either
    TURNS_GIVEN = 6,        // by each block, when it writes a flag
    LAST_STEPS = 1 << 20,   // watched after a limit is passed, to find the loop that does not end
    LAST_LOOPS = 1 << 12,
};

bool is_idle_poll(Warp *warp, uint64_t what_was_read, uint64_t from, uint64_t to, bool is_global) {
    Block *block = warp->block;
    for (unsigned i = 0; i < RECENT_POLLS; i++) {
        if (warp->polls[i] != what_was_read) continue;
        warp->is_idle = true;
        if (is_global) {
            block->watch_from = MIN(block->watch_from, from);
            block->watch_to = MAX(block->watch_to, to);
        }
        return true;
    }
    warp->polls[warp->next_poll++ % RECENT_POLLS] = what_was_read;
    return false;
}

// A block that has just published something gives others a turn, so that they see it half done.
void note_flag_write(Warp *warp, uint64_t from, uint64_t to) {
    Block *block = warp->block;
    FOR_EACH(other, block->worker->resident) {
        if (from < (*other)->watch_to && (*other)->watch_from < to) (*other)->is_asleep = false;
    }
    // A block that takes one tile after another must not take them all.
    if (block->turns_given < TURNS_GIVEN + block->barriers_passed) {
        block->turns_given++;
        block->gives_turn = true;
    }
}

static void report_deadlock(Warp *warp, const Instruction *branch) {
    const Block *block = warp->block;
    const Launch *launch = block->launch;
    const SourceLine where = place_of(launch, line_in(warp->context, branch));
    const Allocation *flag = block->watch_to ? heap_holding(block->watch_from) : NULL;
    const Text what = flag ? array_name(launch, &flag->region) : text_of("shared memory");
    Finding finding = finding_new(KIND_DEADLOCK, &where, "%s waits for ever for a change in %s",
                                  thread_name(warp, first_lane(warp->active)).text, what.text);
    if (flag && flag->kind >= PINNED_MEMORY) {
        finding = finding_new(KIND_NOT_SIMULATED, &where,
                              "a kernel that waits for the host is not simulated");
    } else if (flag && block->worker->resident.count == launch->resident_limit &&
               launch->block_count > launch->resident_limit) {
        finding_note(&finding, NULL,
                     "all %u blocks that fit on the GPU are waiting, so no other block can start; "
                     "CUDA may start blocks in any order",
                     launch->resident_limit);
        finding_help(&finding,
                     "wait only for blocks that have started: take the tile's number from "
                     "an atomicAdd counter, not from blockIdx. And check that the flag "
                     "is set on every path");
    } else {
        finding_note(&finding, NULL, "every thread that has not ended is waiting too");
        finding_help(&finding,
                     "check that the flag is set on every path, and before the thread that "
                     "sets it waits for anything itself");
    }
    note_block(&finding, block);
    halt_with(warp, &finding, cudaErrorLaunchTimeout);
}

static int64_t span_of(const Context *context, const Instruction *branch) {
    return branch - &context->function->code.items[branch->immediate];
}

// Of the loops that are still going round, the outermost is the one that does not end.
static void note_running_loop(Launch *launch, const Context *context, const Instruction *branch) {
    const Context *widest = launch->widest_context;
    if (widest && (context->depth != widest->depth
                       ? context->depth > widest->depth
                       : span_of(context, branch) <= span_of(widest, launch->widest_loop)))
        return;
    launch->widest_context = context;
    launch->widest_loop = branch;
}

static bool only_reads(const Context *context, const Instruction *branch) {
    bool reads = false;
    for (const Instruction *in = branch - span_of(context, branch); in < branch; in++) {
        if (in->op > OP_LOAD && !is_branch(in->op)) return false;
        reads |= in->op == OP_LOAD;
    }
    return reads;
}

static void report_timeout(Warp *warp) {
    const Launch *launch = warp->block->launch;
    const Context *context = launch->widest_context;
    const SourceLine where = place_of(launch, line_in(context, launch->widest_loop));
    Finding finding = finding_new(KIND_TIMEOUT, &where, "this loop does not end");
    if (warp->loops > launch->loop_limit)
        finding_note(&finding, NULL, "a thread has gone round loops %" PRIu64 " times",
                     launch->loop_limit);
    else
        finding_note(&finding, NULL,
                     "one block has taken %" PRIu64 " steps; SCANLAB_STEP_LIMIT allows more",
                     launch->step_limit);
    if (only_reads(context, launch->widest_loop))
        finding_note(&finding, NULL,
                     "if it waits for another thread, the flag must be atomic or volatile");
    note_block(&finding, warp->block);
    finding_help(&finding,
                 "check that the loop's variable changes each time round, and that it can "
                 "reach the bound (an unsigned number is never below 0)");
    halt_with(warp, &finding, cudaErrorLaunchTimeout);
}

// A loop that rereads a flag may still be counting its way to an end.
static bool is_in_same_state(Warp *warp) {
    const Context *context = warp->context;
    const unsigned lane = first_lane(warp->active);
    uint64_t state = 0;
    for (uint32_t r = 0; r < context->function->frame_rows; r++)
        state = state * 31 + warp->banks[0][r].lane[lane];
    for (uint32_t word = context->local_start / 4; word < context->local_end / 4; word++)
        state = state * 31 + warp->locals.rows[word].lane[lane];
    const bool is_same = state == warp->idle_state;
    warp->idle_state = state;
    return is_same;
}

void watch_loop(Warp *warp, const Instruction *branch) {
    Block *block = warp->block;
    Launch *launch = block->launch;
    if (warp->is_idle) {
        warp->is_idle = false;
        block->is_waiting = block->watch_to > 0;
        block->worker->idle_polls += is_in_same_state(warp) ? SAME_STATE_POLLS : 1;
        if (block->worker->idle_polls > PATIENCE && !abandon(block->worker))
            report_deadlock(warp, branch);
        if (warp->loops > 0) warp->loops--;
        if (block->steps <= launch->step_limit) return;
    }
    if (warp->loops <= launch->loop_limit && block->steps <= launch->step_limit) return;
    if (abandon(block->worker)) return;
    note_running_loop(launch, warp->context, branch);
    if (warp->loops > launch->loop_limit + LAST_LOOPS ||
        block->steps > launch->step_limit + LAST_STEPS)
        report_timeout(warp);
}
