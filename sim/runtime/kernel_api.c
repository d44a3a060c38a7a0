// A kernel's attributes, and how many of its blocks fit on the device.
#include "runtime/runtime.h"

// PTX has no real registers, so every kernel is said to use this many, which never limits it.
enum { REGISTERS = 32, SHARED_GRANULE = 128 };

#define ENTER_KERNEL(kernel, function)                                                             \
    ENTER;                                                                                         \
    Kernel *const kernel = kernel_for(function);                                                   \
    if (!kernel) return fail(cudaErrorInvalidResourceHandle)

size_t most_dynamic_bytes(const Kernel *kernel) {
    if (kernel->has_dynamic_limit) return kernel->most_dynamic_bytes;
    return DEFAULT_SHARED_BYTES - MIN(kernel->static_shared_bytes, DEFAULT_SHARED_BYTES);
}

unsigned blocks_per_sm(const Kernel *kernel, unsigned threads, size_t dynamic_bytes) {
    if (threads > MOST_BLOCK_THREADS || dynamic_bytes > most_dynamic_bytes(kernel)) return 0;
    const size_t shared = ROUND_UP(
        kernel->static_shared_bytes + dynamic_bytes + RESERVED_SHARED_BYTES, SHARED_GRANULE);
    return (unsigned)MIN(MIN(SM_THREADS / ROUND_UP(threads, WARP_SIZE), SM_BLOCKS),
                         SM_SHARED_BYTES / shared);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
    ENTER_KERNEL(kernel, func);
    const uint32_t bound = kernel->entry->most_threads;
    *attr = (struct cudaFuncAttributes){
        .sharedSizeBytes = kernel->static_shared_bytes,
        .localSizeBytes = kernel->entry->local_bytes,
        .maxThreadsPerBlock = bound ? (int)bound : MOST_BLOCK_THREADS,
        .numRegs = REGISTERS,
        .ptxVersion = (int)ptx_architecture(kernel),
        .binaryVersion = 90,
        .maxDynamicSharedSizeBytes = (int)most_dynamic_bytes(kernel),
        .preferredShmemCarveout = -1,
    };
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *func, enum cudaFuncAttribute attr, int value) {
    ENTER_KERNEL(kernel, func);
    if (attr == cudaFuncAttributePreferredSharedMemoryCarveout)
        return fail(value < -1 || value > 100 ? cudaErrorInvalidValue : cudaSuccess);
    if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return not_simulated("a kernel's cluster attribute");
    if (value < 0 || (uint32_t)value + kernel->static_shared_bytes > MOST_SHARED_BYTES)
        return fail(cudaErrorInvalidValue);
    kernel->has_dynamic_limit = true;
    kernel->most_dynamic_bytes = (uint32_t)value;
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *func, enum cudaFuncCache cacheConfig) {
    ENTER_KERNEL(kernel, func);
    return fail(cacheConfig > cudaFuncCachePreferEqual ? cudaErrorInvalidValue : cudaSuccess);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                          int blockSize, size_t dynamicSMemSize) {
    ENTER_KERNEL(kernel, func);
    if (blockSize < 1) return fail(cudaErrorInvalidValue);
    *numBlocks = (int)blocks_per_sm(kernel, (unsigned)blockSize, dynamicSMemSize);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned flags) {
    if (flags > cudaOccupancyDisableCachingOverride) return fail(cudaErrorInvalidValue);
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, func, blockSize,
                                                         dynamicSMemSize);
}
