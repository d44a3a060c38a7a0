// expect: clean
// A 3-D launch over managed memory that the host writes before and reads after, with printf.
#include "../program.cuh"

__managed__ int visited;

__global__ void add_coordinates(int *cells, int3 size) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= size.x || y >= size.y || z >= size.z) return;
    cells[(z * size.y + y) * size.x + x] += x + 10 * y + 100 * z;
    atomicAdd(&visited, 1);
    if (x + y + z == 0) printf("%s at %.1f\n", "origin", 0.0);
}

int main() {
    int *cells;
    cudaMallocManaged(&cells, 700 * sizeof *cells);
    for (int i = 0; i < 700; i++) cells[i] = 1;
    add_coordinates<<<dim3(2, 4, 3), dim3(5, 3, 3)>>>(cells, make_int3(10, 10, 7));
    cudaDeviceSynchronize();
    bool right = visited == 700;
    for (int i = 0; i < 700; i++) right = right && cells[i] == i + 1;
    report(right);
    cudaFree(cells);
}
