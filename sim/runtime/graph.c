// Issuing work, and graphs made by stream capture. A graph is the list of what was captured, and
// runs in that order in one stream.
#include "runtime/runtime.h"

#include <stdlib.h>
#include <string.h>

struct CUgraph_st {
    LIST(Work) work;
    enum cudaStreamCaptureMode mode;
    bool is_invalid;
};

struct CUgraphExec_st {
    Graph graph;
};

static void add_work(Graph *graph, const Work *work) {
    Work copy = *work;
    if (work->kind == WORK_LAUNCH) {
        const size_t bytes = parameter_buffer_bytes(work->launch.kernel);
        copy.launch.parameters = memcpy(allocate(bytes), work->launch.parameters, bytes);
    }
    if (work->kind == WORK_COPY) copy.copy.host_waits = false;
    PUSH(graph->work, copy);
}

static void free_work(Graph *graph) {
    FOR_EACH(work, graph->work) {
        if (work->kind == WORK_LAUNCH) free(work->launch.parameters);
    }
    free(graph->work.items);
}

// A host function sees what its stream has done, and may tell any other thread so.
static bool catch_up_host(Stream *stream) {
    stream_catch_up(stream);
    return !device_has_faulted() && host_waits_for(&stream->clock) == cudaSuccess;
}

static cudaError_t run_host_function(const HostWork *work, Stream *stream) {
    if (catch_up_host(stream)) work->function(work->argument);
    return cudaSuccess;
}

cudaError_t submit(const Work *work, cudaStream_t handle) {
    ENTER_STREAM(stream, handle);
    if (stream->capture) {
        if (stream->capture->is_invalid) return fail(cudaErrorStreamCaptureInvalidated);
        add_work(stream->capture, work);
        return cudaSuccess;
    }
    Graph *blocking = capture_blocking(stream);
    if (blocking) {
        blocking->is_invalid = true;
        const HostTrace trace = work->kind == WORK_HOST ? host_trace() : work->trace;
        const SourceLine where = host_line(&trace);
        Finding finding = finding_new(KIND_INVALID_CALL, &where,
                                      "the default stream is used while a graph is being captured");
        return fail_with(&finding, cudaErrorStreamCaptureImplicit,
                         "name the capturing stream in every launch, and use cudaMemcpyAsync");
    }
    if (work->kind == WORK_HOST) return run_host_function(&work->host, stream);
    return work->kind == WORK_LAUNCH ? run_launch(work, stream) : run_copy(work, stream);
}

cudaError_t refuse_in_capture(const char *call, Graph *graph) {
    graph->is_invalid = true;
    Finding finding =
        host_finding(KIND_INVALID_CALL, "%s is not allowed while a graph is being captured", call);
    return fail_with(&finding, cudaErrorStreamCaptureUnsupported,
                     "only work that a stream runs later can be captured: allocate beforehand, and "
                     "wait afterwards");
}

cudaError_t refuse_if_capturing(const char *call) {
    Graph *graph = any_capture();
    return graph && graph->mode != cudaStreamCaptureModeRelaxed ? refuse_in_capture(call, graph)
                                                                : cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData) {
    return submit(&(Work){.kind = WORK_HOST, .host = {fn, userData}}, stream);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned flags) {
    ENTER_STREAM(found, stream);
    if (flags) return fail(cudaErrorInvalidValue);
    if (found->capture) return refuse_in_capture("cudaStreamAddCallback", found->capture);
    callback(stream, catch_up_host(found) ? cudaSuccess : surface_device_fault(), userData);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    ENTER_STREAM(found, stream);
    if (!stream || stream == cudaStreamLegacy) return fail(cudaErrorStreamCaptureUnsupported);
    if (found->capture) return fail(cudaErrorIllegalState);
    found->capture = NEW(Graph, 1);
    found->capture->mode = mode;
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph) {
    ENTER_STREAM(found, stream);
    *pGraph = found->capture;
    if (!*pGraph) return fail(cudaErrorIllegalState);
    end_captures(*pGraph);
    if (!(*pGraph)->is_invalid) return cudaSuccess;
    cudaGraphDestroy(*pGraph);
    *pGraph = NULL;
    return fail(cudaErrorStreamCaptureInvalidated);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *pCaptureStatus) {
    ENTER_STREAM(found, stream);
    *pCaptureStatus = !found->capture              ? cudaStreamCaptureStatusNone
                      : found->capture->is_invalid ? cudaStreamCaptureStatusInvalidated
                                                   : cudaStreamCaptureStatusActive;
    return cudaSuccess;
}

// A node's handle only names it: no call here takes one.
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *numNodes) {
    ENTER;
    if (!graph || !numNodes) return fail(cudaErrorInvalidValue);
    for (size_t i = 0; nodes && i < *numNodes; i++)
        nodes[i] = i < graph->work.count ? (cudaGraphNode_t)&graph->work.items[i] : NULL;
    *numNodes = nodes ? MIN(*numNodes, graph->work.count) : graph->work.count;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                 unsigned long long flags) {
    ENTER;
    if (flags & cudaGraphInstantiateFlagDeviceLaunch)
        return not_simulated("a launch from a kernel");
    if (!pGraphExec || !graph) return fail(cudaErrorInvalidValue);
    *pGraphExec = NEW(struct CUgraphExec_st, 1);
    FOR_EACH(work, graph->work) add_work(&(*pGraphExec)->graph, work);
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiate(pGraphExec, graph, flags);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream) {
    ENTER;
    if (!graphExec) return fail(cudaErrorInvalidValue);
    FOR_EACH(work, graphExec->graph.work) {
        const cudaError_t error = submit(work, stream);
        if (error != cudaSuccess) return error;
    }
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    if (!graph) return fail(cudaErrorInvalidValue);
    free_work(graph);
    free(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec) {
    if (!graphExec) return fail(cudaErrorInvalidValue);
    free_work(&graphExec->graph);
    free(graphExec);
    return cudaSuccess;
}
