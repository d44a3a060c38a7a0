// Explains an address that is outside its array, freed, on the host or misaligned.
//
// The hardware lets an access just outside an array pass, so after one of those the kernel goes on:
// a load gives zero and a store is dropped. One that the hardware would stop ends the launch.
#include "check/check.h"
#include "exec/exec.h"
#include "ptx/address.h"

#include <inttypes.h>

enum { NEAR_SHARED = 32 << 10, NEAR_GLOBAL = 2 << 20 };

// An unsigned index of -1 is 2^32 - 1, which lands gigabytes past the array that it was meant for.
static Region *wrapped_from(const Access *access, uint64_t address) {
    const uint64_t unwrapped = address - ((uint64_t)access->bytes << 32);
    Allocation *meant = heap_nearest(unwrapped);
    return meant && !meant->freed && meant->region.base - unwrapped < NEAR_GLOBAL ? &meant->region
                                                                                  : NULL;
}

static void advise_on_shared(Finding *finding, const Launch *launch, const Region *region) {
    if (region->number != DYNAMIC_SHARED) return;
    const SourceLine where = place_of(launch, NO_LINE);
    finding_note(finding, &where, "the launch gives it %u bytes", region->size);
    if (region->size == 0)
        finding_help(finding,
                     "an `extern __shared__` array gets its size, in bytes, from the third "
                     "launch argument: kernel<<<blocks, threads, bytes>>>");
    else
        finding_help(finding, "check the index, and that the third launch argument is the size of "
                              "the whole array in bytes, padding included");
}

static void report_outside(Access *access, unsigned lane, const Region *region) {
    Warp *warp = access->warp;
    const Launch *launch = warp->block->launch;
    const FindingKind kind =
        region->allocation ? KIND_GLOBAL_OUT_OF_BOUNDS : KIND_SHARED_OUT_OF_BOUNDS;
    const int64_t offset = (int64_t)(address_of(access, lane) - region->base);
    const int64_t near = region->allocation ? NEAR_GLOBAL : NEAR_SHARED;
    const bool stops =
        offset < -near || offset > region->size + near ||
        (!region->allocation && !region->size && !launch->kernel->static_shared_bytes);
    if (offset >= 0) extend_overruns(warp->block->launch, region->base, offset);
    if (!is_new_fault(warp, kind, access->line, NO_LINE)) return;

    const SourceLine where = place_of(launch, access->line);
    const Text name = array_name(launch, region);
    const uint32_t items = region->size / access->bytes;
    Finding finding = finding_new(kind, &where, "%s %s %s, but %s has room for %u item%s",
                                  thread_name(warp, lane).text, action_verb(access->action),
                                  item_name(name, offset, access->bytes).text, name.text, items,
                                  items == 1 ? "" : "s");
    const int64_t index = offset / access->bytes;
    if (index > INT32_MAX && index <= UINT32_MAX)
        finding_note(&finding, NULL, "that index is %d as an unsigned number", (int32_t)index);
    if (index < 0 || index > INT32_MAX)
        finding_help(&finding, "the first threads have no item before theirs: guard the access");
    else if (region->allocation)
        finding_help(&finding,
                     "a guard must test the very index that is used, block offset and "
                     "all, against this array's length. If the array is too small, check "
                     "that its size is in bytes, and the order of the launch's arguments");
    else
        finding_help(&finding, "check the index against the array's size, padding included");
    if (region->allocation)
        note_allocation(&finding, region->allocation);
    else if (index >= 0 && index <= INT32_MAX)
        advise_on_shared(&finding, launch, region);
    note_block(&finding, warp->block);
    if (stops)
        halt_with(warp, &finding, cudaErrorIllegalAddress);
    else
        add_fault(warp, &finding, access->line, NO_LINE)->overrun =
            (Overrun){offset < 0 ? 0 : region->base, access->bytes, index, index};
}

