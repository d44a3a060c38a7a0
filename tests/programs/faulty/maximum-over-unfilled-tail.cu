// expect: shared-uninitialized
// Threads past the end of the input leave their slots unwritten, and the tree reads them.
#include "../program.cuh"

__global__ void maximum(float *best, const float *in, int n) {
    __shared__ float slot[128];
    int t = threadIdx.x;
    if (t < n) slot[t] = in[t];
#ifdef FIXED
    if (t >= n) slot[t] = -INFINITY;
#endif
    for (int half = 64; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) slot[t] = fmaxf(slot[t], slot[t + half]);  // FAULT
    }
    if (t == 0) *best = slot[0];
}

int main() {
    DeviceArray<float> in(100, [](int i) { return -5 - i; }), best(1);
    maximum<<<1, 128>>>(best, in, 100);
    report(best.holds(always(-5)));
}
