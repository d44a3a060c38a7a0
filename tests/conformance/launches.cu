// The runtime's calls for launches, streams, events and graphs: what they return and do.
#include "show.cuh"

__global__ void nothing() {}
__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }
__global__ void __launch_bounds__(128) bounded() {}

__global__ void with_shared(int *out) {
    __shared__ volatile int words[256];
    words[threadIdx.x] = 1;
    *out = words[0];
}

static int *number;

static void configurations() {
    LAUNCH(nothing<<<1, 1024>>>());
    LAUNCH(nothing<<<1, 1025>>>());
    LAUNCH(nothing<<<1, 0>>>());
    LAUNCH(nothing<<<0, 1>>>());
    LAUNCH(nothing<<<1u << 31, 1>>>());
    LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
    LAUNCH(nothing<<<dim3(1, 1, 65536), 1>>>());
    LAUNCH(nothing<<<1, dim3(1, 1, 64)>>>());
    LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
    LAUNCH(nothing<<<1, dim3(33, 32)>>>());
    LAUNCH(nothing<<<1, 1, 49152>>>());
    LAUNCH(nothing<<<1, 1, 49153>>>());
    LAUNCH(with_shared<<<1, 1, 48128>>>(number));
    LAUNCH(with_shared<<<1, 1, 48129>>>(number));
    LAUNCH(bounded<<<1, 128>>>());
    LAUNCH(bounded<<<1, 129>>>());
    CALL(cudaLaunchKernel((void *)configurations, 1, 1, nullptr));
    CALL(cudaLaunchKernel((void *)nothing, 1, 1, nullptr));
    CALL(cudaLaunchCooperativeKernel((void *)nothing, 2, 32, nullptr));
    CALL(cudaLaunchCooperativeKernel((void *)nothing, 100000, 1024, nullptr));
    cudaLaunchConfig_t config = {};
    config.gridDim = config.blockDim = dim3(1);
    CALL(cudaLaunchKernelEx(&config, append, number, 2));
    VALUE(fetch(number));
}

static void last_error() {
    nothing<<<1, 0>>>();
    nothing<<<1, 1>>>();
    VALUE(cudaDeviceSynchronize());
    VALUE(cudaPeekAtLastError());
    VALUE(cudaPeekAtLastError());
    VALUE(cudaSetDevice(99));
    VALUE(cudaGetLastError());
    VALUE(cudaGetLastError());
}

static void attributes() {
    cudaFuncAttributes seen;
    int blocks;
    CALL(cudaFuncGetAttributes(&seen, with_shared));
    VALUE(seen.sharedSizeBytes);
    VALUE(seen.maxDynamicSharedSizeBytes);
    VALUE(seen.maxThreadsPerBlock);
    VALUE(seen.ptxVersion);
    CALL(cudaFuncGetAttributes(&seen, bounded));
    VALUE(seen.maxThreadsPerBlock);
    CALL(cudaFuncGetAttributes(&seen, (void *)attributes));
    CALL(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    CALL(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, -1));
    CALL(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
    LAUNCH(nothing<<<1, 1, 60000>>>());
    LAUNCH(nothing<<<1, 1, 60001>>>());
    CALL(cudaFuncSetAttribute(nothing, cudaFuncAttributePreferredSharedMemoryCarveout, 100));
    CALL(cudaFuncSetCacheConfig(nothing, cudaFuncCachePreferShared));
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 0, 0));
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 2048, 0));
    VALUE(blocks);
}

