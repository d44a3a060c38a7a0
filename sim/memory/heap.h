// Global memory: every allocation that kernels can reach, and which one an address means.
//
// Device allocations get addresses that the host never maps, far apart and not reused for a long
// time. So a stray or stale pointer still names its allocation, and host code that follows a device
// pointer crashes, as on a real machine. Pinned and managed memory has real addresses.
#ifndef SIM_HEAP_H
#define SIM_HEAP_H

#include "base/alloc.h"
#include "base/host_line.h"
#include "memory/region.h"

#include <stdatomic.h>

typedef enum {
    DEVICE_MEMORY,
    DEVICE_VARIABLE,  // __device__ or __constant__
    KERNEL_HEAP,      // from malloc() in a kernel
    MANAGED_MEMORY,
    MANAGED_VARIABLE,
    PINNED_MEMORY,
    REGISTERED_MEMORY,  // the program's own, pinned by cudaHostRegister
} AllocationKind;

// While blocks run on several cores, a page is what is locked and what is saved before a change.
enum { PAGE_SHIFT = 12 };
typedef struct {
    atomic_bool locked;
    uint32_t saved_in;  // the operation that last saved it
} Page;

typedef struct Allocation {
    Region region;
    AllocationKind kind;
    Text name;  // "" unless it is a variable or was given one
    HostTrace made_at, freed_at;
    bool freed;
    bool counts_as_leak;
    bool may_hide_data;  // some bytes that count as unwritten may not be zero
    Page *pages;
    uint32_t guarded_from, guarded_to;  // the bytes that the host must wait for (host_guard.c)
    bool has_upload;                    // a copy may still be reading the page at `upload_page`
    uint32_t upload_page;
    size_t live_index;
} Allocation;

// The device's memory. Each allocation is smaller than this, so an offset fits a row.
#define HEAP_BYTES ((size_t)4 << 30)

static inline bool host_can_reach(const Allocation *allocation) {
    return allocation->kind >= MANAGED_MEMORY;
}

// NULL when the heap is full. `host` is for REGISTERED_MEMORY alone.
Allocation *heap_allocate(AllocationKind kind, size_t bytes, uint8_t *host);
void heap_free(Allocation *allocation);
size_t heap_used_bytes(void);
size_t heap_bytes_of(AllocationKind kind);

// Notes that the device has written a range of pinned or managed memory.
void heap_guard(Allocation *allocation, uint32_t offset, uint32_t bytes);

// The allocation, live or freed, that an address lies in or was probably meant for. NULL for an
// address in ordinary host memory.
Allocation *heap_nearest(uint64_t address);

// The same, but only if the address is inside it.
Allocation *heap_holding(uint64_t address);

bool is_device_address(uint64_t address);
Allocation *heap_numbered(uint32_t number);

typedef LIST(Allocation *) Allocations;
const Allocations *heap_live(void);
const Allocations *heap_on_host(void);  // freed ones too

// The allocation's name, or that of the pointer that it was allocated into; "" if neither is known.
Text allocation_name(const Allocation *allocation);

// Adds notes on where it was allocated and freed.
void note_allocation(Finding *finding, const Allocation *allocation);

#endif
