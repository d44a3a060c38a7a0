// A stand-in for NVIDIA's runtime library, with what scanlab-stage calls: it has a GPU.
#include <cuda_runtime_api.h>

cudaError_t cudaDriverGetVersion(int *driverVersion) {
    *driverVersion = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}

const char *cudaGetErrorString(cudaError_t error) { return error ? "mock error" : "no error"; }
