// expect: global-race
// A barrier parts reads from writes inside a block, but not at the seam between two blocks.
#include "../program.cuh"

enum { N = 512 };

__global__ void difference(int *out, const int *in) {
    int i = thread_in_grid();
    int left = i > 0 ? in[i - 1] : -1;  // FAULT
    int own = in[i];
    __syncthreads();
    out[i] = own - left;  // FAULT
}

int main() {
    DeviceArray<int> in(N, index_itself);
#ifdef FIXED
    DeviceArray<int> out(N);
#else
    DeviceArray<int> &out = in;
#endif
    difference<<<N / 128, 128>>>(out, in);
    report(out.holds(always(1)));
}