static void report_freed(Access *access, unsigned lane, const Region *region) {
    Warp *warp = access->warp;
    const Launch *launch = warp->block->launch;
    if (!is_new_fault(warp, KIND_USE_AFTER_FREE, access->line, NO_LINE)) return;
    const SourceLine where = place_of(launch, access->line);
    const int64_t offset = (int64_t)(address_of(access, lane) - region->base);
    Finding finding =
        finding_new(KIND_USE_AFTER_FREE, &where, "%s %s %s, which has been freed",
                    thread_name(warp, lane).text, action_verb(access->action),
                    item_name(array_name(launch, region), offset, access->bytes).text);
    note_allocation(&finding, region->allocation);
    note_block(&finding, warp->block);
    finding_help(&finding, "free an array only after the last launch that uses it");
    add_fault(warp, &finding, access->line, NO_LINE);
}

static void report_nowhere(Access *access, unsigned lane) {
    Warp *warp = access->warp;
    const uint64_t address = address_of(access, lane);
    const bool is_null = address < NEAR_GLOBAL;
    const bool on_host = !is_null && address >> 48 == 0 && !is_device_address(address);
    const FindingKind kind = on_host                              ? KIND_HOST_POINTER
                             : address_tag(address) == TAG_SHARED ? KIND_SHARED_OUT_OF_BOUNDS
                                                                  : KIND_GLOBAL_OUT_OF_BOUNDS;
    const SourceLine where = place_of(warp->block->launch, access->line);
    const SourceLine launched = place_of(warp->block->launch, NO_LINE);
    Finding finding = finding_new(kind, &where, "%s %s %s", thread_name(warp, lane).text,
                                  action_verb(access->action),
                                  on_host   ? "host memory, which a kernel cannot reach"
                                  : is_null ? "through a null pointer"
                                            : "an address that is far from every array");
    finding_note(&finding, &launched, "the kernel got its pointers here");
    note_block(&finding, warp->block);
    finding_help(&finding, "%s",
                 on_host
                     ? "pass the kernel a pointer from cudaMalloc, and cudaMemcpy the data there"
                 : is_null ? "allocate the array first, and check what cudaMalloc returns"
                           : "check that the pointer is set, and that the index cannot overflow");
    halt_with(warp, &finding, cudaErrorIllegalAddress);
}

void report_bad_address(Access *access, unsigned lane, Region *region) {
    if (abandon(access->warp->block->worker)) return;
    const uint64_t address = address_of(access, lane);
    Region *meant = is_device_address(address) ? wrapped_from(access, address) : NULL;
    const bool is_far =
        !region || address - region->base + NEAR_GLOBAL > region->size + 2 * NEAR_GLOBAL;
    if (meant && (is_far || address < region->base || region->allocation->freed)) region = meant;
    if (!region)
        report_nowhere(access, lane);
    else if (region->allocation && region->allocation->freed)
        report_freed(access, lane, region);
    else
        report_outside(access, lane, region);
}

void report_local_overrun(Access *access, unsigned lane) {
    Warp *warp = access->warp;
    if (!is_new_fault(warp, KIND_LOCAL_OUT_OF_BOUNDS, access->line, NO_LINE)) return;
    const uint64_t address = address_of(access, lane);
    const SourceLine where = place_of(warp->block->launch, access->line);
    Finding finding =
        finding_new(KIND_LOCAL_OUT_OF_BOUNDS, &where, "%s %s outside its own variables",
                    thread_name(warp, lane).text, action_verb(access->action));
    if (local_extent_bytes(address))
        finding_note(&finding, NULL, "it is item %" PRId64 " of a local array with room for %u",
                     (local_offset(address) - local_extent_start(address)) / access->bytes,
                     local_extent_bytes(address) / access->bytes);
    note_block(&finding, warp->block);
    finding_help(&finding, "check the index against the size of the local array or parameter");
    add_fault(warp, &finding, access->line, NO_LINE);
}

void report_misaligned(Access *access, unsigned lane) {
    Warp *warp = access->warp;
    if (abandon(warp->block->worker)) return;
    const SourceLine where = place_of(warp->block->launch, access->line);
    Finding finding = finding_new(
        KIND_MISALIGNED, &where, "%s %s %u bytes at an address that is %u past a multiple of %u",
        thread_name(warp, lane).text, action_verb(access->action), access->bytes,
        access->low.lane[lane] % access->bytes, access->bytes);
    note_block(&finding, warp->block);
    finding_help(&finding, "an access must be aligned to its own size: cast a pointer to a wider "
                           "type only at such an address, and take the other items one at a time");
    halt_with(warp, &finding, cudaErrorMisalignedAddress);
}
