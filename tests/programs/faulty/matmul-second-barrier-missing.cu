// expect: shared-race
// A tiled matrix product refills its tiles while other threads still read them.
#include "../program.cuh"

enum { TILE = 8, N = 24 };

__global__ void multiply(float *c, const float *a, const float *b) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int base = 0; base < N; base += TILE) {
        left[y][x] = a[row * N + base + x];        // FAULT
        right[y][x] = b[(base + y) * N + column];  // FAULT
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];  // FAULT
#ifdef FIXED
        __syncthreads();
#endif
    }
    c[row * N + column] = sum;
}

int main() {
    DeviceArray<float> a(N * N, [](int i) { return i / N; }), b(N * N, [](int i) { return i % N; });
    DeviceArray<float> c(N * N);
    multiply<<<dim3(N / TILE, N / TILE), dim3(TILE, TILE)>>>(c, a, b);
    report(c.holds([](int i) { return N * (i / N) * (i % N); }));
}
