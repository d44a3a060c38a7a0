// Faults in a kernel, and the error that they leave on every later call. Each has its own process.
// With -DSTOPS the faults are others than a bad global address.
#include "show.cuh"

#include <cassert>
#include <cstdlib>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

__global__ void store(int *address) { *address = 1; }
__global__ void trap(int *) { __trap(); }
__global__ void fail_assertion(int *address) { assert(address == nullptr); }

__global__ void store_shared(int *address) {
    extern __shared__ int never_allocated[];
    ((volatile int *)never_allocated)[20000] = *address;
}

static std::vector<FILE *> outputs;

// A context is slow to make, so the processes run side by side.
static void after(const char *name, void (*kernel)(int *), int *(*address)(int *)) {
    outputs.push_back(tmpfile());
    if (fork() > 0) return;
    dup2(fileno(outputs.back()), STDOUT_FILENO);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    printf("-- %s\n", name);
    int *p, value;
    cudaStream_t stream;
    cudaMalloc(&p, 64);
    cudaMemset(p, 0, 64);
    kernel<<<1, 1>>>(address(p));
    CALL(cudaDeviceSynchronize());
    VALUE(cudaGetLastError());
    CALL(cudaMemcpy(&value, p, 4, cudaMemcpyDeviceToHost));
    CALL(cudaStreamCreate(&stream));
    CALL(cudaStreamSynchronize(nullptr));
    LAUNCH(store<<<1, 1>>>(p));
    CALL(cudaFree(p));
    CALL(cudaMalloc(&p, 64));
    CALL(cudaGetDeviceCount(&value));
    exit(0);
}

int main() {
#ifndef STOPS
    after("null pointer", store, [](int *) { return (int *)nullptr; });
    after("far out of bounds", store, [](int *p) { return p + (1ll << 36); });
    after("misaligned", store, [](int *p) { return (int *)((char *)p + 2); });
#else
    after("shared memory never allocated", store_shared, [](int *p) { return p; });
    after("trap", trap, [](int *p) { return p; });
    after("assertion", fail_assertion, [](int *p) { return p; });
#endif
    while (wait(nullptr) > 0) continue;
    for (FILE *output : outputs) {
        rewind(output);
        for (int c; (c = getc(output)) != EOF;) putchar(c);
    }
}
