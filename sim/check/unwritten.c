// Follows unwritten values through registers. Reading one is harmless: right code loads padding and
// throws it away. It is an error once it reaches global memory, an address or a branch.
#include "check/check.h"
#include "exec/scalar.h"

void mark_unwritten(Warp *warp, Operand operand, unsigned lane, Origin origin) {
    const uint32_t index = register_index(warp, operand);
    warp->registers.unwritten[index] |= lane_bit(lane);
    warp->registers.origins[index][lane] = origin;
    warp->has_unwritten = true;
}

// The lanes in which a written source equals `value`, and so fixes the result alone.
static Lanes decided_by(const Warp *warp, const Instruction *in, uint32_t value) {
    Lanes decided = 0;
    for (int s = 0; s < 2; s++) {
        const Row *source = row(warp, in->src[s]);
        decided |= LANES_WHERE(i, source->lane[i] == value) & ~unwritten_in(warp, in->src[s]);
    }
    return decided;
}

// A funnel shift or a byte permutation picks its bits from two words. Run on a mark for each, it
// shows the lanes in which it picks any written bit.
static Lanes picks_written_bits(const Warp *warp, const Instruction *in, const Lanes *from) {
    Lanes lanes = 0;
    FOR_LANES(lane, from[0] ^ from[2]) {
        const uint64_t first = from[0] & lane_bit(lane) ? 0 : UINT32_MAX;
        const uint64_t marks[4] = {first, first ^ UINT32_MAX, row(warp, in->src[4])->lane[lane]};
        if ((uint32_t)evaluate_bits(in, TYPE_B32, marks)) lanes |= lane_bit(lane);
    }
    return lanes;
}

// Narrows each source's unwritten lanes to those that reach the result.
static void drop_unused(const Warp *warp, const Instruction *in, Lanes *from) {
    Lanes harmless = 0;
    if (in->op == OP_SELECT) {
        const Row *condition = row(warp, in->src[2]);
        const Lanes first = LANES_WHERE(i, condition->lane[i] != 0);
        from[0] &= first;
        from[1] &= ~first;
    } else if (in->op == OP_INSERT) {
        harmless = from[0] ^ from[1];  // a word counts as written once any part is
    } else if (in->op == OP_AND || in->op == OP_MUL || in->op == OP_MAD) {
        harmless = decided_by(warp, in, 0);
    } else if (in->op == OP_OR) {
        harmless = decided_by(warp, in, UINT32_MAX);
    } else if (in->op == OP_SCALAR && (in->arithmetic == DO_shf || in->arithmetic == DO_prmt)) {
        harmless = picks_written_bits(warp, in, from);
        from[2] &= ~harmless;
    }
    from[0] &= ~harmless;
    from[1] &= ~harmless;
}

void track_unwritten(Warp *warp, const Instruction *in) {
    Lanes from[MOST_SOURCES] = {0}, any = 0;
    for (unsigned s = 0; s < in->src_count; s++)
        any |= from[s] = unwritten_in(warp, in->src[s]) & warp->active;
    if (any) drop_unused(warp, in, from);
    Origin origins[WARP_SIZE];
    Lanes unwritten = 0;
    for (unsigned s = 0; any && s < in->src_count; s++) {
        FOR_LANES(lane, from[s] & ~unwritten) origins[lane] = origin_in(warp, in->src[s], lane);
        unwritten |= from[s];
    }
    for (unsigned d = 0; d < in->dst_count; d++) {
        mark_written(warp, in->dst[d], warp->active);
        FOR_LANES(lane, unwritten) mark_unwritten(warp, in->dst[d], lane, origins[lane]);
    }
}

void track_zero_divisors(Warp *warp, const Instruction *in, Lanes lanes) {
    if (in->arithmetic != DO_div && in->arithmetic != DO_rem) return;  // one of lowering's own
    const Origin origin = {.kind = FROM_ZERO_DIVISOR, .line = line_in(warp->context, in)};
    for (unsigned d = 0; d < in->dst_count; d++)
        FOR_LANES(lane, lanes & warp->active & ~unwritten_in(warp, in->dst[d])) {
            mark_unwritten(warp, in->dst[d], lane, origin);
        }
}

void track_store(Warp *warp, const Instruction *in) {
    if (in->role == REST_OF_RUN) return;
    Lanes written = in->role == COPY_LOOP ? ALL_LANES : 0;
    for (const Instruction *next = in; next == in || in->role == FIRST_OF_RUN; next++) {
        if (next->op <= OP_LAST_PURE) continue;
        if (next != in && next->role != REST_OF_RUN) break;
        for (unsigned data = 2; data < next->src_count; data++)
            written |= ~unwritten_in(warp, next->src[data]);
    }
    warp->stores_written = (warp->stores_written & ~warp->active) | (written & warp->active);
}

