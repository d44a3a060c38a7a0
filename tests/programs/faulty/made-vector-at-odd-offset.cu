// expect: misaligned
// With -G the store is four small ones, but an optimised build stores 16 bytes at once.
#include "../program.cuh"

#ifdef FIXED
enum { PADDING = 4 };
#else
enum { PADDING = 1 };
#endif

__global__ void fill(int *out) {
    __shared__ __align__(16) int tile[8][4 + PADDING];
    int t = threadIdx.x;
    *(int4 *)tile[t] = make_int4(t, 1, 2, 3);  // FAULT
    out[t] = tile[t][0] + tile[t][1] - tile[t][3] + tile[t][2];
}

int main() {
    DeviceArray<int> out(8);
    fill<<<1, 8>>>(out);
    report(out.holds(index_itself));
}
