// Stage 1: the work-efficient tree scan of up to 512 items, in one block.
#include "scan.h"

enum { MAX_ITEMS = 512 };

// One block of size / 2 threads. `size` is n rounded up to a power of two.
__global__ void scan_block(int *out, const int *in, int n, int size) {
    extern __shared__ int tile[];
    const int t = threadIdx.x;
    const int first = 2 * t, second = 2 * t + 1;

    // Zeros fill the tree past n: they change no sum.
    tile[first] = first < n ? in[first] : 0;
    tile[second] = second < n ? in[second] : 0;

    // Up-sweep: the last slot of each subtree becomes the subtree's sum.
    for (int stride = 1; stride < size; stride *= 2) {
        __syncthreads();  // the level below is complete
        const int right = 2 * stride * (t + 1) - 1, left = right - stride;
        if (right < size) tile[right] += tile[left];
    }

    // Nothing comes before the whole array. Thread 0 wrote the root last, so it needs no barrier.
    if (t == 0) tile[size - 1] = 0;

    // Down-sweep: the last slot of each subtree becomes the sum of everything before the subtree.
    for (int stride = size / 2; stride > 0; stride /= 2) {
        __syncthreads();  // the level above is complete
        const int right = 2 * stride * (t + 1) - 1, left = right - stride;
        if (right < size) {
            const int left_sum = tile[left];
            tile[left] = tile[right];
            tile[right] += left_sum;
        }
    }

    // No barrier: the last level left each thread with the two slots that it stores.
    if (first < n) out[first] = tile[first];
    if (second < n) out[second] = tile[second];
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    if (n > MAX_ITEMS) return cudaErrorInvalidValue;
    if (n == 0) return cudaSuccess;

    int size = 2;
    while (size < (int)n) size *= 2;
    scan_block<<<1, size / 2, size * sizeof(int)>>>(out, in, (int)n, size);
    return cudaGetLastError();
}
