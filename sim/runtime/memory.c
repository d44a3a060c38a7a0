// Allocating and freeing, and asking about pointers.
#include "check/check.h"
#include "runtime/runtime.h"

// No GPU that a course has could hold more than this.
#define LARGEST_DEVICE ((size_t)192 << 30)

static cudaError_t report_no_room(size_t bytes) {
    if (bytes <= LARGEST_DEVICE) {
        Finding finding = host_finding(
            KIND_TOO_LARGE, "an allocation of %zu bytes does not fit the simulator's %zu GiB",
            bytes, HEAP_BYTES >> 30);
        finding_note(&finding, NULL, "%zu allocations hold %zu bytes already", heap_live()->count,
                     heap_used_bytes());
        return fail_with(&finding, cudaErrorMemoryAllocation,
                         "check the size, free what is no longer used, or use a smaller input");
    }
    Finding finding = host_finding(KIND_OUT_OF_MEMORY, "an allocation of %zu bytes fails", bytes);
    return fail_with(&finding, cudaErrorMemoryAllocation,
                     "check the size: a negative int becomes a huge size_t");
}

static cudaError_t allocate_memory(void **pointer, size_t bytes, AllocationKind kind) {
    if (!pointer) {
        Finding finding = host_finding(
            KIND_HOST_POINTER,
            "this allocation has nowhere to put its result: its first argument is NULL");
        return fail_with(&finding, cudaErrorInvalidValue,
                         "pass the address of your pointer, as in cudaMalloc(&array, bytes)");
    }
    const HostTrace trace = host_trace();
    if (bytes && should_inject(SIM_FAIL_ALLOCATION, &trace)) return fail(cudaErrorMemoryAllocation);
    Allocation *allocation = bytes ? heap_allocate(kind, bytes, NULL) : NULL;
    if (bytes && !allocation) return report_no_room(bytes);
    *pointer = allocation ? (void *)(uintptr_t)allocation->region.base : NULL;
    if (!allocation) return cudaSuccess;
    allocation->made_at = trace;
    allocation->counts_as_leak = true;
    fill_slack(allocation);
    harness.totals.allocations++;
    if (host_can_reach(allocation)) {
        harness.totals.host_visible_allocations++;
        record_host_transfer(&trace);
    }
    return cudaSuccess;
}

static cudaError_t allocate_now(void **pointer, size_t bytes, AllocationKind kind) {
    ENTER;
    const cudaError_t refused = refuse_if_capturing("an allocation");
    return refused ? refused : allocate_memory(pointer, bytes, kind);
}

cudaError_t cudaMalloc(void **devPtr, size_t size) {
    return allocate_now(devPtr, size, DEVICE_MEMORY);
}

cudaError_t cudaMallocHost(void **ptr, size_t size) {
    return allocate_now(ptr, size, PINNED_MEMORY);
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags) {
    const unsigned known = cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined;
    return flags & ~known ? fail(cudaErrorInvalidValue) : cudaMallocHost(pHost, size);
}

cudaError_t cudaMallocManaged(void **devPtr, size_t size, unsigned flags) {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return fail(cudaErrorInvalidValue);
    return allocate_now(devPtr, size, MANAGED_MEMORY);
}

cudaError_t cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height) {
    if (!pitch) return fail(cudaErrorInvalidValue);
    size_t bytes;
    *pitch = ROUND_UP(width, PITCH_ALIGNMENT);
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &bytes)) bytes = SIZE_MAX;
    return cudaMalloc(devPtr, bytes);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitchedDevPtr, struct cudaExtent extent) {
    if (!pitchedDevPtr) return fail(cudaErrorInvalidValue);
    size_t rows;
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows)) rows = SIZE_MAX;
    *pitchedDevPtr = (struct cudaPitchedPtr){.xsize = extent.width, .ysize = extent.height};
    return cudaMallocPitch(&pitchedDevPtr->ptr, &pitchedDevPtr->pitch, extent.width, rows);
}

cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t hStream) {
    ENTER_STREAM(stream, hStream);
    if (stream->capture) return not_simulated("an allocation inside a graph");
    return allocate_memory(devPtr, size, DEVICE_MEMORY);
}

