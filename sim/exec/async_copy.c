// cp.async. A copy happens when its thread waits for it, the latest moment that the hardware could
// choose, so code that forgets to wait reads what was there before.
#include "check/check.h"
#include "exec/exec.h"
#include "ptx/address.h"

static void issue(Warp *warp, const Instruction *in) {
    const Lanes wild = check_written(warp, in, in->src[0], USED_AS_ADDRESS) |
                       check_written(warp, in, in->src[2], USED_AS_ADDRESS);
    FOR_LANES(lane, warp->active & ~wild) {
        const uint64_t from =
            join_halves(row(warp, in->src[0])->lane[lane], row(warp, in->src[1])->lane[lane]);
        PUSH(warp->copies, (PendingCopy){.in = in,
                                         .line = line_in(warp->context, in),
                                         .lane = lane,
                                         .group = warp->copy_group[lane],
                                         .to = row(warp, in->src[2])->lane[lane],
                                         .bytes_to_read = row(warp, in->src[3])->lane[lane],
                                         .from = from + (uint64_t)(int64_t)in->immediate});
    }
}

static void set_address(Access *access, unsigned lane, uint64_t address) {
    access->low.lane[lane] = (uint32_t)address;
    access->high.lane[lane] = (uint32_t)(address >> 32);
}

// A copy that reads only its first few bytes fills the rest with zeros.
static void read_part(Access *access, const PendingCopy *copy, const Operand *rows) {
    Warp *warp = access->warp;
    const Operand byte = rows[MOST_RESULTS];
    Access one = *access;
    one.bytes = 1;
    one.results = &byte;
    for (uint32_t at = 0; at < copy->bytes_to_read; at++) {
        set_address(&one, copy->lane, copy->from + at);
        perform_access(&one, lane_bit(copy->lane));
        row(warp, rows[at / 4])->lane[copy->lane] |= row(warp, byte)->lane[copy->lane]
                                                     << at % 4 * 8;
    }
}

// The copies that one instruction issued pass through the spare rows after the frame.
static void perform(Warp *warp, const PendingCopy *copies, size_t count) {
    const Function *function = warp->context->function;
    Operand rows[SPARE_ROWS];
    for (uint32_t r = 0; r < SPARE_ROWS; r++)
        rows[r] = register_operand(function->frame_rows + function->outgoing_rows + r);
    Access access = {.warp = warp,
                     .in = copies->in,
                     .line = copies->line,
                     .action = SIM_READ,
                     .bytes = copies->in->bytes,
                     .data = rows,
                     .results = rows};
    Lanes lanes = 0, whole = 0;
    for (const PendingCopy *copy = copies; copy < copies + count; copy++) {
        lanes |= lane_bit(copy->lane);
        set_address(&access, copy->lane, copy->from);
        if (copy->bytes_to_read >= access.bytes) {
            whole |= lane_bit(copy->lane);
        } else {
            give_zeros(&access, lane_bit(copy->lane));
            read_part(&access, copy, rows);
        }
    }
    perform_access(&access, whole);
    for (const PendingCopy *copy = copies; copy < copies + count; copy++)
        set_address(&access, copy->lane, join_halves(copy->to, shared_high(copy->to)));
    access.action = SIM_WRITE;
    perform_access(&access, lanes);
}

static bool is_due(const Warp *warp, const PendingCopy *copy, uint32_t may_remain) {
    return warp->active & lane_bit(copy->lane) &&
           warp->copy_group[copy->lane] - copy->group > may_remain;
}

static void wait_for(Warp *warp, uint32_t may_remain) {
    PendingCopy *copies = warp->copies.items;
    size_t kept = 0;
    for (size_t at = 0, end; at < warp->copies.count; at = end) {
        end = at + 1;
        if (!is_due(warp, &copies[at], may_remain)) {
            copies[kept++] = copies[at];
            continue;
        }
        while (end < warp->copies.count && copies[end].in == copies[at].in &&
               copies[end].lane > copies[end - 1].lane && is_due(warp, &copies[end], may_remain))
            end++;
        perform(warp, &copies[at], end - at);
    }
    warp->copies.count = kept;
}

void run_async_copy(Warp *warp, const Instruction *in) {
    enum { MOST_PENDING = 1 << 20 };
    if (warp->copies.count > MOST_PENDING)
        halt_too_large(warp, line_in(warp->context, in), "has more copies in flight");
    else if (in->op == OP_COPY_ASYNC)
        issue(warp, in);
    else if (in->op == OP_COPY_COMMIT)
        FOR_LANES(lane, warp->active) warp->copy_group[lane]++;
    else
        wait_for(warp, (uint32_t)in->immediate);
}
