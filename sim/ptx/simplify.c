// Removes the copies that unoptimised PTX and lowering are full of. It never removes or moves an
// access to memory, since those are what the checkers look at.
#include "ptx/lower.h"

#include <stdlib.h>

// What is known of a register within the current basic block.
typedef struct {
    uint32_t version;  // counts writes
    uint32_t block;    // the block in which `source` holds
    Operand source;    // it is a copy of this, or of its negation
    uint32_t source_version;
    bool negated;
} Copy;

static bool is_ordinary(Operand operand) {
    return !is_constant(operand) && operand_index(operand) < FIRST_OUTGOING;
}

static const Copy *copy_in(const Copy *copies, Operand operand, uint32_t block) {
    if (!is_ordinary(operand)) return NULL;
    const Copy *copy = &copies[operand_index(operand)];
    if (copy->block != block) return NULL;
    return is_constant(copy->source) ||
                   copies[operand_index(copy->source)].version == copy->source_version
               ? copy
               : NULL;
}

static bool negates_predicate(const Lowering *l, const Instruction *in) {
    return in->op == OP_XOR && in->type == TYPE_PRED && is_constant(in->src[1]) &&
           l->constants.items[operand_index(in->src[1])] == UINT32_MAX;
}

static void propagate_copies(Lowering *l) {
    Copy *copies = NEW(Copy, l->register_count);
    uint32_t block = 1;
    FOR_EACH(in, l->function->code) {
        if (in->op == OP_LABEL) block++;
        for (unsigned i = 0; i < in->src_count; i++) {
            const Copy *copy = copy_in(copies, in->src[i], block);
            if (!copy || (copy->negated && !is_branch(in->op))) continue;
            in->src[i] = copy->source;
            if (copy->negated) in->op = in->op == OP_BRANCH_IF ? OP_BRANCH_UNLESS : OP_BRANCH_IF;
        }
        const bool copies_row = (in->op == OP_MOV || negates_predicate(l, in)) &&
                                in->src[0] != in->dst[0] &&
                                (is_constant(in->src[0]) || is_ordinary(in->src[0]));
        for (unsigned i = 0; i < in->dst_count; i++) {
            if (!is_ordinary(in->dst[i])) continue;
            Copy *copy = &copies[operand_index(in->dst[i])];
            *copy = (Copy){.version = copy->version + 1};
            if (!copies_row) continue;
            copy->block = block;
            copy->source = in->src[0];
            copy->negated = in->op == OP_XOR;
            if (!is_constant(in->src[0]))
                copy->source_version = copies[operand_index(in->src[0])].version;
        }
    }
    free(copies);
}

static bool is_needed(const Lowering *l, const Instruction *in, const uint32_t *uses) {
    if (in->op > OP_LAST_PURE) return true;
    for (unsigned i = 0; i < in->dst_count; i++) {
        const uint32_t index = operand_index(in->dst[i]);
        if (index < l->pinned_count || index >= FIRST_OUTGOING || uses[index]) return true;
    }
    return false;
}

// `t = a + b; x = t`, with no other use of t, is `x = a + b`.
static bool absorbs_move(const Lowering *l, Instruction *in, const Instruction *move,
                         const uint32_t *uses) {
    if (move->op != OP_MOV || in->dst_count != 1 || in->dst[0] != move->src[0] ||
        in->op > OP_LOAD || !is_ordinary(in->dst[0]) ||
        operand_index(in->dst[0]) < l->pinned_count || uses[operand_index(in->dst[0])] != 1)
        return false;
    in->dst[0] = move->dst[0];
    return true;
}

static void remove_unused(Lowering *l) {
    Instruction *code = l->function->code.items;
    const size_t count = l->function->code.count;
    uint32_t *uses = NEW(uint32_t, l->register_count);
    FOR_EACH(in, l->function->code) {
        for (unsigned i = 0; i < in->src_count; i++)
            if (is_ordinary(in->src[i])) uses[operand_index(in->src[i])]++;
    }
    size_t first_kept = count;
    for (size_t at = count; at-- > 0;) {
        Instruction in = code[at];
        if (is_needed(l, &in, uses)) {
            if (first_kept == count || !absorbs_move(l, &in, &code[first_kept], uses)) first_kept--;
            code[first_kept] = in;
            continue;
        }
        for (unsigned i = 0; i < in.src_count; i++)
            if (is_ordinary(in.src[i])) uses[operand_index(in.src[i])]--;
    }
    for (size_t at = first_kept; at < count; at++) code[at - first_kept] = code[at];
    l->function->code.count = count - first_kept;
    free(uses);
}

// A local variable reaches up to the next one whose address is taken.
static void size_local_variables(Lowering *l) {
    const uint32_t frame = l->function->local_bytes;
    bool *starts = NEW(bool, frame + 1);
    FOR_EACH(in, l->function->code) {
        if (in->op == OP_LOCAL_ADDRESS && (uint32_t)in->immediate < frame)
            starts[in->immediate] = true;
    }
    FOR_EACH(in, l->function->code) {
        if (in->op != OP_LOCAL_ADDRESS || in->src_count) continue;
        uint32_t end = (uint32_t)in->immediate + 1;
        while (end < frame && !starts[end]) end++;
        in->src[in->src_count++] = constant(l, end - (uint32_t)in->immediate);
    }
    free(starts);
}

void simplify(Lowering *l) {
    size_local_variables(l);
    propagate_copies(l);
    find_bit_fields(l);
    remove_unused(l);
}
