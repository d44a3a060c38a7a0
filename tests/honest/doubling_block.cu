// Hillis-Steele in one block: a thread an item, and two buffers that swap roles.
#include "scan.h"

__global__ void doubling(int *out, const int *in, int n) {
    __shared__ int buffers[2][512];
    const int t = threadIdx.x;
    int now = 0;
    buffers[now][t] = t > 0 ? in[t - 1] : 0;
    __syncthreads();
    for (int reach = 1; reach < n; reach *= 2) {
        const int before = now;
        now = 1 - now;
        buffers[now][t] = buffers[before][t] + (t >= reach ? buffers[before][t - reach] : 0);
        __syncthreads();
    }
    out[t] = buffers[now][t];
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    if (n > 512) return cudaErrorInvalidValue;
    if (n > 0) doubling<<<1, n>>>(out, in, (int)n);
    const cudaError_t launched = cudaGetLastError();
    return launched != cudaSuccess ? launched : cudaDeviceSynchronize();
}
