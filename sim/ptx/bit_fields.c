// Assigning to a bit-field loads its word, clears the field, adds the value and stores the word.
// That is no use of an unwritten value, so the clearing becomes an OP_INSERT of zeros: it computes
// the same, and leaves a word that counts as written.
#include "ptx/lower.h"

#include <stdlib.h>

// The instruction that wrote a source of `user`, if it is still known.
static Instruction *maker(Instruction *const *writers, const Instruction *user, unsigned source) {
    const Operand operand = user->src[source];
    if (is_constant(operand) || operand_index(operand) >= FIRST_OUTGOING) return NULL;
    Instruction *writer = writers[operand_index(operand)];
    return writer && writer < user ? writer : NULL;
}

// The same, looking through moves and extensions.
static Instruction *origin(Instruction *const *writers, const Instruction *user, unsigned source) {
    Instruction *in = maker(writers, user, source);
    while (in && (in->op == OP_MOV || in->op == OP_SIGN_EXTEND ||
                  (in->op == OP_AND && in->arithmetic != DO_and)))
        in = maker(writers, in, 0);
    return in;
}

static void mark_clearing(Lowering *l, Instruction *const *writers, Instruction *in,
                          const Instruction *store) {
    if (!in || in->op != OP_AND || !is_constant(in->src[1])) return;
    const Instruction *load = origin(writers, in, 0);
    if (!load || load->op != OP_LOAD || load->src[0] != store->src[0] ||
        load->immediate != store->immediate)
        return;
    const uint32_t kept = l->constants.items[operand_index(in->src[1])];
    in->op = OP_INSERT;
    in->src[1] = constant(l, 0);
    in->src[2] = constant(l, ~kept);
    in->src_count = 3;
}

void find_bit_fields(Lowering *l) {
    Instruction **writers = NEW(Instruction *, l->register_count);
    FOR_EACH(in, l->function->code) {
        for (unsigned data = 2; in->op == OP_STORE && data < in->src_count; data++) {
            Instruction *value = origin(writers, in, data);
            const bool adds_value = value && value->op == OP_OR;
            mark_clearing(l, writers, adds_value ? origin(writers, value, 0) : value, in);
            if (adds_value) mark_clearing(l, writers, origin(writers, value, 1), in);
        }
        for (unsigned i = 0; i < in->dst_count; i++)
            if (operand_index(in->dst[i]) < FIRST_OUTGOING) writers[operand_index(in->dst[i])] = in;
    }
    free(writers);
}
