// expect: clean
// The host learns that a stream's copies are done from a host function, with no CUDA call to wait.
#include "../program.cuh"

#include <semaphore.h>

static void announce(void *done) { sem_post((sem_t *)done); }

int main() {
    DeviceArray<int> item(1);
    int *given, *returned;
    sem_t done;
    sem_init(&done, 0, 0);
    cudaMallocHost(&given, sizeof(int));
    cudaMallocHost(&returned, sizeof(int));
    *given = 7;
    cudaMemcpyAsync(item, given, sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpyAsync(returned, item, sizeof(int), cudaMemcpyDeviceToHost);
    cudaLaunchHostFunc(nullptr, announce, &done);
    sem_wait(&done);
    *given = 0;
    report(*returned == 7);
    cudaFreeHost(given);
    cudaFreeHost(returned);
}
