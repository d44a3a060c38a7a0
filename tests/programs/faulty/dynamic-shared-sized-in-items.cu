// expect: shared-out-of-bounds
// The launch gives the size of dynamic shared memory in items, not bytes.
#include "../program.cuh"

template <class T>
__global__ void reverse(T *data) {
    extern __shared__ __align__(8) unsigned char bytes[];
    T *stage = reinterpret_cast<T *>(bytes);
    stage[threadIdx.x] = data[threadIdx.x];  // FAULT
    __syncthreads();
    data[threadIdx.x] = stage[blockDim.x - 1 - threadIdx.x];
}

int main() {
    DeviceArray<double> data(96, index_itself);
#ifdef FIXED
    reverse<double><<<1, 96, 96 * sizeof(double)>>>(data);
#else
    reverse<double><<<1, 96, 96>>>(data);
#endif
    report(data.holds([](int i) { return 95 - i; }));
}
