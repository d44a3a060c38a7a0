// The entry points through which nvcc's generated code hands over its PTX, kernels and variables.
// A module's PTX is read when something in it is first used.
#include "runtime/runtime.h"

#include <stdlib.h>
#include <string.h>

// The parts of a fat binary's layout that lead to its PTX.
typedef struct {
    uint32_t magic, version;
    const struct FatHeader {
        uint32_t magic;
        uint16_t version, header_bytes;
        uint64_t bytes;
    } * header;
} FatWrapper;

typedef struct {
    uint16_t kind, version;
    uint32_t header_bytes;
    uint64_t bytes;
    uint32_t unused[3], architecture;
} FatEntry;

enum { FAT_PTX = 1, SIMULATED_ARCHITECTURE = 90 };

typedef struct {
    const FatWrapper *wrapper;  // NULL once it is unloaded
    char *text;
    Module *module;
    unsigned architecture;
} Binary;

typedef struct {
    const void *host;
    Binary *binary;
    const char *name;
    Kernel kernel;
} Entry;

static LIST(Entry *) entries;

static void place_variable(Module *module, Symbol *variable) {
    Allocation *allocation = heap_allocate(
        variable->is_managed ? MANAGED_VARIABLE : DEVICE_VARIABLE, variable->bytes, NULL);
    if (!allocation) out_of_memory();
    allocation->name = source_name(variable->name->text);
    variable->address = allocation->region.base;
    region_mark(&allocation->region, 0, variable->bytes, WRITTEN);
    if (!variable_initialize(module, variable, allocation->region.data))
        not_simulated(text_of("the initial value of `%s`", allocation->name.text).text);
}

static const FatEntry *find_ptx(const struct FatHeader *header) {
    const char *at = (const char *)header + header->header_bytes, *end = at + header->bytes;
    const FatEntry *best = NULL;
    while (at < end) {
        const FatEntry *entry = (const FatEntry *)at;
        if (entry->kind == FAT_PTX && (!best || (entry->architecture <= SIMULATED_ARCHITECTURE &&
                                                 entry->architecture > best->architecture)))
            best = entry;
        at += entry->header_bytes + entry->bytes;
    }
    return best;
}

static Module *module_of(Binary *binary) {
    if (binary->module) return binary->module;
    const FatEntry *entry = find_ptx(binary->wrapper->header);
    free(binary->text);
    binary->text = entry ? strndup((const char *)entry + entry->header_bytes, entry->bytes) : NULL;
    if (!binary->text || !strstr(binary->text, "\n.address_size 64")) {
        Finding finding = host_finding(KIND_BROKEN_SETUP, "the program holds no readable PTX");
        fail_with(&finding, cudaErrorNoKernelImageForDevice,
                  "compile with nvcc -G -arch=compute_90 -code=compute_90 --no-compress");
        return NULL;
    }
    Text error;
    binary->architecture = entry->architecture;
    binary->module = module_read(binary->text, place_variable, &error);
    if (!binary->module) not_simulated(text_of("this file's PTX (%s)", error.text).text);
    return binary->module;
}

// The newest comes first, since a library that is loaded later may take an old one's addresses.
static Entry *entry_for(const void *host) {
    for (size_t i = entries.count; i-- > 0;)
        if (entries.items[i]->host == host && entries.items[i]->binary->wrapper)
            return entries.items[i];
    return NULL;
}

static Symbol *symbol_of(const Entry *entry) {
    Module *module = entry ? module_of(entry->binary) : NULL;
    return module ? module_find(module, entry->name) : NULL;
}

Kernel *kernel_for(const void *host_function) {
    Entry *entry = entry_for(host_function);
    if (!entry || !entry->kernel.entry) {
        const Symbol *symbol = symbol_of(entry);
        if (!symbol || !symbol->function) return NULL;
        entry->kernel = (Kernel){.module = entry->binary->module, .entry = symbol->function};
    }
    kernel_prepare(&entry->kernel);
    return &entry->kernel;
}

unsigned ptx_architecture(const Kernel *kernel) {
    return ((const Entry *)((const char *)kernel - offsetof(Entry, kernel)))->binary->architecture;
}

Allocation *variable_for(const void *host_variable) {
    const Entry *entry = entry_for(host_variable);
    Symbol *symbol = symbol_of(entry);
    if (symbol && !symbol->function)
        return heap_nearest(symbol_address(entry->binary->module, symbol));
    Allocation *managed = heap_holding((uintptr_t)host_variable);
    return managed && managed->kind == MANAGED_VARIABLE ? managed : NULL;
}

void reset_variables(void) {
    FOR_EACH(entry, entries) {
        Module *module = (*entry)->binary->module;
        if ((*entry)->host != (*entry)->binary || !module) continue;
        FOR_EACH(variable, module->variables) {
            const Allocation *allocation = heap_holding((*variable)->address);
            if (!allocation) continue;
            memset(allocation->region.data, 0, allocation->region.size);
            variable_initialize(module, *variable, allocation->region.data);
        }
    }
}

static Entry *add_entry(Binary *binary, const void *host, const char *name) {
    LOCK;
    Entry *entry = NEW(Entry, 1);
    *entry = (Entry){.host = host, .binary = binary, .name = name};
    PUSH(entries, entry);
    return entry;
}

// These take more arguments than are named here; the rest say nothing that the PTX does not.

Binary *__cudaRegisterFatBinary(const FatWrapper *wrapper) {
    watch_host_faults();
    Binary *binary = NEW(Binary, 1);
    binary->wrapper = wrapper;
    add_entry(binary, binary, "");
    return binary;
}

void __cudaRegisterFatBinaryEnd(void) {}
char __cudaInitModule(void) { return 1; }
void __cudaUnregisterFatBinary(Binary *binary) { binary->wrapper = NULL; }

void __cudaRegisterFunction(Binary *binary, const void *host, const char *name) {
    add_entry(binary, host, name);
}

void __cudaRegisterVar(Binary *binary, const void *host, const char *name) {
    add_entry(binary, host, name);
}

void __cudaRegisterManagedVar(Binary *binary, void **host, const char *name) {
    LOCK;
    Symbol *symbol = symbol_of(add_entry(binary, host, name));
    if (symbol) *host = (void *)(uintptr_t)symbol_address(binary->module, symbol);
}
