// A stand-in for NVIDIA's driver library, with what `scanlab doctor` calls.
//
// MOCK_INIT is cuInit's result, MOCK_DRIVER the CUDA version that it supports, and MOCK_GPU the
// compute capability of its GPUs, of which there are MOCK_COUNT.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

static int setting(const char *name, int otherwise) {
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : otherwise;
}

CUresult cuInit(unsigned int Flags) {
    return Flags ? CUDA_ERROR_INVALID_VALUE : (CUresult)setting("MOCK_INIT", CUDA_SUCCESS);
}

CUresult cuDriverGetVersion(int *driverVersion) {
    *driverVersion = setting("MOCK_DRIVER", CUDA_VERSION);
    return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **pStr) {
    *pStr = error == CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ? "mock mismatch" : "mock error";
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count) {
    *count = setting("MOCK_COUNT", 1);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev) {
    snprintf(name, (size_t)len, "Mock GPU %d", dev);
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice dev) {
    *bytes = (size_t)(8 + dev) << 30;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev) {
    const int capability = setting("MOCK_GPU", 86);
    *pi =
        attrib == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? capability / 10 : capability % 10;
    return dev < setting("MOCK_COUNT", 1) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}
