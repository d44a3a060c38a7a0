// expect: shared-out-of-bounds
// The tile has room for one halo cell, but the stencil needs one on each side.
#include "../program.cuh"

enum { BLOCK = 64, N = 256 };

__global__ void smooth(int *out, const int *in) {
#ifdef FIXED
    __shared__ int window[BLOCK + 2];
#else
    __shared__ int window[BLOCK + 1];
#endif
    int i = thread_in_grid(), at = threadIdx.x + 1;
    window[at] = in[i + 1];
    if (at == 1) window[0] = in[i];
    if (at == BLOCK) window[at + 1] = in[i + 2];  // FAULT
    __syncthreads();
    out[i] = window[at - 1] + window[at] + window[at + 1];
}

int main() {
    DeviceArray<int> in(N + 2, index_itself), out(N);
    smooth<<<N / BLOCK, BLOCK>>>(out, in);
    report(out.holds([](int i) { return 3 * i + 3; }));
}
