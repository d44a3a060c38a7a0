// The checkers that watch a running kernel.
#ifndef SIM_CHECK_H
#define SIM_CHECK_H

#include "exec/access.h"

// ---- fault.c: a launch's findings ----

// True if a finding should be written and passed to add_fault(). False for a repeat, which is
// counted, and in a speculative run, which is abandoned so that one core finds the fault again.
bool is_new_fault(Warp *warp, FindingKind kind, LineId line, LineId other_line);
Fault *add_fault(Warp *warp, const Finding *finding, LineId line, LineId other_line);

// Ends the launch with a finding, and with the error that the hardware would give.
void halt_with(Warp *warp, const Finding *finding, cudaError_t error);
void halt_too_large(Warp *warp, LineId line, const char *what);

// Reports the launch's findings, leaving out those that only follow from another.
void report_faults(Launch *launch);

// ---- describe.c: words for findings ----

SourceLine place_of(const Launch *launch, LineId line);
Text position_name(dim3 extent, uint32_t index);
Text thread_name(const Warp *warp, unsigned lane);
Text lanes_name(Lanes lanes);
Text array_name(const Launch *launch, const Region *region);
Text shared_array_name(const Kernel *kernel, size_t slot);
Text item_name(Text array, int64_t offset, unsigned bytes);
const char *action_verb(SimAction action);
void note_block(Finding *finding, const Block *block);

// ---- bounds.c ----

// Reports one lane whose address is no good: outside `region`, or in none if that is NULL.
void report_bad_address(Access *access, unsigned lane, Region *region);
void report_local_overrun(Access *access, unsigned lane);
void report_misaligned(Access *access, unsigned lane);

// ---- overrun.c ----

// Call for each access past the end of the array at this address.
void extend_overruns(Launch *launch, uint64_t array, int64_t offset);

// An array's first fault gets notes on all of them. If they are many, false for the others.
bool speaks_for_overruns(const Launch *launch, Fault *fault);

// ---- race.c, copy_race.c, handover.c, race_report.c and order.c ----

void check_races(Access *access, Lanes lanes);
void report_race(const Access *access, unsigned lane, const Record *earlier, unsigned earlier_lane);

// The same check for a copy or memset, which also leaves its stamp unless the host waits for it.
void check_copy_races(const Running *running, Region *region, size_t offset, size_t bytes,
                      SimAction action, Stamp *stamp);
void report_copy_race(const Running *running, const Region *region, size_t offset, SimAction action,
                      const Record *earlier);

// For volatile and atomic accesses to global memory: one was seen to wait, and one has been served.
void note_wait(const Access *access);
void check_handover(const Access *access, Lanes lanes);
void report_unfenced(const Access *access, unsigned lane, const Record *data, const Record *flag);

void order_start_block(Block *block);
void order_block_barrier(Block *block);
void order_warp_sync(Warp *warp, Lanes lanes);
void order_fence(Warp *warp, const Instruction *in);
void order_flag_access(const Access *access, Lanes lanes);

// For barriers among some threads: all that these lanes know, and giving it to others.
const Known *order_snapshot(Warp *warp, Lanes lanes);
void order_learn(Warp *warp, Lanes lanes, const Known *known);

// What other blocks can learn from the flag that the lane accesses.
const Known *order_released_by(const Access *access, unsigned lane);
bool is_covered(const Known *known, const Record *earlier, unsigned earlier_lane);

// Whether fences, atomics or partial barriers put an access of this launch before the lane's next.
bool is_known_to(const Warp *warp, unsigned lane, const Record *earlier, unsigned earlier_lane);

// ---- unwritten.c ----

typedef enum { USED_AS_ADDRESS, USED_TO_BRANCH, STORED_TO_GLOBAL } Use;

INLINE Lanes unwritten_in(const Warp *warp, Operand operand) {
    return is_constant(operand) ? 0 : warp->registers.unwritten[register_index(warp, operand)];
}
INLINE Origin origin_in(const Warp *warp, Operand operand, unsigned lane) {
    return warp->registers.origins[register_index(warp, operand)][lane];
}
INLINE void mark_written(Warp *warp, Operand operand, Lanes lanes) {
    warp->registers.unwritten[register_index(warp, operand)] &= ~lanes;
}
void mark_unwritten(Warp *warp, Operand operand, unsigned lane, Origin origin);

// Call before a computation, to carry unwrittenness from its sources to its results.
void track_unwritten(Warp *warp, const Instruction *in);

// Call next, if the computation divides integers: the result of dividing by zero is as good as
// unwritten. `lanes` are those whose divisor is zero.
void track_zero_divisors(Warp *warp, const Instruction *in, Lanes lanes);

// Call before a store, to set the warp's `stores_written`.
void track_store(Warp *warp, const Instruction *in);

// The origin of a value that the access reads from a cell that nothing has written.
Origin origin_at(const Access *access, unsigned lane);

// Reports the active lanes in which an operand is unwritten, and returns them.
Lanes check_written(Warp *warp, const Instruction *in, Operand operand, Use use);
void report_unwritten(Warp *warp, LineId line, unsigned lane, Origin origin, Use use);

// ---- counts.c ----

unsigned bank_conflicts(const Access *access, Lanes lanes, Conflict *worst);
void count_access(Access *access);
void count_shuffle(Warp *warp, const Instruction *in);
void add_counts(SimCounts *into, const SimCounts *from);
void add_tally(LineTally *into, const LineTally *from);
void report_bank_conflicts(const Launch *launch);

#endif
