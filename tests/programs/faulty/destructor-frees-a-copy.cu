// expect: use-after-free
// Passing an owning object by value frees its memory when the copy dies.
#include "../program.cuh"

struct Buffer {
    int *items;
    ~Buffer() { cudaFree(items); }
};

__global__ void increment(int *items) { items[threadIdx.x]++; }  // FAULT

#ifdef FIXED
static void clear(const Buffer &buffer) { cudaMemset(buffer.items, 0, 128); }
#else
static void clear(Buffer buffer) { cudaMemset(buffer.items, 0, 128); }
#endif

int main() {
    Buffer buffer;
    cudaMalloc(&buffer.items, 128);
    clear(buffer);
    increment<<<1, 32>>>(buffer.items);
    int first = 0;
    cudaMemcpy(&first, buffer.items, sizeof first, cudaMemcpyDeviceToHost);
    report(first == 1);
}
