// expect: global-race
// A spin lock built from relaxed atomics excludes other threads but orders nothing.
#include "../program.cuh"

struct Lock {
    int held;
    __device__ void take() {
        while (atomicCAS(&held, 0, 1) != 0) continue;
#ifdef FIXED
        __threadfence();
#endif
    }
    __device__ void give() {
#ifdef FIXED
        __threadfence();
#endif
        atomicExch(&held, 0);
    }
};

__device__ Lock lock;

__global__ void deposit(long *balance) {
    if (threadIdx.x != 0) return;
    lock.take();
    *balance += blockIdx.x;  // FAULT
    lock.give();
}

int main() {
    DeviceArray<long> balance(1, always(0));
    deposit<<<20, 32>>>(balance);
    report(balance.holds(always(190)));
}
