// expect: launch-config
// More than 48 KB of dynamic shared memory has to be asked for first.
#include "../program.cuh"

enum { WORDS = 16384 };

__global__ void last_word(int *out) {
    extern __shared__ int words[];
    words[WORDS - 1] = 4;
    *out = words[WORDS - 1];
}

int main() {
    DeviceArray<int> out(1, always(0));
#ifdef FIXED
    cudaFuncSetAttribute(last_word, cudaFuncAttributeMaxDynamicSharedMemorySize, 4 * WORDS);
#endif
    last_word<<<1, 1, 4 * WORDS>>>(out);  // FAULT
    report(out.holds(always(4)));
}
