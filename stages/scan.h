// The function that stages 1 to 3 ask for. Leave this file as it is.
#ifndef SCAN_H
#define SCAN_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Sets out[i] = in[0] + ... + in[i - 1] for each i < n, so out[0] = 0.
//
// `out` and `in` are distinct device arrays of n items, and `in` is left as it was. n = 0 succeeds.
// The function frees what it allocates and returns the first CUDA error that it meets. It may
// return before its kernels end. Stage 1 returns cudaErrorInvalidValue for n > 512.
cudaError_t scan_exclusive(int *out, const int *in, size_t n);

#ifdef __cplusplus
}
#endif

// What a skeleton returns until you replace that line.
#define SCAN_NOT_STARTED cudaErrorNotYetImplemented

#endif
