// expect: clean
// Streams share one array without overlap, and are ordered by events, the default stream or the
// host.
#include "../program.cuh"

enum { CHUNK = 50, STREAMS = 3, N = CHUNK * STREAMS };

__global__ void add(int *data, const int *amount) { data[threadIdx.x] += *amount; }

int main() {
    int *host;
    cudaMallocHost(&host, N * sizeof *host);
    for (int i = 0; i < N; i++) host[i] = i;
    DeviceArray<int> data(N), amount(1, always(5));
    cudaStream_t streams[STREAMS];
    cudaEvent_t done;
    cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
    for (int s = 0; s < STREAMS; s++) {
        cudaStreamCreate(&streams[s]);
        cudaMemcpyAsync(data + s * CHUNK, host + s * CHUNK, CHUNK * sizeof *host, cudaMemcpyDefault,
                        streams[s]);
        add<<<1, CHUNK, 0, streams[s]>>>(data + s * CHUNK, amount);
    }
    add<<<1, N>>>(data, amount);
    add<<<1, N, 0, streams[0]>>>(data, amount);
    cudaEventRecord(done, streams[0]);
    cudaStreamWaitEvent(streams[1], done);
    add<<<1, N, 0, streams[1]>>>(data, amount);
    while (cudaStreamQuery(streams[1]) == cudaErrorNotReady) continue;
    add<<<1, N, 0, streams[2]>>>(data, amount);
    report(data.holds([](int i) { return i + 25; }));
    for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
    cudaEventDestroy(done);
    cudaFreeHost(host);
}
