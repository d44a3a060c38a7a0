// Ordinary course programs, for timing the simulator. Usage: workloads NAME N
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

constexpr int THREADS = 256, TILE = 16;

// Gives each thread the sum of the values of the threads before it, by doubling steps.
__global__ void scan_tiles(int *data, int *totals, int n) {
    __shared__ int sums[2][THREADS];
    const int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    const int own = i < n ? data[i] : 0;
    int sum = own;
    for (int step = 1, side = 0; step < THREADS; step *= 2, side ^= 1) {
        sums[side][t] = sum;
        __syncthreads();
        if (t >= step) sum += sums[side][t - step];
    }
    if (i < n) data[i] = sum - own;
    if (t == THREADS - 1) totals[blockIdx.x] = sum;
}

__global__ void add_offsets(int *data, const int *offsets, int n) {
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n) data[i] += offsets[blockIdx.x];
}

__global__ void sum(const int *data, int *total, int n) {
    const int i = blockIdx.x * THREADS + threadIdx.x;
    int value = i < n ? data[i] : 0;
    for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
    if (threadIdx.x % 32 == 0) atomicAdd(total, value);
}

__global__ void histogram(const int *data, int *bins, int n) {
    __shared__ int own[THREADS];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        atomicAdd(&own[data[i] % THREADS], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void square(const int *matrix, float *product, int side) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float dot = 0;
    for (int k = 0; k < side; k += TILE) {
        left[y][x] = matrix[row * side + k + x];
        right[y][x] = matrix[(k + y) * side + column];
        __syncthreads();
        for (int j = 0; j < TILE; j++) dot += left[y][j] * right[j][x];
        __syncthreads();
    }
    product[row * side + column] = dot;
}

__global__ void waves(float *out, int n) {
    const int i = blockIdx.x * THREADS + threadIdx.x;
    const float x = float(i) / n;
    if (i < n) out[i] = sqrtf(x) + fmaxf(expf(-x) * sinf(x), 0.25) * 0.5;
}

static int blocks_for(int n) { return (n + THREADS - 1) / THREADS; }

static void scan(int *data, int n) {
    const int tiles = blocks_for(n);
    int *totals;
    cudaMalloc(&totals, tiles * sizeof(int));
    scan_tiles<<<tiles, THREADS>>>(data, totals, n);
    if (tiles > 1) {
        scan(totals, tiles);
        add_offsets<<<tiles, THREADS>>>(data, totals, n);
    }
    cudaFree(totals);
}

int main(int argc, char **argv) {
    const int n = argc == 3 ? atoi(argv[2]) : 0;
    if (n < TILE * TILE) return fputs("usage: workloads NAME N, with N at least 256\n", stderr), 2;
    const auto is = [&](const char *name) { return strcmp(argv[1], name) == 0; };

    std::vector<int> values(n);
    for (unsigned i = 0; i < values.size(); i++) values[i] = i * 2654435761u >> 27;
    int *data, *result;
    cudaMalloc(&data, n * sizeof(int));
    cudaMalloc(&result, n * sizeof(int));
    cudaMemcpy(data, values.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(result, 0, THREADS * sizeof(int));

    const int tiles = int(sqrt(n)) / TILE;
    if (is("scan"))
        scan(data, n);
    else if (is("sum"))
        sum<<<blocks_for(n), THREADS>>>(data, result, n);
    else if (is("histogram"))
        histogram<<<64, THREADS>>>(data, result, n);
    else if (is("product"))
        square<<<dim3(tiles, tiles), dim3(TILE, TILE)>>>(data, (float *)result, tiles * TILE);
    else if (is("waves"))
        waves<<<blocks_for(n), THREADS>>>((float *)result, n);
    else
        return fputs("NAME is scan, sum, histogram, product or waves\n", stderr), 2;
    cudaFree(result);
    cudaFree(data);
    return cudaDeviceSynchronize() != cudaSuccess;
}
