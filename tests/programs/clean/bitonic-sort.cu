// expect: clean
// Templates, references into shared memory, and a different owner for each slot in each step.
#include "../program.cuh"

template <class T>
__device__ void order(T &a, T &b, bool rising) {
    if ((a > b) != rising) return;
    T kept = a;
    a = b;
    b = kept;
}

template <class T, int N>
__global__ void sort(T *keys) {
    __shared__ T slot[N];
    unsigned t = threadIdx.x;
    slot[t] = keys[t];
    for (unsigned size = 2; size <= N; size *= 2) {
        for (unsigned gap = size / 2; gap > 0; gap /= 2) {
            __syncthreads();
            if ((t & gap) == 0) order(slot[t], slot[t | gap], (t & size) == 0);
        }
    }
    __syncthreads();
    keys[t] = slot[t];
}

int main() {
    DeviceArray<short> keys(256, [](int i) { return i * 77 % 256; });
    sort<short, 256><<<1, 256>>>(keys);
    report(keys.holds(index_itself));
}
