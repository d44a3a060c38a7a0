// expect: deadlock
// One path out of the critical section keeps the lock.
#include "../program.cuh"

__device__ int lock;

__global__ void record_best(int *best) {
    int mine = blockIdx.x % 2 ? 7 : 0;
    while (atomicCAS(&lock, 0, 1) != 0) continue;  // FAULT
    __threadfence();
#ifndef FIXED
    if (mine <= *best) return;
#endif
    *best = max(*best, mine);
    __threadfence();
    atomicExch(&lock, 0);
}

int main() {
    DeviceArray<int> best(1, always(0));
    record_best<<<8, 1>>>(best);
    report(best.holds(always(7)));
}
