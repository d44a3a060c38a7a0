#include "memory/heap.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// Device addresses are handed out in slots, with an empty slot after each allocation.
enum { SLOT_SHIFT = 28, SLOTS = 1 << 17, HOST_GAP = 1 << 20, KEPT_FREED = 64 };
#define FIRST_ADDRESS 0x300000000000u

static Allocation *slots[SLOTS];
static uint32_t next_slot = 1;
static Allocations live;
static Allocations on_host;  // the live ones with real addresses, and the last few that were freed
static size_t used_bytes, bytes_of_kind[REGISTERED_MEMORY + 1];

const Allocations *heap_live(void) { return &live; }
const Allocations *heap_on_host(void) { return &on_host; }
size_t heap_used_bytes(void) { return used_bytes; }
size_t heap_bytes_of(AllocationKind kind) { return bytes_of_kind[kind]; }
Allocation *heap_numbered(uint32_t number) { return slots[number]; }

bool is_device_address(uint64_t address) { return (address - FIRST_ADDRESS) >> SLOT_SHIFT < SLOTS; }

static uint32_t slots_for(size_t bytes) { return (uint32_t)(bytes >> SLOT_SHIFT) + 2; }

static void forget(Allocation *allocation) {
    for (uint32_t i = 0; i < slots_for(allocation->region.size); i++)
        if (slots[allocation->region.number + i] == allocation)
            slots[allocation->region.number + i] = NULL;
    free(allocation);
}

static bool claim_slots(Allocation *allocation) {
    const uint32_t wanted = slots_for(allocation->region.size);
    for (uint32_t tries = 0, run = 0; tries < 2 * SLOTS; tries++) {
        if (next_slot == SLOTS) next_slot = 1, run = 0;
        const Allocation *old = slots[next_slot++];
        run = old && !old->freed ? 0 : run + 1;
        if (run < wanted) continue;
        allocation->region.number = next_slot - wanted;
        for (uint32_t i = allocation->region.number; i < next_slot; i++) {
            if (slots[i]) forget(slots[i]);
            slots[i] = allocation;
        }
        return true;
    }
    return false;
}

static size_t span_on_host(size_t bytes) { return ROUND_UP(bytes, HOST_GAP) + 2 * HOST_GAP; }

static uint8_t *map_between_gaps(size_t bytes) {
    uint8_t *start = mmap(NULL, span_on_host(bytes), PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED || mprotect(start + HOST_GAP, bytes, PROT_READ | PROT_WRITE) != 0)
        out_of_memory();
    return start + HOST_GAP;
}

Allocation *heap_allocate(AllocationKind kind, size_t bytes, uint8_t *host) {
    if (bytes >= HEAP_BYTES - used_bytes) return NULL;
    Allocation *allocation = NEW(Allocation, 1);
    Region *region = &allocation->region;
    region->size = (uint32_t)bytes;
    region->allocation = allocation;
    allocation->kind = kind;
    if (host_can_reach(allocation)) {
        region->data = host ? host : map_between_gaps(bytes);
        region->base = (uintptr_t)region->data;
        PUSH(on_host, allocation);
    } else if (claim_slots(allocation)) {
        region->data = allocate_plane(bytes);
        region->base = FIRST_ADDRESS + ((uint64_t)region->number << SLOT_SHIFT);
    } else {
        free(allocation);
        return NULL;
    }
    shadow_create(region);

    // The host's own stores cannot be seen, so what it can reach counts as written.
    if (host_can_reach(allocation)) region_mark(region, 0, bytes, WRITTEN);
    allocation->pages = NEW(Page, (bytes >> PAGE_SHIFT) + 1);
    allocation->live_index = live.count;
    PUSH(live, allocation);
    used_bytes += bytes;
    bytes_of_kind[kind] += bytes;
    return allocation;
}

static void drop_from_host(size_t index) {
    Allocation *allocation = on_host.items[index];
    if (allocation->kind != REGISTERED_MEMORY)
        munmap(allocation->region.data - HOST_GAP, span_on_host(allocation->region.size));
    for (on_host.count--; index < on_host.count; index++)
        on_host.items[index] = on_host.items[index + 1];
    free(allocation);
}

// Freed host memory keeps its addresses for a while, so that a later use is caught.
static void free_on_host(Allocation *allocation) {
    if (allocation->kind != REGISTERED_MEMORY) {
        madvise(allocation->region.data, allocation->region.size, MADV_DONTNEED);
        mprotect(allocation->region.data, allocation->region.size, PROT_NONE);
    }
    size_t freed = 0;
    for (size_t i = on_host.count; i-- > 0;) {
        const Allocation *each = on_host.items[i];
        if (each->freed && (each->kind == REGISTERED_MEMORY || ++freed > KEPT_FREED))
            drop_from_host(i);
    }
}

void heap_free(Allocation *allocation) {
    live.items[allocation->live_index] = live.items[--live.count];
    live.items[allocation->live_index]->live_index = allocation->live_index;
    used_bytes -= allocation->region.size;
    bytes_of_kind[allocation->kind] -= allocation->region.size;
    allocation->freed = true;
    shadow_free(&allocation->region);
    free(allocation->pages);
    if (host_can_reach(allocation))
        free_on_host(allocation);
    else
        free_plane(allocation->region.data, allocation->region.size);
}

void heap_guard(Allocation *allocation, uint32_t offset, uint32_t bytes) {
    allocation->guarded_from =
        allocation->guarded_to ? MIN(allocation->guarded_from, offset) : offset;
    allocation->guarded_to = MAX(allocation->guarded_to, offset + bytes);
}

Allocation *heap_nearest(uint64_t address) {
    if (is_device_address(address)) {
        // The upper half of a gap belongs to the allocation after it.
        const uint64_t half_slot = 1u << (SLOT_SHIFT - 1);
        return is_device_address(address + half_slot)
                   ? slots[(address + half_slot - FIRST_ADDRESS) >> SLOT_SHIFT]
                   : NULL;
    }
    FOR_EACH(each, on_host) {
        const Region *region = &(*each)->region;
        const bool has_gaps = (*each)->kind != REGISTERED_MEMORY;
        if (has_gaps ? address - region->base + HOST_GAP < span_on_host(region->size)
                     : address - region->base < region->size)
            return *each;
    }
    return NULL;
}

Allocation *heap_holding(uint64_t address) {
    Allocation *nearest = heap_nearest(address);
    return nearest && address - nearest->region.base < nearest->region.size ? nearest : NULL;
}

Text allocation_name(const Allocation *allocation) {
    if (allocation->name.text[0]) return allocation->name;
    const SourceLine made_at = host_line(&allocation->made_at);
    const Text name = argument_name(&made_at, "cudaMalloc", 0);
    return name.text[0] ? name : argument_name(&made_at, "cudaHostAlloc", 0);
}

void note_allocation(Finding *finding, const Allocation *allocation) {
    const SourceLine made_at = host_line(&allocation->made_at);
    const SourceLine freed_at = host_line(&allocation->freed_at);
    if (freed_at.line) finding_note(finding, &freed_at, "it was freed here");
    if (made_at.line && !allocation->name.text[0])
        finding_note(finding, &made_at, "its %u bytes were allocated here",
                     allocation->region.size);
}
