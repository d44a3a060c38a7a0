// expect: global-uninitialized
// A matrix-vector product adds into its output, which cudaMalloc did not clear.
#include "../program.cuh"

enum { N = 40 };

__global__ void multiply(double *y, const double *matrix, const double *x) {
    int row = threadIdx.x;
    for (int k = 0; k < N; k++) y[row] += matrix[row * N + k] * x[k];  // FAULT
}

int main() {
    DeviceArray<double> matrix(N * N, always(2)), x(N, always(3)), y(N);
#ifdef FIXED
    cudaMemset(y, 0, N * sizeof(double));
#endif
    multiply<<<1, N>>>(y, matrix, x);
    report(y.holds(always(6 * N)));
}
