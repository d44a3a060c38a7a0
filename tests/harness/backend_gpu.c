// The harness on a real GPU, which shows results and CUDA errors but counts and injects nothing.
#include "backend.h"

const bool backend_is_gpu = true;

void backend_start(void) { expect_cuda(cudaFree(NULL), "start CUDA"); }

// compute-sanitizer looks for leaks when the context ends.
void backend_stop(void) { cudaDeviceReset(); }

void backend_describe_array(const DeviceArray *array, bool is_output) {
    (void)array;
    (void)is_output;
}

void backend_prepare_call(const Trial *trial) { (void)trial; }

bool backend_judge_call(const Trial *trial, cudaError_t returned, cudaError_t synchronised) {
    (void)trial;
    (void)synchronised;
    if (returned == cudaErrorNoKernelImageForDevice || returned == cudaErrorUnsupportedPtxVersion)
        expect_cuda(returned, "run the stage on this GPU");
    return true;
}

void backend_judge_costs(void) {}

void backend_add_counts(const Record *record, Result *result) {
    (void)record;
    (void)result;
}

bool backend_has_injected(void) { return false; }
bool backend_call_did_work(void) { return false; }

double backend_time_limit(size_t n, clockid_t *clock) {
    *clock = CLOCK_MONOTONIC;
    return (session.is_under_sanitizer ? 60 : 10) + (double)n * 1e-6;
}

void backend_locate(Finding *finding) { (void)finding; }

bool backend_can_locate(const ucontext_t *signal_context) {
    (void)signal_context;
    return true;
}
