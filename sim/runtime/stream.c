// Streams and events, as clocks: each knows which work must be complete before its next starts.
#include "exec/exec.h"
#include "runtime/runtime.h"

#include <stdlib.h>
#include <time.h>

typedef struct CUevent_st {
    unsigned flags;
    bool is_recorded;
    StreamClock clock;
    struct timespec time;
    Graph *capture;
} Event;

// The legacy default stream waits for every blocking stream, and they wait for it.
static Stream legacy = {.slot = 0}, per_thread = {.slot = 1};
static StreamClock host, blocking, everything;
static LIST(Stream *) streams;
static LIST(Event *) events;

static cudaError_t report_bad_handle(const char *what) {
    Finding finding =
        host_finding(KIND_INVALID_CALL, "this %s was never created, or has been destroyed", what);
    return fail_with(&finding, cudaErrorInvalidResourceHandle,
                     "create it first, and destroy it only after its last use");
}

Stream *stream_for(cudaStream_t handle) {
    if (!handle || handle == cudaStreamLegacy) return &legacy;
    if (handle == cudaStreamPerThread) return &per_thread;
    FOR_EACH(stream, streams) {
        if (*stream == handle) return handle;
    }
    report_bad_handle("stream");
    return NULL;
}

static Event **find_event(cudaEvent_t handle) {
    FOR_EACH(event, events) {
        if (*event == handle) return event;
    }
    report_bad_handle("event");
    return NULL;
}

void stream_catch_up(Stream *stream) {
    clock_join(&stream->clock, &host);
    if (!(stream->flags & cudaStreamNonBlocking))
        clock_join(&stream->clock, stream == &legacy ? &blocking : &legacy.clock);
}

void stream_begin(Stream *stream, Running *running) {
    lift_host_guards();
    stream_catch_up(stream);
    running->operation.stream = stream->slot;
    log_begin(running, &stream->clock);
}

void stream_end(Stream *stream) {
    if (!(stream->flags & cudaStreamNonBlocking)) clock_join(&blocking, &stream->clock);
    clock_join(&everything, &stream->clock);
    place_host_guards();
}

const StreamClock *host_clock(void) { return &host; }

cudaError_t host_waits_for(const StreamClock *clock) {
    flush_kernel_output();
    lift_host_guards();
    clock_join(&host, clock);
    if (clock_covers_all(&host)) log_forget();
    place_host_guards();
    return surface_device_fault();
}

cudaError_t host_waits_for_all(void) { return host_waits_for(&everything); }

void end_captures(const Graph *graph) {
    if (per_thread.capture == graph) per_thread.capture = NULL;
    FOR_EACH(stream, streams) {
        if ((*stream)->capture == graph) (*stream)->capture = NULL;
    }
    FOR_EACH(event, events) {
        if ((*event)->capture == graph) (*event)->capture = NULL;
    }
}

Graph *any_capture(void) {
    FOR_EACH(stream, streams) {
        if ((*stream)->capture) return (*stream)->capture;
    }
    return per_thread.capture;
}

Graph *capture_blocking(const Stream *stream) {
    if (stream != &legacy) return NULL;
    FOR_EACH(other, streams) {
        if ((*other)->capture && !((*other)->flags & cudaStreamNonBlocking))
            return (*other)->capture;
    }
    return per_thread.capture;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned flags, int priority) {
    ENTER;
    static unsigned created;
    if (!pStream || flags > cudaStreamNonBlocking) return fail(cudaErrorInvalidValue);
    *pStream = NEW(Stream, 1);
    **pStream = (Stream){.slot = 2 + created++ % (STREAM_SLOTS - 2),
                         .flags = flags,
                         .priority = MIN(MAX(priority, HIGHEST_PRIORITY), 0)};
    PUSH(streams, *pStream);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags) {
    return cudaStreamCreateWithPriority(pStream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *pStream) {
    return cudaStreamCreateWithFlags(pStream, 0);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    ENTER;
    FOR_EACH(each, streams) {
        if (*each != stream) continue;
        *each = streams.items[--streams.count];
        free(stream);
        return cudaSuccess;
    }
    return report_bad_handle("stream");
}

cudaError_t cudaStreamGetFlags(cudaStream_t hStream, unsigned *flags) {
    ENTER_STREAM(found, hStream);
    *flags = found->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t hStream, int *priority) {
    ENTER_STREAM(found, hStream);
    *priority = found->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    ENTER_STREAM(found, stream);
    if (found->capture) return refuse_in_capture("waiting for a stream", found->capture);
    harness.totals.synchronizations++;
    if (found == &legacy) stream_catch_up(found);
    return host_waits_for(&found->clock);
}

// All work has run already, so asking whether it has is the same as waiting for it.
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaDeviceSynchronize(void) {
    ENTER;
    if (any_capture()) return refuse_in_capture("cudaDeviceSynchronize", any_capture());
    harness.totals.synchronizations++;
    return host_waits_for_all();
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    ENTER;
    const unsigned known = cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess;
    if (!event || flags & ~known) return fail(cudaErrorInvalidValue);
    *event = NEW(Event, 1);
    (*event)->flags = flags;
    PUSH(events, *event);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    ENTER;
    Event **found = find_event(event);
    if (!found) return cudaErrorInvalidResourceHandle;
    *found = events.items[--events.count];
    free(event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    ENTER_STREAM(found, stream);
    if (!find_event(event)) return cudaErrorInvalidResourceHandle;
    stream_catch_up(found);
    *event = (Event){event->flags, true, found->clock, .capture = found->capture};
    clock_gettime(CLOCK_MONOTONIC, &event->time);
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    return flags ? not_simulated("an external event") : cudaEventRecord(event, stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    ENTER_STREAM(found, stream);
    if (flags) return not_simulated("an external event");
    if (!find_event(event)) return cudaErrorInvalidResourceHandle;
    if (event->capture) found->capture = event->capture;
    clock_join(&found->clock, &event->clock);
    if (!(found->flags & cudaStreamNonBlocking)) clock_join(&blocking, &event->clock);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    ENTER;
    if (!find_event(event)) return cudaErrorInvalidResourceHandle;
    harness.totals.synchronizations++;
    return host_waits_for(&event->clock);
}

static bool host_has_waited_for(const Event *event) {
    for (int s = 0; s < STREAM_SLOTS; s++)
        if (event->clock.latest[s] > host.latest[s]) return false;
    return true;
}

// Only a warning: the host may have been busy for long enough, or may be polling.
static void warn_of_early_timing(void) {
    Finding finding = host_finding(
        KIND_MISSING_WAIT, "the time is asked for before the host has waited for the event");
    finding_note(&finding, NULL, "a GPU that is still busy gives cudaErrorNotReady, and no time");
    finding_help(&finding, "call cudaEventSynchronize on the later event first");
    report(&finding);
}

// This is the simulator's own time, which says nothing of a GPU's.
cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    ENTER;
    if (!ms) return fail(cudaErrorInvalidValue);
    if (!find_event(start) || !find_event(end) || !start->is_recorded || !end->is_recorded ||
        (start->flags | end->flags) & cudaEventDisableTiming)
        return fail(cudaErrorInvalidResourceHandle);
    if (!host_has_waited_for(start) || !host_has_waited_for(end)) warn_of_early_timing();
    *ms = (float)((double)(end->time.tv_sec - start->time.tv_sec) * 1e3 +
                  (double)(end->time.tv_nsec - start->time.tv_nsec) / 1e6);
    return cudaSuccess;
}
