// The CUDA runtime API's shared parts.
//
// Every API function starts with ENTER, which takes the runtime's lock, and reports an error
// through fail(). Work runs at once, inside the call that issues it: streams and events only say
// which pieces of work the hardware could have overlapped.
#ifndef SIM_RUNTIME_H
#define SIM_RUNTIME_H

#include "base/report.h"
#include "exec/machine.h"

#include <cuda_runtime_api.h>

#define UNUSED __attribute__((unused))

// ---- error.c ----

typedef struct {
    bool held;
} RuntimeLock;
RuntimeLock lock_runtime(void);
void unlock_runtime(RuntimeLock *lock);
#define LOCK __attribute__((cleanup(unlock_runtime), unused)) RuntimeLock lock = lock_runtime()

// After a kernel's fault has come to light, every call fails with it.
#define ENTER                                                                                      \
    LOCK;                                                                                          \
    if (sticky_error()) return fail(sticky_error())

cudaError_t fail(cudaError_t error);  // also takes cudaSuccess
cudaError_t sticky_error(void);
void forget_errors(void);

// A kernel's fault stops later work at once, and comes to light when the host next waits.
void set_device_fault(cudaError_t error);
bool device_has_faulted(void);
cudaError_t surface_device_fault(void);

// A finding at the line of host code that is calling the runtime.
PRINTF_LIKE(2) Finding host_finding(FindingKind kind, const char *fmt, ...);
cudaError_t fail_with(Finding *finding, cudaError_t error, const char *help);
cudaError_t not_simulated(const char *what);

// ---- registry.c: what nvcc's generated code registers ----

Kernel *kernel_for(const void *host_function);  // NULL if there is none, or it cannot be read
unsigned ptx_architecture(const Kernel *kernel);
Allocation *variable_for(const void *host_variable);
void reset_variables(void);

// ---- stream.c ----

typedef struct CUstream_st Stream;
typedef struct CUgraph_st Graph;

struct CUstream_st {
    unsigned slot, flags;
    int priority;
    StreamClock clock;
    Graph *capture;
};

Stream *stream_for(cudaStream_t handle);  // NULL, after a finding, if it is not a stream
void stream_begin(Stream *stream, Running *running);
void stream_end(Stream *stream);
void stream_catch_up(Stream *stream);  // with what its next work must wait for
void end_captures(const Graph *graph);
Graph *any_capture(void);
Graph *capture_blocking(const Stream *stream);  // one that the stream would have to wait for

// ENTER, for a function that takes a stream.
#define ENTER_STREAM(stream, handle)                                                               \
    ENTER;                                                                                         \
    Stream *const stream = stream_for(handle);                                                     \
    if (!stream) return cudaErrorInvalidResourceHandle

cudaError_t host_waits_for(const StreamClock *clock);
cudaError_t host_waits_for_all(void);
const StreamClock *host_clock(void);

// ---- work: what a stream runs or a graph holds ----

typedef struct {
    Kernel *kernel;
    dim3 grid, block;
    uint32_t shared_bytes;
    bool is_cooperative;
    uint8_t *parameters;
} LaunchWork;

// A copy or a memset of `height` rows.
typedef struct {
    const char *name;
    uint8_t *to;
    const uint8_t *from;
    size_t to_pitch, from_pitch, width, height;
    uint8_t value;
    bool is_fill, host_waits;
} CopyWork;

typedef struct {
    cudaHostFn_t function;
    void *argument;
} HostWork;

typedef struct {
    enum { WORK_LAUNCH, WORK_COPY, WORK_HOST } kind;
    HostTrace trace;
    union {
        LaunchWork launch;
        CopyWork copy;
        HostWork host;
    };
} Work;

// graph.c: runs the work, or adds it to the graph that the stream is capturing.
cudaError_t submit(const Work *work, cudaStream_t handle);
cudaError_t refuse_in_capture(const char *call, Graph *graph);
cudaError_t refuse_if_capturing(const char *call);  // cudaSuccess if the call may go on

cudaError_t run_launch(const Work *work, Stream *stream);
cudaError_t run_copy(const Work *work, Stream *stream);
cudaError_t issue_copy(const CopyWork *copy, enum cudaMemcpyKind kind, cudaStream_t stream);
bool is_running_kernel(void);
void warn_of_lost_output(void);  // at the program's end
size_t parameter_buffer_bytes(const Kernel *kernel);

// ---- device.c: the simulated device's limits ----

enum {
    MOST_BLOCK_THREADS = 1024,
    MOST_BLOCK_Z = 64,
    MOST_GRID_YZ = 65535,
    DEFAULT_SHARED_BYTES = 48 << 10,
    MOST_SHARED_BYTES = 227 << 10,
    SM_SHARED_BYTES = 228 << 10,
    CONSTANT_BYTES = 64 << 10,
    SM_THREADS = 2048,
    SM_BLOCKS = 32,
    PITCH_ALIGNMENT = 512,
    HIGHEST_PRIORITY = -5,
};

size_t kernel_heap_limit(void);

// kernel_api.c
unsigned blocks_per_sm(const Kernel *kernel, unsigned threads, size_t dynamic_bytes);
size_t most_dynamic_bytes(const Kernel *kernel);

// ---- host_guard.c: host code's own faults ----

void watch_host_faults(void);
void lift_host_guards(void);
void place_host_guards(void);
void guard_upload(Allocation *allocation, size_t offset, size_t bytes);  // while guards are lifted

// The rest of a pinned or managed allocation's last page shows whether the host wrote past its end.
void fill_slack(const Allocation *allocation);
void check_slack(const Allocation *allocation);

// host_stack.c: the bytes up to the end of the call's frame; SIZE_MAX if it is not on the stack.
size_t room_on_host_stack(const void *pointer);

// ---- harness.c: the state behind scanlab_sim.h ----

typedef struct {
    SimTotals totals;
    uint64_t order_seed, loop_limit;
    const SimObserver *observer;
    LineId short_barrier;
} Harness;
extern Harness harness;

bool should_inject(SimFailure what, const HostTrace *trace);
SimLaunch describe_launch(const Launch *launch);
void record_launch(const Launch *launch);
void record_host_transfer(const HostTrace *trace);

#endif
