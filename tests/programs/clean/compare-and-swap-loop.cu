// expect: clean
// A float maximum by compare-and-swap, started from a plain read as the CUDA guide's atomicAdd is.
#include "../program.cuh"

__device__ void atomic_max(float *address, float value) {
    int *word = reinterpret_cast<int *>(address), seen = *word, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(word, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (seen != assumed);
}

__global__ void maximum(float *best, const float *in) { atomic_max(best, in[thread_in_grid()]); }

int main() {
    DeviceArray<float> in(512, [](int i) { return i * 37 % 512; }), best(1, always(-1));
    maximum<<<8, 64>>>(best, in);
    report(best.holds(always(511)));
}
