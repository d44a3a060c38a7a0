// The interpreter's loop: runs one path's lanes through the instructions, a row at a time.
#include "check/check.h"
#include "exec/exec.h"
#include "exec/row_arithmetic.h"

#include <string.h>

// How many instructions a path may run before, at its next loop, it lets the others have a turn.
enum { TURN_STEPS = 1 << 14 };

#define BITS_FROM(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
const Row lane_bits = {{BITS_FROM(0), BITS_FROM(4), BITS_FROM(8), BITS_FROM(12), BITS_FROM(16),
                        BITS_FROM(20), BITS_FROM(24), BITS_FROM(28)}};

static void halt_at(Warp *warp, const Instruction *in) {
    if (abandon(warp->block->worker)) return;
    const SourceLine where = place_of(warp->block->launch, line_in(warp->context, in));
    Finding finding;
    if (in->op == OP_TRAP) {
        finding = finding_new(KIND_ASSERTION, &where, "%s stops the kernel with a trap",
                              thread_name(warp, first_lane(warp->active)).text);
        note_block(&finding, warp->block);
    } else {
        finding = finding_new(KIND_NOT_SIMULATED, &where, "%s is not simulated",
                              warp->context->function->excuses.items[in->immediate].text);
        finding_help(&finding, "docs/simulator.md lists what is; check this program on a GPU");
    }
    halt_with(warp, &finding, cudaErrorLaunchFailure);
}

// Instructions after which the path simply goes on.
INLINE void run_straight(Warp *warp, const Instruction *in) {
    const Lanes active = warp->active;
    switch (in->op) {
    case OP_SCALAR: run_scalar(warp, in); break;
    case OP_SPECIAL: run_special(warp, in); break;
    case OP_PARAMETER: {
        uint32_t word;
        memcpy(&word, warp->block->launch->parameters + in->immediate, sizeof word);
        fill_lanes(row(warp, in->dst[0]), word, active);
        break;
    }
    case OP_LOCAL_ADDRESS: {
        const uint64_t address = local_address(warp->context->local_start + (uint32_t)in->immediate,
                                               row(warp, in->src[0])->lane[0]);
        fill_lanes(row(warp, in->dst[0]), (uint32_t)address, active);
        fill_lanes(row(warp, in->dst[1]), (uint32_t)(address >> 32), active);
        break;
    }
    case OP_UNDEFINE:
        fill_lanes(row(warp, in->dst[0]), 0, active);
        FOR_LANES(lane, active)
        mark_unwritten(warp, in->dst[0], lane, (Origin){.kind = FROM_REGISTER});
        break;
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC: run_access(warp, in); break;
    case OP_FENCE: order_fence(warp, in); break;
    case OP_BUILTIN: run_builtin(warp, in); break;
    default: run_async_copy(warp, in); break;
    }
}

INLINE Lanes lanes_that_branch(Warp *warp, const Instruction *in) {
    if (in->op == OP_JUMP) return warp->active;
    if (warp->has_unwritten) check_written(warp, in, in->src[0], USED_TO_BRANCH);
    const Row *condition = row(warp, in->src[0]);
    const Lanes holds = LANES_WHERE(i, condition->lane[i] != 0);
    return warp->active & (in->op == OP_BRANCH_IF ? holds : ~holds);
}

// Instructions that end the path's run, or move it to another function. True if it may go on.
static bool run_control(Warp *warp, Path *path, const Instruction *in) {
    path->next = in;
    switch (in->op) {
    case OP_CALL: call_function(warp, path, in); return !is_halted(warp->block->launch);
    case OP_RETURN:
        path->next = path->context->call + 1;
        path->context = path->context->caller;
        return warp->path_count == 1;
    case OP_EXIT:
        warp->live &= ~path->lanes;
        warp->block->live_threads -= lane_count(path->lanes);
        warp->block->worker->idle_polls = 0;
        path->lanes = 0;
        return false;
    case OP_BARRIER: arrive_at_barrier(warp, path, in); return false;
    case OP_TRAP:
    case OP_UNSUPPORTED: halt_at(warp, in); return false;
    default:
        path->state = AT_COLLECTIVE;
        complete_collectives(warp);
        return false;
    }
}

VECTORIZED void run_path(Warp *warp, Path *path, const Instruction *meet) {
    Block *block = warp->block;
    const Instruction *in = path->next;
    uint32_t steps = 0;
    Row mask;
    focus(warp, path);
    EVERY_LANE(i) mask.lane[i] = lane_mask(warp->active, i);

    for (; in != meet; steps++) {
        if (warp->has_unwritten && in->op <= OP_LAST_PURE) track_unwritten(warp, in);
        if (compute_rows(warp, in, &mask)) {
            in++;
        } else if (in->op <= OP_BUILTIN) {
            run_straight(warp, in++);
            if (block->gives_turn || is_halted(block->launch)) break;
        } else if (is_branch(in->op)) {
            const Instruction *branch = in++;
            const Instruction *target = &warp->context->function->code.items[branch->immediate];
            const Lanes taken = lanes_that_branch(warp, branch);
            if (!taken) continue;
            const bool all = taken == warp->active;
            Path *moved = all ? path : split_path(warp, path, taken);
            if (all) in = target;
            moved->next = target;
            if (target <= branch) {
                const bool yields = steps > TURN_STEPS || warp->is_idle;
                if (yields) moved->state = YIELDED;
                if (++warp->loops > block->launch->loop_limit || yields ||
                    block->steps > block->launch->step_limit) {
                    watch_loop(warp, branch);
                    break;
                }
            }
            if (!all || (meet && target > meet)) break;
        } else {
            const Lanes lanes = path->lanes;
            if (!run_control(warp, path, in) || path->lanes != lanes) {
                block->steps += steps + 1;
                return;
            }
            in = path->next;
            meet = NULL;
            focus(warp, path);
        }
    }
    path->next = in;
    block->steps += steps;
}
