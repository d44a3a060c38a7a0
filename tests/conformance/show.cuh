// Prints what a runtime call returned, a line for each, for comparison with a fixture.
#pragma once

#include <cstdio>
#include <cuda_runtime.h>

// The call's own error and, where it differs, the one left for cudaGetLastError().
inline void show_error(const char *call, cudaError_t returned) {
    cudaError_t left = cudaGetLastError();
    printf("%s: %s", call, cudaGetErrorName(returned));
    if (left != returned) printf(", leaving %s", cudaGetErrorName(left));
    printf("\n");
}

#define CALL(...) show_error(#__VA_ARGS__, __VA_ARGS__)
#define LAUNCH(...) (__VA_ARGS__, show_error(#__VA_ARGS__, cudaPeekAtLastError()))
#define VALUE(...) printf("%s: %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))

// An int in device memory.
inline int fetch(const void *address) {
    int value = -1;
    cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}
