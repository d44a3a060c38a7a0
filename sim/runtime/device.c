// The one simulated device: an H100's limits, with few multiprocessors and little memory.
#include "runtime/runtime.h"

static const struct {
    enum cudaDeviceAttr attribute;
    int value;
} attributes[] = {
    {cudaDevAttrMaxThreadsPerBlock, MOST_BLOCK_THREADS},
    {cudaDevAttrMaxBlockDimX, MOST_BLOCK_THREADS},
    {cudaDevAttrMaxBlockDimY, MOST_BLOCK_THREADS},
    {cudaDevAttrMaxBlockDimZ, MOST_BLOCK_Z},
    {cudaDevAttrMaxGridDimX, INT32_MAX},
    {cudaDevAttrMaxGridDimY, MOST_GRID_YZ},
    {cudaDevAttrMaxGridDimZ, MOST_GRID_YZ},
    {cudaDevAttrMaxSharedMemoryPerBlock, DEFAULT_SHARED_BYTES},
    {cudaDevAttrMaxSharedMemoryPerBlockOptin, MOST_SHARED_BYTES},
    {cudaDevAttrMaxSharedMemoryPerMultiprocessor, SM_SHARED_BYTES},
    {cudaDevAttrReservedSharedMemoryPerBlock, RESERVED_SHARED_BYTES},
    {cudaDevAttrTotalConstantMemory, CONSTANT_BYTES},
    {cudaDevAttrWarpSize, WARP_SIZE},
    {cudaDevAttrMaxPitch, INT32_MAX},
    {cudaDevAttrMaxRegistersPerBlock, 64 << 10},
    {cudaDevAttrMaxRegistersPerMultiprocessor, 64 << 10},
    {cudaDevAttrMultiProcessorCount, SM_COUNT},
    {cudaDevAttrMaxThreadsPerMultiProcessor, SM_THREADS},
    {cudaDevAttrMaxBlocksPerMultiprocessor, SM_BLOCKS},
    {cudaDevAttrComputeCapabilityMajor, 9},
    {cudaDevAttrClockRate, 1980000},
    {cudaDevAttrMemoryClockRate, 2619000},
    {cudaDevAttrGlobalMemoryBusWidth, 5120},
    {cudaDevAttrL2CacheSize, 50 << 20},
    {cudaDevAttrTextureAlignment, PITCH_ALIGNMENT},
    {cudaDevAttrTexturePitchAlignment, 32},
    {cudaDevAttrAsyncEngineCount, 3},
    {cudaDevAttrSingleToDoublePrecisionPerfRatio, 2},
    {cudaDevAttrGpuOverlap, 1},
    {cudaDevAttrCanMapHostMemory, 1},
    {cudaDevAttrConcurrentKernels, 1},
    {cudaDevAttrUnifiedAddressing, 1},
    {cudaDevAttrManagedMemory, 1},
    {cudaDevAttrConcurrentManagedAccess, 1},
    {cudaDevAttrCooperativeLaunch, 1},
    {cudaDevAttrMemoryPoolsSupported, 1},
    {cudaDevAttrHostRegisterSupported, 1},
    {cudaDevAttrCanUseHostPointerForRegisteredMem, 1},
    {cudaDevAttrStreamPrioritiesSupported, 1},
    {cudaDevAttrGlobalL1CacheSupported, 1},
    {cudaDevAttrLocalL1CacheSupported, 1},
    {cudaDevAttrComputePreemptionSupported, 1},
};

