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
