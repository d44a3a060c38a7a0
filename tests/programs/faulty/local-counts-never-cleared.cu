// expect: local-uninitialized
// A thread's own array does not start at zero either.
#include "../program.cuh"

__global__ void count_residues(int *out, const int *in) {
#ifdef FIXED
    int counts[4] = {};
#else
    int counts[4];
#endif
    for (int i = 0; i < 12; i++) counts[in[i] % 4] += 1;  // FAULT
    out[threadIdx.x] = counts[threadIdx.x];
}

int main() {
    DeviceArray<int> in(12, index_itself), out(4);
    count_residues<<<1, 4>>>(out, in);
    report(out.holds(always(3)));
}
