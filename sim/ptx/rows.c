// The last pass: gives each register a row of the frame, and each label an instruction.
//
// PTX has thousands of registers where a few dozen are live. Those that live within one basic block
// share rows, which keeps a warp's frame in the CPU's first cache.
#include "ptx/lower.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t home;  // 1 + the block in which it first appears
    size_t last;    // the last instruction that names it
    bool lasting;   // it carries a value from one block to another
    bool has_row;
    uint32_t row;
} Register;

static Register *register_of(const Lowering *l, Register *registers, Operand operand) {
    const uint32_t index = operand_index(operand);
    return is_constant(operand) || index < l->pinned_count || index >= FIRST_OUTGOING
               ? NULL
               : &registers[index];
}

// Lasting registers get the rows after the pinned ones. Returns the next free row.
static uint32_t find_lasting(const Lowering *l, const FlowGraph *graph, Register *registers) {
    uint32_t rows = l->pinned_count;
    for (uint32_t b = 0; b < graph->count; b++) {
        for (size_t at = graph->items[b].start; at < graph->items[b].end; at++) {
            const Instruction *in = &l->function->code.items[at];
            for (unsigned i = 0; i < in->src_count + in->dst_count; i++) {
                const bool reads = i < in->src_count;
                Register *r =
                    register_of(l, registers, reads ? in->src[i] : in->dst[i - in->src_count]);
                if (!r) continue;
                if (!r->lasting && (r->home ? r->home != b + 1 : reads))
                    *r = (Register){.lasting = true, .has_row = true, .row = rows++};
                r->home = b + 1;
                r->last = at;
            }
        }
    }
    return rows;
}

static void share_rows(Lowering *l, Register *registers, uint32_t rows) {
    LIST(uint32_t) spare = {0};
    for (size_t at = 0; at < l->function->code.count; at++) {
        Instruction *in = &l->function->code.items[at];
        Register *named[MOST_SOURCES + MOST_RESULTS];
        const unsigned count = in->src_count + in->dst_count;
        for (unsigned i = 0; i < count; i++) {
            Operand *operand = i < in->src_count ? &in->src[i] : &in->dst[i - in->src_count];
            Register *r = named[i] = register_of(l, registers, *operand);
            if (!r) continue;
            if (!r->has_row) r->row = spare.count ? spare.items[--spare.count] : rows++;
            r->has_row = true;
            *operand = register_operand(r->row);
        }
        for (unsigned i = 0; i < count; i++) {
            if (!named[i] || named[i]->lasting || named[i]->last != at || !named[i]->has_row)
                continue;
            named[i]->has_row = false;
            PUSH(spare, named[i]->row);
        }
    }
    l->function->frame_rows = rows;
    free(spare.items);
}

// The set of the first `rows` rows that may be read before they are written.
static uint64_t *live_at_entry(const Lowering *l, const FlowGraph *graph, uint32_t rows) {
    const size_t words = rows / 64 + 1;
    uint64_t *live_in = NEW(uint64_t, words * (graph->count + 1));
    uint64_t *live = &live_in[words * graph->count];
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t b = graph->count; b-- > 0;) {
            const BasicBlock *block = &graph->items[b];
            memset(live, 0, words * sizeof *live);
            for (uint32_t e = 0; e < block->successor_count; e++)
                for (size_t w = 0; w < words; w++)
                    live[w] |= live_in[words * block->successors[e] + w];
            for (size_t at = block->end; at-- > block->start;) {
                const Instruction *in = &l->function->code.items[at];
                for (unsigned i = 0; i < in->dst_count; i++) {
                    const uint32_t row = operand_index(in->dst[i]);
                    if (row < rows) live[row / 64] &= ~(1ull << row % 64);
                }
                for (unsigned i = 0; i < in->src_count; i++) {
                    const uint32_t row = operand_index(in->src[i]);
                    if (!is_constant(in->src[i]) && row < rows) live[row / 64] |= 1ull << row % 64;
                }
            }
            changed |= memcmp(&live_in[words * b], live, words * sizeof *live) != 0;
            memcpy(&live_in[words * b], live, words * sizeof *live);
        }
    }
    return live_in;
}

static void place_outgoing(const Function *function, Operand *operand) {
    if (!is_constant(*operand) && operand_index(*operand) >= FIRST_OUTGOING)
        *operand =
            register_operand(operand_index(*operand) - FIRST_OUTGOING + function->frame_rows);
}

static void mark_polling_loads(Instruction *first, Instruction *last) {
    for (const Instruction *in = first; in < last; in++)
        if (in->op == OP_STORE || in->op == OP_BARRIER) return;
    for (Instruction *in = first; in < last; in++)
        in->polls |= in->op == OP_LOAD && in->strength == VOLATILE;
}

static void finish_code(Lowering *l, const uint64_t *undefined, uint32_t lasting_rows) {
    Function *function = l->function;
    __typeof__(function->code) old = function->code;
    function->code = (__typeof__(old)){0};
    l->current = (Instruction){.line = function->line};
    for (uint32_t row = l->pinned_count; row < lasting_rows; row++)
        if (undefined[row / 64] >> row % 64 & 1)
            emit_rows(l, OP_UNDEFINE, ROWS(register_operand(row)), NO_ROWS);

    int32_t *targets = NEW(int32_t, l->label_count);
    FOR_EACH(in, old) {
        for (unsigned i = 0; i < in->src_count; i++) place_outgoing(function, &in->src[i]);
        for (unsigned i = 0; i < in->dst_count; i++) place_outgoing(function, &in->dst[i]);
        if (in->op == OP_LABEL)
            targets[in->immediate] = (int32_t)function->code.count;
        else
            PUSH(function->code, *in);
    }
    FOR_EACH(in, function->code) {
        if (!is_branch(in->op)) continue;
        in->immediate = targets[in->immediate];
        mark_polling_loads(&function->code.items[in->immediate], in);
    }
    free(targets);
    free(old.items);
}

void assign_rows(Lowering *l) {
    FlowGraph graph = flow_graph(l);
    Register *registers = NEW(Register, l->register_count);
    const uint32_t lasting_rows = find_lasting(l, &graph, registers);
    share_rows(l, registers, lasting_rows);
    uint64_t *undefined = live_at_entry(l, &graph, lasting_rows);
    finish_code(l, undefined, lasting_rows);
    free(undefined);
    free(registers);
    free(graph.items);

    Function *function = l->function;
    function->constant_count = (uint32_t)l->constants.count;
    function->constants = allocate_plane(function->constant_count * sizeof(Row));
    for (size_t i = 0; i < l->constants.count; i++)
        for (int lane = 0; lane < WARP_SIZE; lane++)
            function->constants[i].lane[lane] = l->constants.items[i];
}
