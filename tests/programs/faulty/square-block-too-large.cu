// expect: launch-config
// 64 by 64 threads is four times what a block may have.
#include "../program.cuh"

__global__ void label(int *cells) {
    int i = (blockIdx.y * blockDim.y + threadIdx.y) * 64 + blockIdx.x * blockDim.x + threadIdx.x;
    cells[i] = i;
}

int main() {
    DeviceArray<int> cells(64 * 64, always(0));
#ifdef FIXED
    label<<<dim3(4, 4), dim3(16, 16)>>>(cells);
#else
    label<<<1, dim3(64, 64)>>>(cells);  // FAULT
#endif
    report(cells.holds(index_itself));
}
