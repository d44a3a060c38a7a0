// Two ways to check a CUDA call. A launch returns nothing: check cudaGetLastError() after it.
#ifndef CUDA_CHECK_H
#define CUDA_CHECK_H

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

// For library code, such as a stage: hands the error to the caller. It returns at once, so do not
// use it while the function holds memory that it has to free.
#define CUDA_TRY(call)                                                                             \
    do {                                                                                           \
        const cudaError_t cuda_try_error = (call);                                                 \
        if (cuda_try_error != cudaSuccess) return cuda_try_error;                                  \
    } while (0)

// For a program's main(), never for a stage: prints the error and ends the program.
#define CUDA_CHECK(call)                                                                           \
    do {                                                                                           \
        const cudaError_t cuda_check_error = (call);                                               \
        if (cuda_check_error == cudaSuccess) break;                                                \
        fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(cuda_check_error));  \
        exit(EXIT_FAILURE);                                                                        \
    } while (0)

#endif
