// What scanlab_sim.h offers a test harness, and the verdict of a program that has none.
#include "check/check.h"
#include "runtime/runtime.h"

#include <stdlib.h>
#include <string.h>

Harness harness;

typedef struct {
    SimLaunch launch;
    HostTrace trace;
} KeptLaunch;

static KeptLaunch launches[SIM_KEPT_LAUNCHES];
static LIST(SimCounts) counts_by_line;
static HostTrace first_host_transfer;

static struct {
    enum { UNARMED, ARMED, FIRED } state;
    SimFailure what;
    unsigned skip;
    HostTrace trace;
} injection;

void sim_reset(void) {
    LOCK;
    host_waits_for_all();
    forget_errors();
    forget_findings();
    harness = (Harness){.observer = harness.observer};
    counts_by_line.count = 0;
    first_host_transfer.count = 0;
    injection.state = UNARMED;
    FOR_EACH(allocation, *heap_live())(*allocation)->counts_as_leak = false;
}

void sim_set_block_order(uint64_t seed) { harness.order_seed = seed; }
void sim_set_loop_limit(uint64_t iterations) { harness.loop_limit = iterations; }
void sim_set_observer(const SimObserver *observer) { harness.observer = observer; }
SimTotals sim_totals(void) { return harness.totals; }

SourceLine sim_interrupted_line(void) { return host_line_beyond(__builtin_return_address(0)); }

bool sim_can_find_lines(const ucontext_t *context) {
    return !is_in_c_library(interrupted_instruction(context));
}

size_t sim_report_leaks(void) {
    LOCK;
    size_t leaks = 0;
    FOR_EACH(each, *heap_live()) {
        const Allocation *allocation = *each;
        if (!allocation->counts_as_leak) continue;
        leaks++;
        const SourceLine where = host_line(&allocation->made_at);
        Finding finding =
            finding_new(KIND_LEAK, &where, "the %u bytes allocated here are never freed",
                        allocation->region.size);
        finding_help(&finding, "call %s on every path, early returns too",
                     allocation->kind == PINNED_MEMORY ? "cudaFreeHost" : "cudaFree");
        report(&finding);
    }
    return leaks;
}

// A library's destructors run after the program's own, which may still free memory.
__attribute__((destructor)) static void give_verdict(void) {
    warn_of_lost_output();
    if (!has_reporter() && !has_reported_error()) sim_report_leaks();
    exit_with_verdict();
}

static Allocation *holding_range(const void *pointer, size_t bytes) {
    Allocation *a = heap_holding((uintptr_t)pointer);
    return a && !a->freed && bytes <= a->region.base + a->region.size - (uintptr_t)pointer ? a
                                                                                           : NULL;
}

void sim_name_allocation(const void *pointer, const char *name) {
    LOCK;
    Allocation *allocation = holding_range(pointer, 0);
    if (allocation) allocation->name = text_of("%s", name);
}

size_t sim_first_unwritten(const void *pointer, size_t bytes) {
    LOCK;
    const Allocation *a = holding_range(pointer, bytes);
    return a ? region_span(&a->region, (uintptr_t)pointer - a->region.base, bytes, WRITTEN) : 0;
}

void sim_mark_unwritten(void *pointer, size_t bytes) {
    LOCK;
    Allocation *allocation = holding_range(pointer, bytes);
    if (!allocation) return;
    allocation->may_hide_data = true;
    region_mark(&allocation->region, (uintptr_t)pointer - allocation->region.base, bytes,
                NEVER_WRITTEN);
}

SimLaunch describe_launch(const Launch *launch) {
    return (SimLaunch){.kernel = launch->kernel->name.text,
                       .grid = {launch->grid.x, launch->grid.y, launch->grid.z},
                       .block = {launch->block.x, launch->block.y, launch->block.z},
                       .static_shared_bytes = launch->kernel->static_shared_bytes,
                       .dynamic_shared_bytes = launch->dynamic_shared_bytes,
                       .counts = launch->counts};
}

void record_launch(const Launch *launch) {
    if (harness.totals.launches < SIM_KEPT_LAUNCHES)
        launches[harness.totals.launches] =
            (KeptLaunch){describe_launch(launch), launch->running.operation.trace};
    harness.totals.launches++;
    add_counts(&harness.totals.kernels, &launch->counts);
    for (size_t line = 0; line < line_id_count(); line++) {
        if (line == counts_by_line.count) PUSH(counts_by_line, (SimCounts){0});
        add_counts(&counts_by_line.items[line], &launch->lines[line].counts);
        if (harness.short_barrier == NO_LINE && launch->lines[line].is_short_barrier)
            harness.short_barrier = (LineId)line;
    }
}

SourceLine sim_short_barrier_line(void) { return line_source(harness.short_barrier); }

const SimLaunch *sim_launch(size_t index) {
    return index < MIN(harness.totals.launches, SIM_KEPT_LAUNCHES) ? &launches[index].launch : NULL;
}

SourceLine sim_launch_line(size_t index) {
    return sim_launch(index) ? host_line(&launches[index].trace) : (SourceLine){0};
}

static int by_place(const void *left, const void *right) {
    const SimLineCounts *a = left, *b = right;
    const int by_file = strcmp(a->file, b->file);
    return by_file ? by_file : a->line - b->line;
}

size_t sim_line_counts(const SimLineCounts **lines) {
    static LIST(SimLineCounts) listed;
    listed.count = 0;
    for (LineId line = NO_LINE + 1; line < counts_by_line.count; line++)
        if (counts_by_line.items[line].depth)
            PUSH(listed,
                 (SimLineCounts){line_file(line), line_number(line), counts_by_line.items[line]});
    if (listed.count) qsort(listed.items, listed.count, sizeof *listed.items, by_place);
    *lines = listed.items;
    return listed.count;
}

void record_host_transfer(const HostTrace *trace) {
    if (!first_host_transfer.count) first_host_transfer = *trace;
}

SourceLine sim_host_transfer_line(void) { return host_line(&first_host_transfer); }

void sim_inject_failure(SimFailure what, unsigned skip) {
    injection.state = ARMED;
    injection.what = what;
    injection.skip = skip;
}

bool should_inject(SimFailure what, const HostTrace *trace) {
    if (injection.state != ARMED || injection.what != what || injection.skip-- > 0) return false;
    injection.state = FIRED;
    injection.trace = *trace;
    return true;
}

bool sim_injected_line(SourceLine *where) {
    if (injection.state == FIRED && where) *where = host_line(&injection.trace);
    return injection.state == FIRED;
}
