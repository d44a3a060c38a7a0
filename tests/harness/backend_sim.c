// The harness on the simulator: takes its findings, injects failures, and refuses host-side work.
#include "backend.h"
#include "budgets.h"
#include "scanlab_sim.h"

#include <inttypes.h>
#include <limits.h>

const bool backend_is_gpu = false;

// What the simulator has said since the call began.
static struct {
    const Trial *trial;  // NULL outside a call
    bool has_fault, has_leak;
    Finding fault, leak;
} call;

// The costs of the trial's last call, to be reported only if its result is right.
static struct {
    bool is_over;
    Finding finding;
    const char *topic;
} cost;

static DeviceArray output;  // the newest

bool backend_has_injected(void) { return sim_injected_line(NULL); }

bool backend_call_did_work(void) {
    const SimTotals totals = sim_totals();
    return totals.launches || totals.bytes_set || totals.bytes_within_device ||
           totals.bytes_to_device;
}

static bool is_unwritten_read(FindingKind kind) {
    return kind == KIND_GLOBAL_UNINITIALIZED || kind == KIND_SHARED_UNINITIALIZED ||
           kind == KIND_LOCAL_UNINITIALIZED;
}

static Finding error_ignored(const char *consequence) {
    SourceLine where;
    sim_injected_line(&where);
    return finding_new(KIND_ERROR_IGNORED, &where, "when this %s fails, %s",
                       call.trial->injection == FAIL_ALLOCATION ? "allocation" : "launch",
                       consequence);
}

static const char *ignored_topic(void) {
    return call.trial->injection == FAIL_ALLOCATION ? "allocation ignored" : NULL;
}

enum { MANY_LAUNCHES = 100 };

static Finding endless_launches(void) {
    const SourceLine where = sim_launch_line(MANY_LAUNCHES);
    return finding_new(KIND_TIMEOUT, &where, "the call does not end: it keeps launching kernels");
}

// A tile's size is a power of two until it gets its gaps, which add a 32nd less the last one.
static const char *overrun_topic(const Finding *finding) {
    const SimLaunch *launch = sim_launch(sim_totals().launches - 1);
    if (finding->kind != KIND_SHARED_OUT_OF_BOUNDS || session.workspace.stage->number != 3 ||
        !launch)
        return NULL;
    const size_t bytes = launch->static_shared_bytes + launch->dynamic_shared_bytes;
    size_t plain = 1;
    while (2 * plain <= bytes) plain *= 2;
    const bool has_gaps = plain >= 256 * sizeof(int) && bytes + sizeof(int) >= plain + plain / 32;
    return has_gaps ? "past the gaps" : NULL;
}

// A fault is recorded at once, since the stage may go on to crash or to loop because of it.
static void take_finding(const Finding *finding) {
    const bool is_crash = finding->kind == KIND_CRASH || finding->kind == KIND_BROKEN_SETUP;
    if (is_crash && sim_totals().launches > SIM_KEPT_LAUNCHES) {
        // An endless recursion runs out of stack or of time, by the machine's speed.
        const Finding endless = endless_launches();
        record_finding(&endless, "host timeout");
    } else if (finding->severity == SEVERITY_UNJUDGED || finding->kind == KIND_OUT_OF_MEMORY) {
        Finding unjudged = *finding;
        unjudged.severity = SEVERITY_UNJUDGED;
        record_finding(&unjudged, NULL);
    } else if (!call.trial) {
        if (finding->kind == KIND_CRASH) record_finding(finding, NULL);
    } else if (finding->kind == KIND_LEAK) {
        if (!call.has_leak) call.leak = *finding;
        call.has_leak = true;
    } else if (finding->severity == SEVERITY_WARNING) {
        return;
    } else if (!backend_has_injected()) {
        // The optimiser's speculative loads are no fault of the student's.
        if (!call.trial->is_counted || finding->kind == KIND_CRASH)
            record_finding(finding, overrun_topic(finding));
        if (!call.has_fault) call.fault = *finding;
        call.has_fault = true;
    } else if (!is_unwritten_read(finding->kind)) {
        // Unwritten scratch is excused: it is fair to ask for the error after the last launch.
        Finding ignored = error_ignored("the code goes on as if it had not");
        finding_note(&ignored, &finding->where, "then %s", finding->message);
        record_finding(&ignored, ignored_topic());
    }
}

void backend_start(void) { sim_set_reporter(take_finding); }
void backend_stop(void) {}

void backend_describe_array(const DeviceArray *array, bool is_output) {
    if (is_output) output = *array;
    if (array->bytes == 0) return;
    sim_name_allocation(array->data, array->name);
    if (is_output) sim_mark_unwritten(array->data, array->bytes);
}

// Before the second launch, or after a call that had none.
static void note_first_launch(const SimLaunch *next) {
    (void)next;
    if (!call.trial->is_observed || sim_totals().launches != 1) return;
    session.record->first_launch_stored = sim_totals().kernels.global_written_bytes;
    session.record->first_launch_covered = sim_first_unwritten(output.data, output.bytes);
}