static void devices() {
    int value;
    size_t limit;
    cudaDeviceProp properties;
    CALL(cudaGetDevice(&value));
    VALUE(value);
    CALL(cudaSetDevice(-1));
    CALL(cudaGetDeviceCount(nullptr));
    CALL(cudaGetDeviceProperties(&properties, 99));
    CALL(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
    CALL(cudaDeviceGetAttribute(&value, cudaDeviceAttr(9999), 0));
    CALL(cudaDeviceCanAccessPeer(&value, 0, 0));
    VALUE(value);
    CALL(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    CALL(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
    VALUE(limit);
    CALL(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
    VALUE(limit);
    CALL(cudaDeviceGetLimit(&limit, cudaLimit(99)));
}

static void count_call(void *calls) { ++*(int *)calls; }
static void count_callback(cudaStream_t, cudaError_t, void *calls) { count_call(calls); }

static void streams_and_events() {
    cudaStream_t stream;
    cudaEvent_t start, stop, untimed;
    unsigned flags;
    int priority, calls = 0;
    float ms = -1;
    CALL(cudaStreamCreateWithFlags(&stream, 8));
    CALL(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -1));
    CALL(cudaStreamGetFlags(stream, &flags));
    VALUE(flags);
    CALL(cudaStreamGetPriority(stream, &priority));
    VALUE(priority);
    CALL(cudaStreamQuery(stream));
    CALL(cudaLaunchHostFunc(stream, count_call, &calls));
    CALL(cudaStreamAddCallback(stream, count_callback, &calls, 0));
    CALL(cudaStreamSynchronize(stream));
    VALUE(calls);
    CALL(cudaStreamSynchronize(cudaStreamPerThread));
    CALL(cudaStreamSynchronize(cudaStreamLegacy));
    CALL(cudaStreamDestroy(nullptr));

    CALL(cudaEventCreateWithFlags(&start, 0x80));
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    CALL(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    CALL(cudaEventQuery(start));
    CALL(cudaEventSynchronize(start));
    CALL(cudaStreamWaitEvent(stream, start));
    CALL(cudaEventElapsedTime(&ms, start, stop));
    CALL(cudaEventRecord(nullptr));
    CALL(cudaEventRecord(start, stream));
    nothing<<<1, 1, 0, stream>>>();
    CALL(cudaEventRecordWithFlags(untimed, stream, cudaEventRecordDefault));
    cudaEventRecord(stop, stream);
    CALL(cudaEventSynchronize(stop));
    CALL(cudaEventElapsedTime(&ms, start, stop));
    VALUE(ms > 0);
    CALL(cudaEventElapsedTime(&ms, start, untimed));
    CALL(cudaEventElapsedTime(nullptr, start, stop));
    CALL(cudaEventDestroy(nullptr));
    for (cudaEvent_t event : {start, stop, untimed}) cudaEventDestroy(event);
    CALL(cudaStreamDestroy(stream));
}

static int capture_status(cudaStream_t stream) {
    cudaStreamCaptureStatus status;
    cudaStreamIsCapturing(stream, &status);
    return status;
}

static void graphs() {
    cudaStream_t stream, side;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    size_t nodes;
    int *scratch;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&side);
    cudaEventCreate(&event);
    cudaMemset(number, 0, sizeof *number);
    CALL(cudaStreamEndCapture(stream, &graph));
    CALL(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));

    CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    append<<<1, 1, 0, stream>>>(number, 1);
    cudaEventRecord(event, stream);
    cudaStreamWaitEvent(side, event);
    VALUE(capture_status(side));
    append<<<1, 1, 0, side>>>(number, 2);
    cudaEventRecord(event, side);
    cudaStreamWaitEvent(stream, event);
    append<<<1, 1, 0, stream>>>(number, 3);
    CALL(cudaStreamEndCapture(stream, &graph));
    VALUE(capture_status(side));
    VALUE(fetch(number));
    CALL(cudaGraphGetNodes(graph, nullptr, &nodes));
    VALUE(nodes);
    CALL(cudaGraphInstantiate(&executable, graph, 0));
    CALL(cudaGraphDestroy(graph));
    CALL(cudaGraphLaunch(executable, stream));
    CALL(cudaGraphLaunch(executable, nullptr));
    VALUE(fetch(number));
    CALL(cudaGraphExecDestroy(executable));

#define WHILE_CAPTURING(...)                                                                       \
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);                                   \
    CALL(__VA_ARGS__);                                                                             \
    VALUE(capture_status(stream));                                                                 \
    LAUNCH(nothing<<<1, 1, 0, stream>>>());                                                        \
    CALL(cudaStreamEndCapture(stream, &graph));                                                    \
    if (graph) cudaGraphDestroy(graph)
    WHILE_CAPTURING(cudaMemsetAsync(number, 0, 4, stream));
    WHILE_CAPTURING(cudaStreamSynchronize(stream));
    WHILE_CAPTURING(cudaStreamQuery(stream));
    WHILE_CAPTURING(cudaDeviceSynchronize());
    WHILE_CAPTURING(cudaMalloc(&scratch, 4));
    WHILE_CAPTURING(cudaMemcpy(&nodes, number, 4, cudaMemcpyDeviceToHost));
    VALUE(fetch(number));
    cudaEventDestroy(event);
    cudaStreamDestroy(side);
    cudaStreamDestroy(stream);
}

int main() {
    cudaMalloc(&number, sizeof *number);
    configurations();
    last_error();
    attributes();
    devices();
    streams_and_events();
    graphs();
    cudaFree(number);
}
