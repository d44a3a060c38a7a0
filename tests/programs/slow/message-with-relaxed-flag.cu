// expect: global-race
// A message is passed under a cuda::atomic_ref flag that is stored relaxed, not with release.
#include "../program.cuh"

#include <cuda/atomic>

__global__ void pass(int *received, int *message, int *flag) {
    cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
    if (blockIdx.x == 0) {
        *message = 99;  // FAULT
#ifdef FIXED
        ready.store(1, cuda::memory_order_release);
#else
        ready.store(1, cuda::memory_order_relaxed);
#endif
    } else {
        while (!ready.load(cuda::memory_order_acquire)) continue;
        *received = *message;  // FAULT
    }
}

int main() {
    DeviceArray<int> received(1), message(1, always(0)), flag(1, always(0));
    pass<<<2, 1>>>(received, message, flag);
    report(received.holds(always(99)));
}
