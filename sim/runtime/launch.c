// Kernel launches: from <<<...>>> or the API, through the device's limits, to the executor.
#include "check/check.h"
#include "exec/exec.h"
#include "runtime/runtime.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARPS_IN_GRID = 1 << 24, FEWEST_RESIDENT = 64, WORKSPACE_BYTES = 16, MOST_NESTED = 16 };
#define DEFAULT_STEP_LIMIT (1ull << 29)

typedef struct {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    bool is_cooperative;
    HostTrace trace;
} Configuration;

// <<<...>>> pushes its configuration, and the kernel's stub pops it. Only the push is called from
// the student's own line.
static _Thread_local Configuration pushed[MOST_NESTED];
static _Thread_local unsigned pushed_count;
static _Thread_local bool was_popped;
static bool running_kernel;
static HostTrace last_printer;

bool is_running_kernel(void) { return running_kernel; }

void warn_of_lost_output(void) {
    if (!flush_kernel_output() || has_reporter()) return;
    const SourceLine where = host_line(&last_printer);
    Finding finding = finding_new(KIND_MISSING_WAIT, &where,
                                  "the program ends without waiting for this kernel, so a GPU may "
                                  "never show what it prints");
    finding_help(&finding, "call cudaDeviceSynchronize() after the launch");
    report(&finding);
}

// Parameters are read a word at a time.
size_t parameter_buffer_bytes(const Kernel *kernel) { return kernel->entry->parameter_bytes + 16; }

static uint64_t volume(dim3 extent) { return (uint64_t)extent.x * extent.y * extent.z; }

typedef struct {
    Text what;
    const char *help;
} Complaint;

static Complaint complaint_about(const Kernel *kernel, const Configuration *c) {
    const uint64_t threads = volume(c->block);
    const uint32_t most_threads = kernel->entry->most_threads;
    if (!c->grid.x || !c->grid.y || !c->grid.z)
        return (Complaint){text_of("0 blocks"),
                           "n / size rounds down, even inside ceil(): write (n + size - 1) / size, "
                           "and launch nothing when there is nothing to do"};
    if (!c->block.x || !c->block.y || !c->block.z)
        return (Complaint){text_of("0 threads"),
                           "round the number of threads up, as in (n + 1) / 2"};
    if (MAX(c->block.x, c->block.y) > MOST_BLOCK_THREADS || threads > MOST_BLOCK_THREADS)
        return (Complaint){
            text_of("%" PRIu64 " threads in a block; the limit is %d", threads, MOST_BLOCK_THREADS),
            "the order is <<<blocks, threads>>>; for more work, add blocks"};
    if (c->block.z > MOST_BLOCK_Z)
        return (Complaint){text_of("block.z = %u; the limit is %d", c->block.z, MOST_BLOCK_Z),
                           "put the long side of the block in x"};
    if (c->grid.x > INT32_MAX || MAX(c->grid.y, c->grid.z) > MOST_GRID_YZ)
        return (Complaint){text_of("a grid of %u x %u x %u; the limit is %d x %d x %d", c->grid.x,
                                   c->grid.y, c->grid.z, INT32_MAX, MOST_GRID_YZ, MOST_GRID_YZ),
                           "put the long side of the grid in x, and check for a negative count"};
    if (most_threads && threads > most_threads)
        return (Complaint){text_of("%" PRIu64 " threads in a block; its __launch_bounds__ allow %u",
                                   threads, most_threads),
                           "make the launch and the bounds agree"};
    if (kernel->static_shared_bytes > DEFAULT_SHARED_BYTES)
        return (Complaint){text_of("%u bytes of static shared memory; the limit is %d",
                                   kernel->static_shared_bytes, DEFAULT_SHARED_BYTES),
                           "use a smaller tile, or dynamic shared memory"};
    if (c->shared_bytes > most_dynamic_bytes(kernel))
        return (Complaint){text_of("%zu bytes of dynamic shared memory; the limit is %zu",
                                   c->shared_bytes, most_dynamic_bytes(kernel)),
                           "shared memory is for one block's tile, not the whole array; "
                           "cudaFuncSetAttribute can raise the limit"};
    FOR_EACH(variable, kernel->module->variables) {
        if ((*variable)->kind == SYMBOL_CONSTANT && (*variable)->bytes > CONSTANT_BYTES)
            return (Complaint){text_of("%u bytes of constant memory; the limit is %d",
                                       (*variable)->bytes, CONSTANT_BYTES),
                               "nvcc will not build this for a GPU: use __device__ or cudaMalloc"};
    }
    return (Complaint){0};
}

static cudaError_t refuse(FindingKind kind, const Kernel *kernel, const Configuration *c,
                          Complaint complaint, cudaError_t error) {
    const SourceLine where = host_line(&c->trace);
    Finding finding = finding_new(kind, &where, "`%s` is launched with %s", kernel->name.text,
                                  complaint.what.text);
    if (kind == KIND_LAUNCH_CONFIG)
        finding_note(&finding, NULL, "it does not run, and only cudaGetLastError() says so");
    return fail_with(&finding, error, complaint.help);
}

static cudaError_t check_configuration(const Kernel *kernel, const Configuration *c) {
    const Complaint complaint = complaint_about(kernel, c);
    if (complaint.help)
        return refuse(KIND_LAUNCH_CONFIG, kernel, c, complaint, cudaErrorInvalidValue);
    const uint64_t blocks = volume(c->grid), threads = volume(c->block);
    const unsigned resident = SM_COUNT * blocks_per_sm(kernel, (unsigned)threads, c->shared_bytes);
    if (c->is_cooperative && blocks > resident)
        return refuse(
            KIND_LAUNCH_CONFIG, kernel, c,
            (Complaint){text_of("%" PRIu64 " cooperating blocks; %u fit", blocks, resident),
                        "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor"},
            cudaErrorCooperativeLaunchTooLarge);
    if (blocks > MOST_WARPS_IN_GRID / ((threads + WARP_SIZE - 1) / WARP_SIZE))
        return refuse(
            KIND_TOO_LARGE, kernel, c,
            (Complaint){text_of("%" PRIu64 " blocks, which is more than the simulator's "
                                "%d warps",
                                blocks, MOST_WARPS_IN_GRID),
                        "check how the grid's size is worked out, or use a smaller input"},
            cudaErrorLaunchOutOfResources);
    return cudaSuccess;
}

