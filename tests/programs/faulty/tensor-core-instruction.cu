// expect: not-simulated
// A right program that uses an instruction the simulator lacks. The twin holds it but never runs
// it.
#include "../program.cuh"

__global__ void transpose_fragments(unsigned *words, bool wanted) {
    unsigned x = words[threadIdx.x];
    if (wanted) asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(x));  // FAULT
    words[threadIdx.x] = x;
}

int main() {
    DeviceArray<unsigned> words(32, always(0x10001));
#ifdef FIXED
    transpose_fragments<<<1, 32>>>(words, false);
#else
    transpose_fragments<<<1, 32>>>(words, true);
#endif
    report(words.holds(always(0x10001)));
}
