// The executor's parts, from the top down. Functions that take a Warp and an Instruction run that
// instruction for the warp's active lanes.
#ifndef SIM_EXEC_H
#define SIM_EXEC_H

#include "exec/machine.h"

// grid.c: runs every block, and leaves the faults, counts and error in the launch.
void run_grid(Launch *launch);
void worker_start(Worker *worker, Launch *launch);
void worker_finish(Worker *worker, bool keep_counts);
uint32_t block_in_turn(const Launch *launch, uint32_t turn);
void show_progress(const Launch *launch, uint32_t blocks_done);

// parallel.c: runs the blocks from turn `first` on every core. False, with nothing changed, if they
// turn out to need running one after another.
bool run_in_parallel(Launch *launch, uint32_t first);
void lock_page(Worker *worker, Region *region, uint32_t number, bool will_write);
void unlock_page(Region *region, uint32_t number);

// Ends a speculative run, and says whether this was one.
bool abandon(Worker *worker);

// block.c
Block *block_create(Worker *worker);
void block_start(Block *block, uint32_t number);
bool block_run(Block *block);  // true when it has ended; false when another should have a turn
void block_free(Block *block);

// warp.c: runs until every path has ended, waits or has yielded.
void warp_start(Warp *warp, Lanes lanes);
void warp_run(Warp *warp);
Path *split_path(Warp *warp, Path *path, Lanes leaving);

// interpret.c: runs a path until it has to stop, or reaches `meet`, where other lanes are.
void run_path(Warp *warp, Path *path, const Instruction *meet);

// call.c
void enter_frame(Warp *warp, const Path *path);
void free_rows(RowStore *store);
void call_function(Warp *warp, Path *path, const Instruction *in);

// spin.c: loops that wait, and loops that never end.
bool is_idle_poll(Warp *warp, uint64_t what_was_read, uint64_t from, uint64_t to, bool is_global);
void note_flag_write(Warp *warp, uint64_t from, uint64_t to);
void watch_loop(Warp *warp, const Instruction *branch);

// barrier.c and collective.c
void arrive_at_barrier(Warp *warp, Path *path, const Instruction *in);
bool release_barriers(Block *block);
void report_stuck_barrier(Block *block);
bool complete_collectives(Warp *warp);
void report_stuck_collective(Warp *warp, const Path *path);

// access.c, async_copy.c, builtin.c, special.c, scalar.c
void run_access(Warp *warp, const Instruction *in);
void run_async_copy(Warp *warp, const Instruction *in);
void run_builtin(Warp *warp, const Instruction *in);
void run_special(Warp *warp, const Instruction *in);
void run_scalar(Warp *warp, const Instruction *in);

// builtin.c: writes what kernels have printed. False if there was nothing.
bool flush_kernel_output(void);

#endif
