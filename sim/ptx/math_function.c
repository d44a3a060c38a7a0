// powf and its like branch on their arguments, but to their caller they are arithmetic: an
// unwritten argument is no fault until the result is used. So such a function works on arguments
// that count as written, and its result is unwritten where any of them was.
#include "ptx/lower.h"

#include <stdlib.h>
#include <string.h>

// With -G, the math library alone has plain names and no lines.
static bool is_math_function(const Lowering *l) {
    return l->module->is_debug && !l->has_locations && l->function->results.count == 1 &&
           strncmp(l->function->symbol->name->text, "_Z", 2) != 0;
}

static bool has_branch(const Function *function) {
    for (size_t i = 0; i < function->code.count; i++)
        if (is_branch(function->code.items[i].op) && function->code.items[i].op != OP_JUMP)
            return true;
    return false;
}

void hide_math_branches(Lowering *l) {
    if (!is_math_function(l) || !has_branch(l->function)) return;
    const Operand zero = new_register(l);  // unwritten where an argument is
    Instruction *body = l->function->code.items;
    const size_t length = l->function->code.count;
    memset(&l->function->code, 0, sizeof l->function->code);
    l->current = (Instruction){0};

    const uint32_t first_result = l->pinned_count - rows_of(l->function->results.items[0]);
    EMIT(l, OP_MOV, zero, constant(l, 0));
    for (uint32_t row = 0; row < first_result; row++) {
        const Operand argument = register_operand(row);
        EMIT(l, OP_XOR, zero, zero, argument);
        EMIT(l, OP_XOR, zero, zero, argument);
        EMIT(l, OP_INSERT, argument, argument, constant(l, 0), constant(l, 0));
    }
    for (const Instruction *in = body; in < body + length; in++) {
        for (uint32_t row = first_result; in->op == OP_RETURN && row < l->pinned_count; row++)
            EMIT(l, OP_XOR, register_operand(row), register_operand(row), zero);
        PUSH(l->function->code, *in);
    }
    free(body);
}