static cudaError_t launch_kernel(const void *function, const Configuration *c, void **arguments) {
    ENTER;
    Kernel *kernel = kernel_for(function);
    if (!kernel) return fail(cudaErrorInvalidResourceHandle);
    cudaError_t error = check_configuration(kernel, c);
    if (error != cudaSuccess) return error;
    if (should_inject(SIM_FAIL_LAUNCH, &c->trace)) return fail(cudaErrorLaunchOutOfResources);

    const Work work = {.kind = WORK_LAUNCH,
                       .trace = c->trace,
                       .launch = {kernel, c->grid, c->block, (uint32_t)c->shared_bytes,
                                  c->is_cooperative, allocate(parameter_buffer_bytes(kernel))}};
    FOR_EACH(parameter, kernel->entry->parameters) {
        memcpy(work.launch.parameters + (*parameter)->index, *arguments++, (*parameter)->bytes);
    }
    error = submit(&work, c->stream);
    free(work.launch.parameters);
    return error;
}

static uint64_t step_limit(void) {
    const char *asked = getenv("SCANLAB_STEP_LIMIT");
    const double limit = asked ? strtod(asked, NULL) : 0;
    return limit >= 1 ? (uint64_t)MIN(limit, 0x1p62) : DEFAULT_STEP_LIMIT;
}

static Allocation *new_workspace(void) {
    Allocation *workspace = heap_allocate(DEVICE_VARIABLE, WORKSPACE_BYTES, NULL);
    if (!workspace) out_of_memory();
    workspace->name = text_of("the grid's barrier");
    region_mark(&workspace->region, 0, WORKSPACE_BYTES, WRITTEN);
    return workspace;
}

cudaError_t run_launch(const Work *work, Stream *stream) {
    if (device_has_faulted()) return cudaSuccess;
    const LaunchWork *w = &work->launch;
    const uint32_t threads = (uint32_t)volume(w->block);
    Allocation *workspace = w->is_cooperative ? new_workspace() : NULL;
    Launch launch = {
        .kernel = w->kernel,
        .grid = w->grid,
        .block = w->block,
        .block_count = (uint32_t)volume(w->grid),
        .thread_count = threads,
        .warp_count = (threads + WARP_SIZE - 1) / WARP_SIZE,
        .resident_limit =
            MAX(SM_COUNT * blocks_per_sm(w->kernel, threads, w->shared_bytes), FEWEST_RESIDENT),
        .dynamic_shared_bytes = w->shared_bytes,
        .parameters = w->parameters,
        .workspace = workspace ? workspace->region.base : 0,
        .order_seed = harness.order_seed,
        .loop_limit = harness.loop_limit ? harness.loop_limit : INT64_MAX,
        .step_limit = step_limit(),
        .heap_limit = kernel_heap_limit(),
        .observer = harness.observer,
        .running.operation = {.name = w->kernel->name.text,
                              .is_kernel = true,
                              .trace = work->trace},
        .stream_clock = &stream->clock,
        .lines = NEW(LineTally, line_id_count()),
    };
    if (launch.observer && launch.observer->launch) {
        const SimLaunch described = describe_launch(&launch);
        launch.observer->launch(&described);
    }
    stream_begin(stream, &launch.running);
    running_kernel = true;
    run_grid(&launch);
    running_kernel = false;
    stream_end(stream);

    set_device_fault(launch.error);
    record_launch(&launch);
    if (launch.printed_bytes) last_printer = work->trace;
    if (launch.faults.count) flush_kernel_output();
    report_faults(&launch);
    if (workspace) heap_free(workspace);
    free(launch.faults.items);
    free(launch.lines);
    return cudaSuccess;
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream) {
    pushed[pushed_count++ % MOST_NESTED] =
        (Configuration){grid, block, shared_bytes, stream, .trace = host_trace()};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes,
                                       cudaStream_t *stream) {
    const Configuration *c = &pushed[--pushed_count % MOST_NESTED];
    *grid = c->grid;
    *block = c->block;
    *shared_bytes = c->shared_bytes;
    *stream = c->stream;
    was_popped = true;
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                             size_t sharedMem, cudaStream_t stream) {
    const Configuration c = {gridDim, blockDim, sharedMem, stream,
                             .trace = was_popped ? pushed[pushed_count % MOST_NESTED].trace
                                                 : host_trace()};
    was_popped = false;
    return launch_kernel(func, &c, args);
}

// A kernel's handle is its host function.
cudaError_t __cudaGetKernel(const void **kernel, const void *function) {
    *kernel = function;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_bytes, cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                                        size_t sharedMem, cudaStream_t stream) {
    return launch_kernel(
        func, &(Configuration){gridDim, blockDim, sharedMem, stream, true, host_trace()}, args);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args) {
    LOCK;
    Configuration c = {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream,
                       .trace = host_trace()};
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttribute *attribute = &config->attrs[i];
        if (attribute->id == cudaLaunchAttributeCooperative)
            c.is_cooperative = attribute->val.cooperative;
        if (attribute->id == cudaLaunchAttributeClusterDimension)
            return not_simulated("a launch with clusters");
    }
    return launch_kernel(func, &c, args);
}