void backend_prepare_call(const Trial *trial) {
    sim_reset();
    call.trial = trial;
    call.has_fault = false;
    static const SimObserver observer = {.launch = note_first_launch};
    if (trial->is_observed) sim_set_observer(&observer);
    sim_set_block_order(trial->block_order);
    // Enough for one thread to walk the input many times: that is over budget, but not endless.
    sim_set_loop_limit(20000 + 16 * (uint64_t)trial->n);
    if (trial->injection != FAIL_NOTHING)
        sim_inject_failure(trial->injection == FAIL_ALLOCATION ? SIM_FAIL_ALLOCATION
                                                               : SIM_FAIL_LAUNCH,
                           trial->injection_skip);
}

static void record_shape(void) {
    session.record->bytes_stored = sim_totals().kernels.global_written_bytes;
    const SimCounts counts = sim_totals().kernels;
    session.record->short_barrier = sim_short_barrier_line();
    session.record->has_idle_barriers =
        counts.barriers > 0 && counts.shared_written_bytes == 0 && counts.shuffles == 0;
    note_first_launch(NULL);
    const SimLaunch *launch = sim_totals().launches > 0 ? sim_launch(0) : NULL;
    LaunchShape *shape = &session.record->first_launch;
    shape->blocks = launch ? (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2] : 0;
    shape->threads = launch ? (uint64_t)launch->block[0] * launch->block[1] * launch->block[2] : 0;
    shape->where =
        launch && looks_swapped(shape, call.trial->n) ? sim_launch_line(0) : (SourceLine){0};
}

static void judge_injected_failure(cudaError_t returned) {
    const cudaError_t injected = call.trial->injection == FAIL_ALLOCATION
                                     ? cudaErrorMemoryAllocation
                                     : cudaErrorLaunchOutOfResources;
    if (returned != injected)
        fail_trial(error_ignored(text("the call returns %s in place of its error, %s",
                                      cudaGetErrorName(returned), cudaGetErrorName(injected))),
                   ignored_topic());
    if (!call.has_leak) return;
    const Finding cause = error_ignored("the memory is never freed");
    finding_note(&call.leak, &cause.where, "%s", cause.message);
    fail_trial(call.leak, "leak on error");
}

static void refuse_host_work(void) {
    const SimTotals totals = sim_totals();
    if (totals.bytes_to_host == 0 && totals.host_visible_allocations == 0) return;
    const SourceLine where = sim_host_transfer_line();
    fail_trial(finding_new(
                   KIND_OVER_BUDGET, &where, "%s, and the budget for that is 0",
                   totals.bytes_to_host
                       ? text("the call copies %" PRIu64 " bytes to the host", totals.bytes_to_host)
                       : "the call takes pinned or managed memory, which the host can read"),
               "host transfer");
}

bool backend_judge_call(const Trial *trial, cudaError_t returned, cudaError_t synchronised) {
    if (session.watch != WATCH_FAULTS) {
        record_shape();
        call.has_leak = false;
    }
    if (!session.record->has_failed && session.watch & WATCH_LEAKS) sim_report_leaks();
    if (session.record->has_failed) fail_trial(session.record->finding, NULL);
    const bool has_injected = backend_has_injected();
    if (has_injected) {
        judge_injected_failure(returned);
    } else {
        if (call.has_fault && (returned != cudaSuccess || synchronised != cudaSuccess))
            fail_trial(call.fault, NULL);
        sim_inject_failure(SIM_FAIL_ALLOCATION, UINT_MAX);  // spare the harness's own allocations
        refuse_host_work();
        if (session.watch & WATCH_BUDGETS)
            cost.is_over = !within_budgets(trial, &cost.finding, &cost.topic);
    }
    call.trial = NULL;
    return !has_injected;
}

void backend_judge_costs(void) {
    if (session.record->has_failed) fail_trial(session.record->finding, NULL);
    if (call.has_leak) fail_trial(call.leak, NULL);
    if (cost.is_over) fail_trial(cost.finding, cost.topic);
}

// Processor time, so that a busy machine changes nothing, and many times what a right scan needs.
double backend_time_limit(size_t n, clockid_t *clock) {
    *clock = CLOCK_THREAD_CPUTIME_ID;
    if (session.workspace.stage->use_count > 0)  // larger code, and a sort makes up to 32 passes
        return (session.observer ? 60 : 5) + (double)n * 5e-4;
    return (session.observer ? 60 : 2) + (double)n * 1e-5;
}

bool backend_can_locate(const ucontext_t *signal_context) {
    return sim_can_find_lines(signal_context);
}

void backend_locate(Finding *finding) {
    if (finding->kind == KIND_TIMEOUT && sim_totals().launches > MANY_LAUNCHES) {
        *finding = endless_launches();
        return;
    }
    const SourceLine where = sim_interrupted_line();
    if (where.line > 0) finding->where = where;
}
