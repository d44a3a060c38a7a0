// expect: copy-bounds
// The host's table has more entries than the __constant__ one.
#include "../program.cuh"

#ifdef FIXED
__constant__ short palette[16];
#else
__constant__ short palette[12];
#endif

__global__ void paint(int *pixels) { pixels[threadIdx.x] = palette[threadIdx.x]; }

int main() {
    short colours[16];
    for (int i = 0; i < 16; i++) colours[i] = short(i);
    cudaMemcpyToSymbol(palette, colours, sizeof colours);  // FAULT
    DeviceArray<int> pixels(12);
    paint<<<1, 12>>>(pixels);
    report(pixels.holds(index_itself));
}