static size_t limits[] = {
    [cudaLimitStackSize] = 1 << 10,        [cudaLimitPrintfFifoSize] = 8 << 20,
    [cudaLimitMallocHeapSize] = 8 << 20,   [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64, [cudaLimitPersistingL2CacheSize] = 0,
};
static unsigned device_flags;
static enum cudaFuncCache cache_preference;

// What is not in the table is a feature that the device lacks.
static int attribute(enum cudaDeviceAttr wanted) {
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (attributes[i].attribute == wanted) return attributes[i].value;
    return 0;
}

static cudaError_t give(int *to, int value) {
    if (!to) return fail(cudaErrorInvalidValue);
    *to = value;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) { return give(count, 1); }
cudaError_t cudaGetDevice(int *device) { return give(device, 0); }
cudaError_t cudaDriverGetVersion(int *driverVersion) { return give(driverVersion, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int *runtimeVersion) {
    return give(runtimeVersion, CUDART_VERSION);
}
cudaError_t cudaSetDevice(int device) {
    return fail(device ? cudaErrorInvalidDevice : cudaSuccess);
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
    if (device) return fail(cudaErrorInvalidDevice);
    if (attr < cudaDevAttrMaxThreadsPerBlock || attr >= cudaDevAttrMax)
        return fail(cudaErrorInvalidValue);
    return give(value, attribute(attr));
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    if (!prop || device) return fail(device ? cudaErrorInvalidDevice : cudaErrorInvalidValue);
#define FIELD(field, name) .field = attribute(cudaDevAttr##name)
    *prop = (struct cudaDeviceProp) {
        .name = "scanlab simulator", .totalGlobalMem = HEAP_BYTES,
        .maxThreadsDim = {MOST_BLOCK_THREADS, MOST_BLOCK_THREADS, MOST_BLOCK_Z},
        .maxGridSize = {INT32_MAX, MOST_GRID_YZ, MOST_GRID_YZ},
        FIELD(maxThreadsPerBlock, MaxThreadsPerBlock),
        FIELD(sharedMemPerBlock, MaxSharedMemoryPerBlock),
        FIELD(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin),
        FIELD(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor),
        FIELD(reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock),
        FIELD(totalConstMem, TotalConstantMemory), FIELD(warpSize, WarpSize),
        FIELD(memPitch, MaxPitch), FIELD(regsPerBlock, MaxRegistersPerBlock),
        FIELD(regsPerMultiprocessor, MaxRegistersPerMultiprocessor),
        FIELD(multiProcessorCount, MultiProcessorCount),
        FIELD(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor),
        FIELD(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor),
        FIELD(major, ComputeCapabilityMajor), FIELD(memoryBusWidth, GlobalMemoryBusWidth),
        FIELD(l2CacheSize, L2CacheSize), FIELD(textureAlignment, TextureAlignment),
        FIELD(texturePitchAlignment, TexturePitchAlignment),
        FIELD(asyncEngineCount, AsyncEngineCount), FIELD(canMapHostMemory, CanMapHostMemory),
        FIELD(concurrentKernels, ConcurrentKernels), FIELD(unifiedAddressing, UnifiedAddressing),
        FIELD(managedMemory, ManagedMemory),
        FIELD(concurrentManagedAccess, ConcurrentManagedAccess),
        FIELD(cooperativeLaunch, CooperativeLaunch),
        FIELD(memoryPoolsSupported, MemoryPoolsSupported),
        FIELD(hostRegisterSupported, HostRegisterSupported),
        FIELD(streamPrioritiesSupported, StreamPrioritiesSupported),
        FIELD(canUseHostPointerForRegisteredMem, CanUseHostPointerForRegisteredMem),
        FIELD(globalL1CacheSupported, GlobalL1CacheSupported),
        FIELD(localL1CacheSupported, LocalL1CacheSupported),
        FIELD(computePreemptionSupported, ComputePreemptionSupported),
#if CUDART_VERSION < 13000
        FIELD(clockRate, ClockRate), FIELD(memoryClockRate, MemoryClockRate),
        FIELD(deviceOverlap, GpuOverlap),
#endif
    };
#undef FIELD
    return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
    if (leastPriority) *leastPriority = 0;
    if (greatestPriority) *greatestPriority = HIGHEST_PRIORITY;
    return cudaSuccess;
}

size_t kernel_heap_limit(void) { return limits[cudaLimitMallocHeapSize]; }

static cudaError_t check_limit(enum cudaLimit limit) {
    if (limit >= COUNT_OF(limits)) return fail(cudaErrorInvalidValue);
    return fail(limit == cudaLimitDevRuntimeSyncDepth ? cudaErrorUnsupportedLimit : cudaSuccess);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    ENTER;
    const cudaError_t error = check_limit(limit);
    if (!error) limits[limit] = value;
    return error;
}

cudaError_t cudaDeviceGetLimit(size_t *pValue, enum cudaLimit limit) {
    ENTER;
    const cudaError_t error = check_limit(limit);
    if (!error) *pValue = limits[limit];
    return error;
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    ENTER;
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    ENTER;
    *flags = device_flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig) {
    ENTER;
    if (cacheConfig > cudaFuncCachePreferEqual) return fail(cudaErrorInvalidValue);
    cache_preference = cacheConfig;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *pCacheConfig) {
    ENTER;
    *pCacheConfig = cache_preference;
    return cudaSuccess;
}

// Banks have been four bytes wide, whatever is asked, since compute capability 5.0.
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) {
    return fail(config > cudaSharedMemBankSizeEightByte ? cudaErrorInvalidValue : cudaSuccess);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *pConfig) {
    if (!pConfig) return fail(cudaErrorInvalidValue);
    *pConfig = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
    if (device) return fail(cudaErrorInvalidDevice);
    return flags & cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(deviceFlags) : cudaSuccess;
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *prop) {
    return prop ? give(device, 0) : fail(cudaErrorInvalidValue);
}

// A device is no peer of itself.
cudaError_t cudaDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice) {
    return device || peerDevice ? fail(cudaErrorInvalidDevice) : give(canAccessPeer, 0);
}

cudaError_t cudaDeviceEnablePeerAccess(UNUSED int peerDevice, UNUSED unsigned flags) {
    return fail(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceDisablePeerAccess(UNUSED int peerDevice) {
    return fail(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetPCIBusId(char *pciBusId, int len, int device) {
    if (device) return fail(cudaErrorInvalidDevice);
    if (!pciBusId || len < 1 || snprintf(pciBusId, (size_t)len, "0000:00:00.0") >= len)
        return fail(cudaErrorInvalidValue);
    return cudaSuccess;
}

// As on a GPU with no profiler attached, these do nothing.
cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
cudaError_t cudaProfilerStop(void) { return cudaSuccess; }

cudaError_t cudaDeviceReset(void) {
    LOCK;
    host_waits_for_all();
    for (size_t i = heap_live()->count; i-- > 0;) {
        Allocation *allocation = heap_live()->items[i];
        if (allocation->kind == DEVICE_VARIABLE || allocation->kind == MANAGED_VARIABLE) continue;
        allocation->freed_at = host_trace();
        heap_free(allocation);
    }
    reset_variables();
    forget_errors();
    return cudaSuccess;
}

// Old programs call these by names that CUDA 12 still has.
#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
#endif
