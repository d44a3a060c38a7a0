// expect: global-race
// The consumer runs in another stream and never waits for the producer's event.
#include "../program.cuh"

__global__ void produce(int *queue) { queue[threadIdx.x] = threadIdx.x; }  // FAULT

__global__ void consume(int *out, const int *queue) {
    out[threadIdx.x] = 2 * queue[threadIdx.x];  // FAULT
}

int main() {
    DeviceArray<int> queue(64, always(0)), out(64);
    cudaStream_t producer, consumer;
    cudaEvent_t produced;
    cudaStreamCreate(&producer);
    cudaStreamCreate(&consumer);
    cudaEventCreate(&produced);
    produce<<<1, 64, 0, producer>>>(queue);
    cudaEventRecord(produced, producer);
#ifdef FIXED
    cudaStreamWaitEvent(consumer, produced);
#endif
    consume<<<1, 64, 0, consumer>>>(out, queue);
    report(out.holds([](int i) { return 2 * i; }));
    cudaEventDestroy(produced);
    cudaStreamDestroy(producer);
    cudaStreamDestroy(consumer);
}
