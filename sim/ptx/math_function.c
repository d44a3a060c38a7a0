// powf and its like branch on their arguments, but to their caller they are arithmetic: an
// unwritten argument is no fault until the result is used. So such a function works on arguments
// that count as written, and its results are unwritten where any of them was.
#include "ptx/lower.h"

#include <stdlib.h>
#include <string.h>

// With -G, only NVIDIA's built-in functions have plain names and no lines.
static bool is_branching_math(const Lowering *l) {
    const Function *function = l->function;
    if (!l->module->is_debug || l->has_locations || function->is_kernel ||
        strncmp(function->symbol->name->text, "_Z", 2) == 0)
        return false;
    bool branches = false;
    FOR_EACH(in, function->code) {
        if (in->op >= OP_ATOMIC && in->op <= OP_BARRIER) return false;
        branches |= in->op == OP_BRANCH_UNLESS;
    }
    return branches;
}

// Makes `zero` unwritten where an argument is, and the arguments written. No value changes.
static void absorb_arguments(Lowering *l, Operand zero, uint32_t rows) {
    EMIT(l, OP_MOV, zero, constant(l, 0));
    for (uint32_t row = 0; row < rows; row++) {
        const Operand argument = register_operand(row);
        EMIT(l, OP_XOR, zero, zero, argument);
        EMIT(l, OP_XOR, zero, zero, argument);
        EMIT(l, OP_INSERT, argument, argument, constant(l, 0), constant(l, 0));
    }
}

// The flag of a register that holds a copy of an argument; NULL for other operands.
static bool *flag_of(const Lowering *l, bool *flags, Operand operand) {
    const uint32_t index = operand_index(operand);
    return is_constant(operand) || index >= l->register_count ? NULL : &flags[index];
}

void hide_math_branches(Lowering *l) {
    if (!is_branching_math(l)) return;
    const Operand zero = new_register(l);
    const uint32_t scratch = new_registers(l, MOST_RESULTS);
    uint32_t first_result = l->pinned_count;
    FOR_EACH(result, l->function->results) first_result -= rows_of(*result);
    bool *is_argument = memset(NEW(bool, l->register_count), true, first_result);

    Instruction *body = l->function->code.items;
    const size_t length = l->function->code.count;
    memset(&l->function->code, 0, sizeof l->function->code);
    l->current = (Instruction){0};
    absorb_arguments(l, zero, first_result);

    // Results leave by `ret` or, as sincosf's do, through a pointer that was an argument.
    for (Instruction *in = body; in < body + length; in++) {
        const bool *source = in->src_count ? flag_of(l, is_argument, in->src[0]) : NULL;
        const bool uses_argument = source && *source;
        bool *copy = in->op == OP_MOV ? flag_of(l, is_argument, in->dst[0]) : NULL;
        if (copy) *copy = uses_argument;
        for (unsigned s = 2; in->op == OP_STORE && uses_argument && s < in->src_count; s++) {
            EMIT(l, OP_XOR, register_operand(scratch + s - 2), in->src[s], zero);
            in->src[s] = register_operand(scratch + s - 2);
        }
        for (uint32_t row = first_result; in->op == OP_RETURN && row < l->pinned_count; row++)
            EMIT(l, OP_XOR, register_operand(row), register_operand(row), zero);
        PUSH(l->function->code, *in);
    }
    free(is_argument);
    free(body);
}
