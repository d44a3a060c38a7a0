// expect: misaligned
// Doubles are carved out of shared memory right after an odd number of ints.
#include "../program.cuh"

__global__ void weigh(double *out, int n) {
    extern __shared__ __align__(8) int pool[];
#ifdef FIXED
    double *weights = reinterpret_cast<double *>(pool + n + n % 2);
#else
    double *weights = reinterpret_cast<double *>(pool + n);
#endif
    pool[threadIdx.x] = threadIdx.x;
    weights[threadIdx.x] = 0.5;  // FAULT
    __syncthreads();
    out[threadIdx.x] = weights[n - 1 - threadIdx.x] * pool[2];
}

int main() {
    DeviceArray<double> out(7);
    weigh<<<1, 7, 128>>>(out, 7);
    report(out.holds(always(1)));
}