// The allocation that a call may free; NULL, after a finding, if the pointer is not to one.
static Allocation *freeable(const void *pointer, const char *call, bool wants_pinned) {
    Allocation *found = heap_nearest((uintptr_t)pointer);
    Finding finding;
    const char *help = "free each allocation once, through the pointer that allocating it gave";
    if (!found) {
        finding = host_finding(is_device_address((uintptr_t)pointer) ? KIND_INVALID_FREE
                                                                     : KIND_HOST_POINTER,
                               "%s is given a pointer that CUDA did not allocate", call);
        help = "memory from malloc or new goes to free or delete; set a pointer that may never be "
               "allocated to NULL first";
    } else if (found->freed) {
        finding = host_finding(KIND_USE_AFTER_FREE, "%s is freed twice",
                               array_name(NULL, &found->region).text);
        help = "free each allocation once. If the pointer is static or global, another call, such "
               "as a recursive one, may have overwritten it";
    } else if (found->region.base != (uintptr_t)pointer) {
        finding =
            host_finding(KIND_INVALID_FREE, "%s is given a pointer that is not to the start of %s",
                         call, array_name(NULL, &found->region).text);
    } else if (wants_pinned ? found->kind != PINNED_MEMORY
                            : found->kind != DEVICE_MEMORY && found->kind != MANAGED_MEMORY) {
        finding = host_finding(KIND_INVALID_FREE, "%s cannot free %s", call,
                               array_name(NULL, &found->region).text);
        help = "cudaFree is for cudaMalloc and cudaMallocManaged, cudaFreeHost for pinned memory";
    } else {
        return found;
    }
    if (found) note_allocation(&finding, found);
    fail_with(&finding, cudaErrorInvalidValue, help);
    return NULL;
}

static void release(Allocation *allocation) {
    allocation->freed_at = host_trace();
    harness.totals.frees++;
    heap_free(allocation);
}

static cudaError_t free_now(void *pointer, const char *call, bool wants_pinned) {
    ENTER;
    if (!pointer) return cudaSuccess;
    const cudaError_t refused = refuse_if_capturing(call);
    if (refused) return refused;
    Allocation *allocation = freeable(pointer, call, wants_pinned);
    if (!allocation) return cudaErrorInvalidValue;
    const cudaError_t error = host_waits_for_all();
    check_slack(allocation);
    release(allocation);
    return error;
}

cudaError_t cudaFree(void *devPtr) { return free_now(devPtr, "cudaFree", false); }
cudaError_t cudaFreeHost(void *ptr) { return free_now(ptr, "cudaFreeHost", true); }

// Freeing in a stream races with other streams' use of the memory, as a write would.
cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t hStream) {
    ENTER_STREAM(stream, hStream);
    if (stream->capture) return not_simulated("an allocation inside a graph");
    if (!devPtr) return cudaSuccess;
    Allocation *allocation = freeable(devPtr, "cudaFreeAsync", false);
    if (!allocation) return cudaErrorInvalidValue;
    Running running = {.operation = {.name = "cudaFreeAsync", .trace = host_trace()}};
    stream_begin(stream, &running);
    check_copy_races(&running, &allocation->region, 0, allocation->region.size, SIM_WRITE, NULL);
    release(allocation);
    stream_end(stream);
    return cudaSuccess;
}

cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags) {
    ENTER;
    if (!ptr || !size || flags & cudaHostRegisterIoMemory) return fail(cudaErrorInvalidValue);
    if (heap_holding((uintptr_t)ptr)) return fail(cudaErrorHostMemoryAlreadyRegistered);
    Allocation *allocation = heap_allocate(REGISTERED_MEMORY, size, ptr);
    if (!allocation) return report_no_room(size);
    allocation->made_at = host_trace();
    harness.totals.host_visible_allocations++;
    record_host_transfer(&allocation->made_at);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *ptr) {
    ENTER;
    Allocation *allocation = heap_holding((uintptr_t)ptr);
    if (!allocation || allocation->kind != REGISTERED_MEMORY)
        return fail(cudaErrorHostMemoryNotRegistered);
    const cudaError_t error = host_waits_for_all();
    heap_free(allocation);
    return error;
}

static const Allocation *live_at(const void *pointer) {
    const Allocation *allocation = heap_holding((uintptr_t)pointer);
    return allocation && !allocation->freed ? allocation : NULL;
}

cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags) {
    ENTER;
    const Allocation *allocation = live_at(pHost);
    if (flags || !allocation || !host_can_reach(allocation)) return fail(cudaErrorInvalidValue);
    *pDevice = pHost;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr) {
    ENTER;
    const Allocation *allocation = live_at(ptr);
    *attributes = (struct cudaPointerAttributes){
        .type = !allocation                         ? cudaMemoryTypeUnregistered
                : allocation->kind >= PINNED_MEMORY ? cudaMemoryTypeHost
                : host_can_reach(allocation)        ? cudaMemoryTypeManaged
                                                    : cudaMemoryTypeDevice,
        .device = allocation ? 0 : cudaInvalidDeviceId,
        .devicePointer = allocation ? (void *)ptr : NULL,
        .hostPointer = allocation && !host_can_reach(allocation) ? NULL : (void *)ptr,
    };
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    ENTER;
    if (free) *free = HEAP_BYTES - heap_used_bytes();
    if (total) *total = HEAP_BYTES;
    return cudaSuccess;
}
