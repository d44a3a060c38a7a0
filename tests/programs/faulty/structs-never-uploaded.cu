// expect: global-uninitialized
// A struct with no member set is no struct with padding.
#include "../program.cuh"

struct Pixel {
    int red, green, blue;
    bool operator==(const Pixel &other) const { return red == other.red; }
};

__global__ void mirror(Pixel *out, const Pixel *in) {
    out[threadIdx.x] = in[31 - threadIdx.x];  // FAULT
}

int main() {
    auto black = [](int) { return Pixel{}; };
#ifdef FIXED
    DeviceArray<Pixel> in(32, black);
#else
    DeviceArray<Pixel> in(32);
#endif
    DeviceArray<Pixel> out(32);
    mirror<<<1, 32>>>(out, in);
    report(out.holds(black));
}
