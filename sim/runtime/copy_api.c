// The many spellings of a copy or a memset, each turned into one CopyWork.
#include "runtime/runtime.h"

typedef enum { ASYNCHRONOUS, HOST_WAITS } Waiting;

static CopyWork run_of(const char *name, void *to, const void *from, size_t bytes,
                       Waiting waiting) {
    return (CopyWork){name, to, from, bytes, bytes, bytes, 1, .host_waits = waiting};
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind) {
    const CopyWork copy = run_of("cudaMemcpy", dst, src, count, HOST_WAITS);
    return issue_copy(&copy, kind, NULL);
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    const CopyWork copy = run_of("cudaMemcpyAsync", dst, src, count, ASYNCHRONOUS);
    return issue_copy(&copy, kind, stream);
}

cudaError_t cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                                size_t count, cudaStream_t stream) {
    if (dstDevice || srcDevice) return fail(cudaErrorInvalidDevice);
    const CopyWork copy = run_of("cudaMemcpyPeer", dst, src, count, ASYNCHRONOUS);
    return issue_copy(&copy, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count) {
    return cudaMemcpyPeerAsync(dst, dstDevice, src, srcDevice, count, NULL);
}

cudaError_t cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    const CopyWork copy = {"cudaMemcpy2D", dst,   src,    dpitch,
                           spitch,         width, height, .host_waits = true};
    return issue_copy(&copy, kind, NULL);
}

cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream) {
    const CopyWork copy = {"cudaMemcpy2DAsync", dst, src, dpitch, spitch, width, height,
                           .host_waits = false};
    return issue_copy(&copy, kind, stream);
}

// A memset of device memory may be unfinished when it returns, even without "Async".
static cudaError_t fill(const char *name, void *to, size_t pitch, int value, size_t width,
                        size_t height, Waiting waiting, cudaStream_t stream) {
    LOCK;
    const Allocation *allocation = heap_holding((uintptr_t)to);
    const CopyWork copy = {name,
                           to,
                           NULL,
                           pitch,
                           0,
                           width,
                           height,
                           (uint8_t)value,
                           .is_fill = true,
                           .host_waits = waiting && allocation && host_can_reach(allocation)};
    return issue_copy(&copy, cudaMemcpyHostToDevice, stream);
}

cudaError_t cudaMemset(void *devPtr, int value, size_t count) {
    return fill("cudaMemset", devPtr, count, value, count, 1, HOST_WAITS, NULL);
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
    return fill("cudaMemsetAsync", devPtr, count, value, count, 1, ASYNCHRONOUS, stream);
}

cudaError_t cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) {
    return fill("cudaMemset2D", devPtr, pitch, value, width, height, HOST_WAITS, NULL);
}

cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return fill("cudaMemset2DAsync", devPtr, pitch, value, width, height, ASYNCHRONOUS, stream);
}

// A volume is copied or set a slice at a time.
static uint8_t *slice_of(struct cudaPitchedPtr volume, struct cudaPos start, size_t z) {
    return (uint8_t *)volume.ptr + ((start.z + z) * volume.ysize + start.y) * volume.pitch +
           start.x;
}

static cudaError_t copy_volume(const struct cudaMemcpy3DParms *p, Waiting waiting,
                               cudaStream_t stream) {
    if (!p) return fail(cudaErrorInvalidValue);
    cudaError_t error = cudaSuccess;
    for (size_t z = 0; !error && z < p->extent.depth; z++) {
        const CopyWork copy = {.name = "cudaMemcpy3D",
                               .to = slice_of(p->dstPtr, p->dstPos, z),
                               .from = slice_of(p->srcPtr, p->srcPos, z),
                               .to_pitch = p->dstPtr.pitch,
                               .from_pitch = p->srcPtr.pitch,
                               .width = p->extent.width,
                               .height = p->extent.height,
                               .host_waits = waiting};
        error = issue_copy(&copy, p->kind, stream);
    }
    return error;
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *p) {
    return copy_volume(p, HOST_WAITS, NULL);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *p, cudaStream_t stream) {
    return copy_volume(p, ASYNCHRONOUS, stream);
}

static cudaError_t fill_volume(struct cudaPitchedPtr volume, int value, struct cudaExtent extent,
                               Waiting waiting, cudaStream_t stream) {
    cudaError_t error = cudaSuccess;
    for (size_t z = 0; !error && z < extent.depth; z++)
        error = fill("cudaMemset3D", slice_of(volume, (struct cudaPos){0}, z), volume.pitch, value,
                     extent.width, extent.height, waiting, stream);
    return error;
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr pitchedDevPtr, int value, struct cudaExtent extent) {
    return fill_volume(pitchedDevPtr, value, extent, HOST_WAITS, NULL);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pitchedDevPtr, int value,
                              struct cudaExtent extent, cudaStream_t stream) {
    return fill_volume(pitchedDevPtr, value, extent, ASYNCHRONOUS, stream);
}

static const Region *symbol_region(const void *symbol) {
    const Allocation *variable = variable_for(symbol);
    if (variable) return &variable->region;
    Finding finding =
        host_finding(KIND_INVALID_CALL, "this is not a __device__ or __constant__ variable");
    fail_with(&finding, cudaErrorInvalidSymbol,
              "pass the variable itself: not its address, and not its name in quotes");
    return NULL;
}

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol) {
    ENTER;
    const Region *region = symbol_region(symbol);
    if (!region) return cudaErrorInvalidSymbol;
    *devPtr = (void *)(uintptr_t)region->base;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    ENTER;
    const Region *region = symbol_region(symbol);
    if (!region) return cudaErrorInvalidSymbol;
    *size = region->size;
    return cudaSuccess;
}

// `direction` is the one between host and symbol, and says which side of `copy` the symbol is.
static cudaError_t copy_symbol(CopyWork copy, const void *symbol, size_t offset,
                               enum cudaMemcpyKind direction, enum cudaMemcpyKind kind,
                               cudaStream_t stream) {
    ENTER;
    const Region *region = symbol_region(symbol);
    if (!region) return cudaErrorInvalidSymbol;
    if (kind != direction && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return fail(cudaErrorInvalidMemcpyDirection);
    uint8_t *address = (uint8_t *)(uintptr_t)(region->base + offset);
    if (direction == cudaMemcpyHostToDevice)
        copy.to = address;
    else
        copy.from = address;
    return issue_copy(&copy, kind, stream);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                               enum cudaMemcpyKind kind) {
    return copy_symbol(run_of("cudaMemcpyToSymbol", NULL, src, count, HOST_WAITS), symbol, offset,
                       cudaMemcpyHostToDevice, kind, NULL);
}

cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                                 enum cudaMemcpyKind kind) {
    return copy_symbol(run_of("cudaMemcpyFromSymbol", dst, NULL, count, HOST_WAITS), symbol, offset,
                       cudaMemcpyDeviceToHost, kind, NULL);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(run_of("cudaMemcpyToSymbolAsync", NULL, src, count, ASYNCHRONOUS), symbol,
                       offset, cudaMemcpyHostToDevice, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(run_of("cudaMemcpyFromSymbolAsync", dst, NULL, count, ASYNCHRONOUS), symbol,
                       offset, cudaMemcpyDeviceToHost, kind, stream);
}
