// expect: global-race
// cudaMemcpy does not wait for a stream made with cudaStreamNonBlocking.
#include "../program.cuh"

__global__ void fill(int *data) { data[threadIdx.x] = 8; }  // FAULT

int main() {
    DeviceArray<int> data(32, always(0));
    cudaStream_t stream;
    cudaDeviceSynchronize();
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    fill<<<1, 32, 0, stream>>>(data);
#ifdef FIXED
    cudaStreamSynchronize(stream);
#endif
    int last;
    cudaMemcpy(&last, data + 31, sizeof last, cudaMemcpyDeviceToHost);  // FAULT
    report(last == 8);
    cudaStreamDestroy(stream);
}