Origin origin_at(const Access *access, unsigned lane) {
    const Region *region = access->region;
    return (Origin){.kind = region->allocation ? FROM_GLOBAL : FROM_SHARED,
                    .line = access->line,
                    .region = region->number,
                    .width_log = (unsigned)__builtin_ctz(access->bytes),
                    .index = MIN(access->offset.lane[lane] / access->bytes, ORIGIN_UNKNOWN_INDEX)};
}

Lanes check_written(Warp *warp, const Instruction *in, Operand operand, Use use) {
    const Lanes lanes = unwritten_in(warp, operand) & warp->active;
    if (lanes) {
        const unsigned lane = first_lane(lanes);
        report_unwritten(warp, line_in(warp->context, in), lane, origin_in(warp, operand, lane),
                         use);
    }
    return lanes;
}

static Finding unwritten_item(const Warp *warp, Origin origin, const SourceLine *where) {
    const bool is_shared = origin.kind == FROM_SHARED;
    const Region *region =
        is_shared ? &warp->block->arrays[origin.region] : &heap_numbered(origin.region)->region;
    const Text array = array_name(warp->block->launch, region);
    const Text item = origin.index == ORIGIN_UNKNOWN_INDEX ? text_of("an item of %s", array.text)
                                                           : item_name(array, origin.index, 1);
    Finding finding = finding_new(is_shared ? KIND_SHARED_UNINITIALIZED : KIND_GLOBAL_UNINITIALIZED,
                                  where, "%s is read, but nothing has written it", item.text);
    if (is_shared && warp->block->short_barrier != NO_LINE) {
        const SourceLine barrier = line_source(warp->block->short_barrier);
        finding_note(&finding, &barrier, "some threads had returned before this barrier");
        finding_help(&finding, "a thread with no item still has a slot to fill: let it store a "
                               "neutral value, such as 0, in place of the early `return`");
    } else if (is_shared) {
        finding_help(&finding, "shared memory starts with garbage: write every item that is used, "
                               "those past the input's end too, before the barrier");
    } else {
        note_allocation(&finding, region->allocation);
        finding_help(&finding, "cudaMalloc does not clear memory: fill the item first, with "
                               "cudaMemset, cudaMemcpy or a kernel");
    }
    return finding;
}

void report_unwritten(Warp *warp, LineId line, unsigned lane, Origin origin, Use use) {
    static const FindingKind kinds[] = {
        [FROM_REGISTER] = KIND_LOCAL_UNINITIALIZED, [FROM_LOCAL] = KIND_LOCAL_UNINITIALIZED,
        [FROM_SHARED] = KIND_SHARED_UNINITIALIZED,  [FROM_GLOBAL] = KIND_GLOBAL_UNINITIALIZED,
        [FROM_ABSENT_LANE] = KIND_WARP_MASK,        [FROM_ZERO_DIVISOR] = KIND_DIVISION_BY_ZERO,
    };
    static const char *const uses[] = {
        [USED_AS_ADDRESS] = "uses the value in an address",
        [USED_TO_BRANCH] = "branches on the value",
        [STORED_TO_GLOBAL] = "stores the value to global memory",
    };
    const FindingKind kind = kinds[origin.kind];
    const LineId read_at = origin.line != NO_LINE ? origin.line : line;
    if (!is_new_fault(warp, kind, read_at, NO_LINE)) return;

    const Launch *launch = warp->block->launch;
    const SourceLine where = place_of(launch, read_at), used_at = place_of(launch, line);
    Finding finding;
    if (kind == KIND_WARP_MASK) {
        finding =
            finding_new(kind, &where, "a shuffle reads from lane %u, which does not take part",
                        (unsigned)origin.index);
        finding_help(&finding,
                     "let every lane of the warp call the shuffle, and guard only the use "
                     "of its result");
    } else if (kind == KIND_DIVISION_BY_ZERO) {
        finding = finding_new(kind, &where, "an integer is divided by zero, with / or %%");
        finding_help(&finding, "a GPU does not stop here, but goes on with a meaningless number: "
                               "test the divisor first, or see why it is 0");
    } else if (kind == KIND_LOCAL_UNINITIALIZED) {
        finding = finding_new(kind, &where, "a local variable is used before it is given a value");
        finding_help(&finding, "give the variable a value on every path, as in `int sum = 0;`%s",
                     warp->block->barriers_passed
                         ? ". But if another thread is to set it, declare it __shared__: each "
                           "thread has its own local variables and arrays"
                         : "");
    } else {
        finding = unwritten_item(warp, origin, &where);
    }
    finding_note(&finding, &used_at, "%s %s", thread_name(warp, lane).text, uses[use]);
    note_block(&finding, warp->block);
    add_fault(warp, &finding, read_at, NO_LINE);
}
