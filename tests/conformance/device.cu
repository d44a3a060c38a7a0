// The limits that every current GPU shares, and the names and texts of the runtime's errors.
#include "show.cuh"

// A limit must read the same as a property and as an attribute.
#define LIMIT(field, attribute)                                                                    \
    VALUE(device.field);                                                                           \
    VALUE(attribute_value(cudaDevAttr##attribute))

static int attribute_value(cudaDeviceAttr attribute) {
    int value = -1;
    cudaDeviceGetAttribute(&value, attribute, 0);
    return value;
}

int main() {
    cudaDeviceProp device;
    CALL(cudaGetDeviceProperties(&device, 0));
    LIMIT(warpSize, WarpSize);
    LIMIT(maxThreadsPerBlock, MaxThreadsPerBlock);
    LIMIT(maxThreadsDim[0], MaxBlockDimX);
    LIMIT(maxThreadsDim[1], MaxBlockDimY);
    LIMIT(maxThreadsDim[2], MaxBlockDimZ);
    LIMIT(maxGridSize[0], MaxGridDimX);
    LIMIT(maxGridSize[1], MaxGridDimY);
    LIMIT(maxGridSize[2], MaxGridDimZ);
    LIMIT(sharedMemPerBlock, MaxSharedMemoryPerBlock);
    LIMIT(reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock);
    LIMIT(totalConstMem, TotalConstantMemory);
    LIMIT(regsPerBlock, MaxRegistersPerBlock);
    LIMIT(regsPerMultiprocessor, MaxRegistersPerMultiprocessor);
    LIMIT(memPitch, MaxPitch);
    LIMIT(textureAlignment, TextureAlignment);
    LIMIT(unifiedAddressing, UnifiedAddressing);
    LIMIT(managedMemory, ManagedMemory);
    LIMIT(canMapHostMemory, CanMapHostMemory);
    LIMIT(concurrentKernels, ConcurrentKernels);
    LIMIT(cooperativeLaunch, CooperativeLaunch);
    LIMIT(memoryPoolsSupported, MemoryPoolsSupported);

    for (int code :
         {0,   1,   2,   3,   4,   9,   12,  13,  17,  21,  35,  98,  100, 101, 209, 400, 401, 600,
          700, 701, 702, 710, 712, 713, 715, 716, 717, 719, 720, 801, 900, 901, 906, 998, 999})
        printf("%d %s: %s\n", code, cudaGetErrorName(cudaError_t(code)),
               cudaGetErrorString(cudaError_t(code)));
}
