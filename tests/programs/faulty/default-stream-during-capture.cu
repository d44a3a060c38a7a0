// expect: invalid-call
// While a graph is being captured, one launch forgets its stream.
#include "../program.cuh"

__global__ void increment(int *counter) { ++*counter; }

int main() {
    DeviceArray<int> counter(1, always(0));
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    increment<<<1, 1, 0, stream>>>(counter);
#ifdef FIXED
    increment<<<1, 1, 0, stream>>>(counter);
#else
    increment<<<1, 1>>>(counter);  // FAULT
#endif
    if (cudaStreamEndCapture(stream, &graph) == cudaSuccess) {
        cudaGraphInstantiate(&executable, graph, 0);
        for (int round = 0; round < 3; round++) cudaGraphLaunch(executable, stream);
        cudaGraphExecDestroy(executable);
        cudaGraphDestroy(graph);
    }
    report(counter.holds(always(6)));
    cudaStreamDestroy(stream);
}
