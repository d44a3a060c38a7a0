// The runtime's lock, and its errors: the last one of each thread, and a kernel's, which sticks.
#include "runtime/runtime.h"

#include <pthread.h>
#include <stdarg.h>

static pthread_mutex_t runtime_mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local cudaError_t last_error;
static cudaError_t device_fault;
static bool fault_has_surfaced;

RuntimeLock lock_runtime(void) { return (RuntimeLock){pthread_mutex_lock(&runtime_mutex) == 0}; }

void unlock_runtime(RuntimeLock *lock) {
    if (lock->held) pthread_mutex_unlock(&runtime_mutex);
}

cudaError_t fail(cudaError_t error) {
    if (error != cudaSuccess) last_error = error;
    return error;
}

cudaError_t sticky_error(void) { return fault_has_surfaced ? device_fault : cudaSuccess; }
void set_device_fault(cudaError_t error) { device_fault = error; }
bool device_has_faulted(void) { return device_fault != cudaSuccess; }

cudaError_t surface_device_fault(void) {
    fault_has_surfaced = device_has_faulted();
    return fail(device_fault);
}

void forget_errors(void) {
    last_error = device_fault = cudaSuccess;
    fault_has_surfaced = false;
}

Finding host_finding(FindingKind kind, const char *fmt, ...) {
    const HostTrace trace = host_trace();
    const SourceLine where = host_line(&trace);
    Finding finding = finding_new(kind, &where, "%s", "");
    va_list args;
    va_start(args, fmt);
    vsnprintf(finding.message, sizeof finding.message, fmt, args);
    va_end(args);
    return finding;
}

cudaError_t fail_with(Finding *finding, cudaError_t error, const char *help) {
    finding_help(finding, "%s", help);
    report(finding);
    return fail(error);
}

cudaError_t not_simulated(const char *what) {
    Finding finding = host_finding(KIND_NOT_SIMULATED, "%s is not simulated", what);
    return fail_with(&finding, cudaErrorNotSupported,
                     "docs/simulator.md lists what is; check this program on a GPU");
}

// Once read, even a sticky error is gone until another call fails with it.
cudaError_t cudaPeekAtLastError(void) { return last_error; }

cudaError_t cudaGetLastError(void) {
    const cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

static const char unknown_error[] = "unrecognized error code";

const char *cudaGetErrorName(cudaError_t error) {
    switch (error) {
#define ERROR(name)                                                                                \
    case name:                                                                                     \
        return #name;
#include "error_names.def"
#undef ERROR
    default: return unknown_error;
    }
}

// A rare error is described by its name.
const char *cudaGetErrorString(cudaError_t error) {
    switch (error) {
    case cudaSuccess: return "no error";
    case cudaErrorInvalidValue: return "invalid argument";
    case cudaErrorMemoryAllocation: return "out of memory";
    case cudaErrorInitializationError: return "initialization error";
    case cudaErrorCudartUnloading: return "driver shutting down";
    case cudaErrorInvalidDevicePointer: return "invalid device pointer";
    case cudaErrorInsufficientDriver:
        return "CUDA driver version is insufficient for CUDA runtime version";
    case cudaErrorNoDevice: return "no CUDA-capable device is detected";
    case cudaErrorIllegalInstruction: return "an illegal instruction was encountered";
    case cudaErrorInvalidAddressSpace:
        return "operation not supported on global/shared address space";
    case cudaErrorInvalidConfiguration: return "invalid configuration argument";
    case cudaErrorInvalidPitchValue: return "invalid pitch argument";
    case cudaErrorInvalidSymbol: return "invalid device symbol";
    case cudaErrorInvalidMemcpyDirection: return "invalid copy direction for memcpy";
    case cudaErrorInvalidDeviceFunction: return "invalid device function";
    case cudaErrorInvalidDevice: return "invalid device ordinal";
    case cudaErrorInvalidResourceHandle: return "invalid resource handle";
    case cudaErrorIllegalState: return "the operation cannot be performed in the present state";
    case cudaErrorNotReady: return "device not ready";
    case cudaErrorIllegalAddress: return "an illegal memory access was encountered";
    case cudaErrorLaunchOutOfResources: return "too many resources requested for launch";
    case cudaErrorLaunchTimeout: return "the launch timed out and was terminated";
    case cudaErrorAssert: return "device-side assert triggered";
    case cudaErrorMisalignedAddress: return "misaligned address";
    case cudaErrorLaunchFailure: return "unspecified launch failure";
    case cudaErrorCooperativeLaunchTooLarge: return "too many blocks in cooperative launch";
    case cudaErrorNotSupported: return "operation not supported";
    case cudaErrorNoKernelImageForDevice:
        return "no kernel image is available for execution on the device";
    case cudaErrorUnsupportedLimit: return "limit is not supported on this architecture";
    case cudaErrorHostMemoryAlreadyRegistered:
        return "part or all of the requested memory range is already mapped";
    case cudaErrorHostMemoryNotRegistered:
        return "pointer does not correspond to a registered memory region";
    case cudaErrorStreamCaptureUnsupported:
        return "operation not permitted when stream is capturing";
    case cudaErrorStreamCaptureInvalidated:
        return "operation failed due to a previous error during capture";
    case cudaErrorStreamCaptureImplicit:
        return "operation would make the legacy stream depend on a capturing blocking stream";
    case cudaErrorUnknown: return "unknown error";
    default: return cudaGetErrorName(error);
    }
}
