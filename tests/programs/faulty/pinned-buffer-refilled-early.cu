// expect: global-race
// The host fills the next batch while the copy of the last may still be reading it.
#include "../program.cuh"

__global__ void add(int *sum, const int *batch) { atomicAdd(sum, batch[threadIdx.x]); }

int main() {
    DeviceArray<int> batch(256), sum(1, always(0));
    int *staging;
    cudaEvent_t copied;
    cudaMallocHost(&staging, 256 * sizeof(int));
    cudaEventCreate(&copied);
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 256; i++) staging[i] = round;  // FAULT
        cudaMemcpyAsync(batch, staging, 256 * sizeof(int), cudaMemcpyHostToDevice);
        cudaEventRecord(copied);
        add<<<1, 256>>>(sum, batch);
        if (staging[0] != round) return 1;  // reading is fine
#ifdef FIXED
        cudaEventSynchronize(copied);
#endif
    }
    report(sum.holds(always(6 * 256)));
    cudaFreeHost(staging);
}
