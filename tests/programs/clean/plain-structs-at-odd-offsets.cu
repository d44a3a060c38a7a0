// expect: clean
// A struct of four ints, unlike an int4, needs no more alignment than an int.
#include "../program.cuh"

struct Quad {
    int a, b, c, d;
};

static __device__ Quad make_quad(int first) { return {first, first + 1, first + 2, first + 3}; }

__global__ void fill(int *out) {
    *(int3 *)out = make_int3(0, 1, 2);
    *(Quad *)(out + 3) = make_quad(3);
    int2 pair = make_int2(7, 8);
    out[8] = pair.y, out[7] = pair.x;
}

int main() {
    DeviceArray<int> out(9);
    fill<<<1, 1>>>(out);
    report(out.holds(index_itself));
}
