// expect: global-out-of-bounds
// A 2-D guard joins its tests with || where it needs &&, so the grid's overhang runs.
#include "../program.cuh"

__global__ void brighten(unsigned char *out, const unsigned char *in, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
#ifdef FIXED
    if (x < width && y < height)
#else
    if (x < width || y < height)
#endif
        out[y * width + x] = in[y * width + x] + 10;  // FAULT
}

int main() {
    const int width = 32, height = 21;
    DeviceArray<unsigned char> in(width * height, always(5)), out(width * height);
    brighten<<<dim3(2, 2), dim3(16, 16)>>>(out, in, width, height);
    report(out.holds(always(15)));
}
