// Calls that tune where memory lives and how it is reused. They check their arguments, and change
// nothing that a program could see here.
#include "runtime/runtime.h"

static cudaError_t hint_about(const void *pointer) {
    ENTER;
    const Allocation *allocation = heap_holding((uintptr_t)pointer);
    const bool is_valid = allocation && !allocation->freed && host_can_reach(allocation);
    return fail(is_valid ? cudaSuccess : cudaErrorInvalidValue);
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void *devPtr, UNUSED size_t count,
                                 UNUSED struct cudaMemLocation location, UNUSED unsigned flags,
                                 UNUSED cudaStream_t stream) {
    return hint_about(devPtr);
}
cudaError_t cudaMemAdvise(const void *devPtr, UNUSED size_t count,
                          UNUSED enum cudaMemoryAdvise advice,
                          UNUSED struct cudaMemLocation location) {
    return hint_about(devPtr);
}
#else
cudaError_t cudaMemPrefetchAsync(const void *devPtr, UNUSED size_t count, UNUSED int dstDevice,
                                 UNUSED cudaStream_t stream) {
    return hint_about(devPtr);
}
cudaError_t cudaMemAdvise(const void *devPtr, UNUSED size_t count,
                          UNUSED enum cudaMemoryAdvise advice, UNUSED int device) {
    return hint_about(devPtr);
}
#endif

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr, UNUSED size_t length,
                                     UNUSED unsigned flags) {
    ENTER_STREAM(found, stream);
    return hint_about(devPtr);
}

// The device's own pool is the only one, and never keeps memory back.
static struct CUmemPoolHandle_st { char unused; } default_pool;

static cudaError_t check_pool(cudaMemPool_t pool) {
    return fail(pool == &default_pool ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device) {
    if (!memPool || device) return fail(device ? cudaErrorInvalidDevice : cudaErrorInvalidValue);
    *memPool = &default_pool;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *memPool, int device) {
    return cudaDeviceGetDefaultMemPool(memPool, device);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, UNUSED enum cudaMemPoolAttr attr,
                                    void *value) {
    return value ? check_pool(memPool) : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t memPool, UNUSED size_t minBytesToKeep) {
    return check_pool(memPool);
}

cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream) {
    const cudaError_t error = check_pool(memPool);
    return error ? error : cudaMallocAsync(ptr, size, stream);
}
