// A kernel with everything that it can reach: its code lowered, its shared arrays laid out.
#ifndef SIM_KERNEL_H
#define SIM_KERNEL_H

#include "ptx/module.h"

typedef struct {
    const Symbol *symbol;  // NULL for dynamic shared memory that nothing names
    uint32_t offset;
} SharedArray;

typedef struct {
    Module *module;
    Function *entry;
    Text name;
    bool is_prepared;

    LIST(SharedArray) arrays;  // the first is dynamic shared memory
    uint16_t *array_slots;     // by array number: 1 + its place in `arrays`, or 0
    uint32_t array_numbers;
    uint32_t static_shared_bytes;
    uint32_t most_dynamic_bytes;  // if it was set with cudaFuncSetAttribute
    bool has_dynamic_limit;

    bool has_strong_accesses;  // atomic or volatile
    bool passes_flags;         // it has a fence or a polling loop
    bool is_library;           // CUB's or Thrust's
} Kernel;

void kernel_prepare(Kernel *kernel);

#endif
