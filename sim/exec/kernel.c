#include "exec/kernel.h"

#include "ptx/address.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    LIST(Function *) functions;
    bool *seen;
} Reach;

static void reach(Reach *reached, const Symbol *symbol) {
    if (reached->seen[symbol->function->number]) return;
    reached->seen[symbol->function->number] = true;
    PUSH(reached->functions, symbol->function);
}

static void add_shared_array(Kernel *kernel, const Symbol *symbol) {
    if (symbol->index == DYNAMIC_SHARED) {
        if (!kernel->arrays.items[0].symbol) kernel->arrays.items[0].symbol = symbol;
        return;
    }
    FOR_EACH(array, kernel->arrays) {
        if (array->symbol == symbol) return;
    }
    const uint32_t offset = ROUND_UP(kernel->static_shared_bytes, symbol->alignment);
    PUSH(kernel->arrays, (SharedArray){symbol, offset});
    if (symbol == kernel->module->reserved_shared) return;
    kernel->static_shared_bytes = (uint32_t)MIN((uint64_t)offset + symbol->bytes, INT32_MAX);
}

static void note_instructions(Kernel *kernel, const Function *function) {
    FOR_EACH(in, function->code) {
        kernel->has_strong_accesses |= in->strength != PLAIN && in->op != OP_FENCE;
        kernel->passes_flags |= in->op == OP_FENCE || in->polls;
    }
}

void kernel_prepare(Kernel *kernel) {
    if (kernel->is_prepared) return;
    Module *module = kernel->module;
    const char *mangled = kernel->entry->symbol->name->text;
    kernel->name = source_name(mangled);
    kernel->is_library = strncmp(mangled, "_ZN3cub", strlen("_ZN3cub")) == 0 ||
                         strncmp(mangled, "_ZN6thrust", strlen("_ZN6thrust")) == 0;
    kernel->static_shared_bytes = 0;
    kernel->arrays.count = 0;
    PUSH(kernel->arrays, (SharedArray){0});

    Reach reached = {.seen = NEW(bool, module->functions.count)};
    bool calls_indirectly = false;
    reach(&reached, kernel->entry->symbol);
    for (size_t i = 0; i < reached.functions.count; i++) {
        Function *function = reached.functions.items[i];
        lower_function(module, function);
        note_instructions(kernel, function);
        FOR_EACH(used, function->uses) {
            if ((*used)->function)
                reach(&reached, *used);
            else
                add_shared_array(kernel, *used);
        }
        calls_indirectly |= function->calls_indirectly;
        if (!calls_indirectly || i + 1 < reached.functions.count) continue;
        FOR_EACH(each, module->functions) {
            if ((*each)->address_taken) reach(&reached, (*each)->symbol);
        }
    }
    free(reached.functions.items);
    free(reached.seen);

    free(kernel->array_slots);
    kernel->array_numbers = module->shared_array_count + 1;
    kernel->array_slots = NEW(uint16_t, kernel->array_numbers);
    kernel->array_slots[DYNAMIC_SHARED] = 1;
    for (size_t i = 1; i < kernel->arrays.count; i++)
        kernel->array_slots[kernel->arrays.items[i].symbol->index] = (uint16_t)(i + 1);
    kernel->arrays.items[0].offset = ROUND_UP(kernel->static_shared_bytes, 16);

    // A later kernel may take another function's address and hand it to this one.
    kernel->is_prepared = !calls_indirectly;
}
