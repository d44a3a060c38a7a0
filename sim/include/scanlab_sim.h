// What the simulator offers beyond the CUDA runtime API.
//
// A program needs none of this: linked with libscanlab_sim in place of libcudart, it prints its
// findings to standard error and exits 1 after an error, or 3 when it could not be judged. A test
// harness uses these calls to take the findings itself, read counters and inject faults.
//
// Every launch and copy has finished when its call returns; streams only decide what races.
#ifndef SCANLAB_SIM_H
#define SCANLAB_SIM_H

#include "finding.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Findings ----

// Called on the calling thread for each distinct finding, first cause first, before the CUDA call
// that met it returns. With a reporter the simulator prints nothing, leaves the exit status alone
// and looks for leaks only when asked. After a crash in host code the reporter is called from the
// signal handler, and the process then dies of that signal.
typedef void SimReporter(const Finding *finding);
void sim_set_reporter(SimReporter *reporter);

// Starts a new experiment: forgets findings, counters, launches, injected faults and CUDA errors,
// sticky ones too. Allocations stay, but no longer count as leaks.
void sim_reset(void);

// Reports each allocation made since sim_reset() that is still live, and returns how many.
size_t sim_report_leaks(void);

// For a signal or exit handler: the line where host code was stuck. That is the innermost one on
// the thread's stack that is neither the handler's nor in a CUDA or system header.
SourceLine sim_interrupted_line(void);

// Finding a line allocates memory, so a handler must not try if the signal came inside the C
// library, where malloc() may be half done. `context` is the third argument of the handler.
struct ucontext_t;
bool sim_can_find_lines(const struct ucontext_t *context);

// ---- Memory ----

// Gives the allocation at `pointer` the name that findings use for it.
void sim_name_allocation(const void *pointer, const char *name);

// The offset of the first byte of a device range that was never written, or `bytes`.
size_t sim_first_unwritten(const void *pointer, size_t bytes);

// Marks a device range as never written, and keeps its bytes: for poisoned outputs.
void sim_mark_unwritten(void *pointer, size_t bytes);

// ---- Counters, since sim_reset() ----

typedef struct {
    uint64_t global_read_bytes, global_written_bytes;  // an atomic counts as both
    uint64_t shared_read_bytes, shared_written_bytes;
    uint64_t global_sectors;  // 32-byte sectors touched, summed over warp accesses
    uint64_t bank_conflicts;  // passes beyond the fewest possible for the access's width
    uint64_t shuffles;        // shuffles, matches and warp reductions, summed over threads
    uint64_t barriers;        // block barriers passed by the block that passes most
    uint64_t depth;           // shared and global accesses and shuffles of the busiest thread
} SimCounts;

typedef struct {
    const char *kernel;  // its name in the source, without parameters
    unsigned grid[3], block[3];
    size_t static_shared_bytes, dynamic_shared_bytes;
    SimCounts counts;
} SimLaunch;

// Polling an unchanged flag counts once, however long the wait, so counts do not depend on the
// order of blocks more than the algorithm itself does.
typedef struct {
    SimCounts kernels;  // each field summed over the launches
    uint64_t launches, allocations, frees, synchronizations;
    uint64_t host_visible_allocations;  // pinned and managed ones, also counted in `allocations`
    uint64_t bytes_to_host, bytes_to_device, bytes_within_device, bytes_set;  // copies and memsets
} SimTotals;

SimTotals sim_totals(void);

// Launches that ran, for index < sim_totals().launches. NULL past the first SIM_KEPT_LAUNCHES.
enum { SIM_KEPT_LAUNCHES = 4096 };
const SimLaunch *sim_launch(size_t index);
SourceLine sim_launch_line(size_t index);

// The line of the first copy to the host, or pinned or managed allocation.
SourceLine sim_host_transfer_line(void);

// A barrier that a block passed after some of its threads had returned, which CUDA allows but is
// seldom meant. Its line is 0 if there is none.
SourceLine sim_short_barrier_line(void);

// Counts for each source line that touched memory or shuffled, by file and line. Here `depth`
// counts accesses and shuffles summed over threads, and `barriers` is 0.
typedef struct {
    const char *file;
    int line;
    SimCounts counts;
} SimLineCounts;

// The array is valid until the next call.
size_t sim_line_counts(const SimLineCounts **lines);

// ---- Unfriendly conditions, until sim_reset() ----

typedef enum { SIM_FAIL_ALLOCATION, SIM_FAIL_LAUNCH } SimFailure;

// Makes one call fail without a finding: the allocation or launch that follows `skip` others.
// It returns cudaErrorMemoryAllocation, or leaves cudaErrorLaunchOutOfResources; neither is sticky.
void sim_inject_failure(SimFailure what, unsigned skip);

// Whether the injected failure has happened, and at which line.
bool sim_injected_line(SourceLine *where);

// Picks another order in which blocks start. The default seed is 0.
void sim_set_block_order(uint64_t seed);

// A thread that takes this many backward branches in one launch is reported as a `timeout`.
void sim_set_loop_limit(uint64_t iterations);

// ---- Watching one block run ----

// A shuffle shows as an array with a slot for each thread: each lane writes its own, then reads
// one.
typedef enum { SIM_SHARED, SIM_GLOBAL, SIM_SHUFFLE } SimSpace;
typedef enum { SIM_READ, SIM_WRITE, SIM_ATOMIC } SimAction;

// One warp's access to one array. Lanes outside `lanes` hold nothing.
typedef struct {
    SimSpace space;
    SimAction action;
    const char *array;  // its name in the source, or a description
    uint64_t array_address;
    size_t array_bytes;
    const char *file;
    int line;
    unsigned warp, width;  // width in bytes
    bool is_float;
    uint32_t lanes, stray_lanes, unwritten_lanes;  // stray lanes are outside the array
    int64_t offset[32];                            // bytes from the array's start
    uint32_t value[32][4];                         // the first 16 bytes read or written
    unsigned first_bank;                           // the bank of the array's first word
    unsigned conflicts;
} SimAccess;

// Any callback may be NULL. While an observer is set, launches run on the calling thread, and
// the callbacks after `wants_block` come only for blocks that it accepted. Blocks that wait for
// each other interleave, so each call names its block by its linear index.
typedef struct {
    void (*launch)(const SimLaunch *launch);  // before it runs, so without counts
    bool (*wants_block)(uint64_t block);
    void (*access)(uint64_t block, const SimAccess *access);
    void (*barrier)(uint64_t block, const char *file, int line);
    void (*finding)(uint64_t block, const Finding *finding);  // right after the faulty access
    void (*block_end)(uint64_t block);  // not after a finding that halts the launch
} SimObserver;

void sim_set_observer(const SimObserver *observer);

#ifdef __cplusplus
}
#endif
#endif
