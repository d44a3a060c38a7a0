// Reads any bytes as PTX and lowers every function. Nothing may crash, and the code that comes out
// must keep the promises on which the executor relies.
#include "ptx_reader.h"

#include "ptx/module.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_VARIABLE = 1 << 20 };

static void require(bool holds, const char *promise) {
    if (holds) return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

void out_of_memory(void) { abort(); }

static void place(Module *module, Symbol *variable) {
    variable->address = 1 << 20;
    if (variable->bytes > LARGEST_VARIABLE) return;
    uint8_t *bytes = allocate(variable->bytes);
    variable_initialize(module, variable, bytes);
    free(bytes);
}

static bool exists(const Function *function, Operand operand) {
    const uint32_t registers = function->frame_rows + function->outgoing_rows;
    return operand_index(operand) < (is_constant(operand) ? function->constant_count : registers);
}

static void check_code(const Function *function) {
    const size_t count = function->code.count;
    require(count > 0 && !falls_through(function->code.items[count - 1].op), "code ends");
    FOR_EACH(in, function->code) {
        require(in->dst_count <= MOST_RESULTS && in->src_count <= MOST_SOURCES, "operands fit");
        for (unsigned i = 0; i < in->src_count; i++)
            require(exists(function, in->src[i]), "a source exists");
        for (unsigned i = 0; i < in->dst_count; i++)
            require(!is_constant(in->dst[i]) && exists(function, in->dst[i]),
                    "a result is a register");
        if (is_branch(in->op)) require((size_t)in->immediate < count, "a branch stays inside");
        if (in->op == OP_UNSUPPORTED)
            require((size_t)in->immediate < function->excuses.count, "an excuse exists");
    }
}

bool read_ptx(const char *bytes, size_t size) {
    char *text = memcpy(allocate(size + 1), bytes, size);
    Text error;
    Module *module = module_read(text, place, &error);
    bool is_accepted = module;
    if (module) {
        FOR_EACH(variable, module->variables) symbol_address(module, *variable);
        FOR_EACH(function, module->functions) {
            if (!(*function)->body) continue;
            lower_function(module, *function);
            check_code(*function);
            is_accepted &= (*function)->excuses.count == 0;
        }
        module_free(module);
    }
    free(text);
    return is_accepted;
}
