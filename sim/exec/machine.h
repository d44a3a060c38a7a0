// The simulated GPU while it runs a launch.
//
// A Launch is run by Workers, one for each core in use. A worker holds Blocks, a block holds Warps,
// and a warp's lanes are split into Paths: lanes at the same instruction, which run together.
#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include "check/known.h"
#include "check/log.h"
#include "exec/kernel.h"
#include "exec/row.h"
#include "memory/heap.h"

#include <driver_types.h>
#include <vector_types.h>

// What an access costs in steps, beyond its instruction. The limit on steps then bounds a loop's
// time and memory whatever it does.
enum { ACCESS_STEPS = 8, STRONG_LANE_STEPS = 4, KEPT_RECORD_STEPS = 96 };

enum { MOST_WARPS = 32, BARRIERS = 16, SM_COUNT = 8 };

typedef struct Launch Launch;
typedef struct Worker Worker;
typedef struct Block Block;

// One chain of calls from the kernel. Lanes with the same Context have the same frame.
typedef struct Context {
    const struct Context *caller;
    const Instruction *call;
    const Function *function;
    uint32_t number, depth;
    uint32_t first_row;
    uint32_t local_start, local_end;  // bytes
    LineId line;                      // the student's line that led here
} Context;

typedef enum { RUNNABLE, YIELDED, AT_COLLECTIVE, AT_BARRIER } PathState;

typedef struct {
    Lanes lanes;  // none once the path has ended
    PathState state;
    const Instruction *next;  // or the one that it waits at
    const Context *context;
    unsigned barrier;
} Path;

// Rows that remember which lanes hold an unwritten value: a warp's registers, or its local memory.
typedef struct {
    Row *rows;
    Lanes *unwritten;
    Lanes *untouched;  // of local memory: nothing was stored, so there is no Origin yet
    Origin (*origins)[WARP_SIZE];
    uint32_t capacity;
} RowStore;

// What a thread has learnt through fences and atomics (check/order.c).
typedef enum { BLOCK_SCOPE, DEVICE_SCOPE, SCOPES } Scope;
typedef struct {
    const Known *known;
    const Known *seen[SCOPES];      // read from flags; known after the next fence
    const Known *released[SCOPES];  // known at the last fence; goes out with a write to a flag
} View;

typedef struct {
    uint32_t time;         // of the accesses that it makes now
    uint32_t synced_time;  // of the last __syncwarp of all its lanes
    bool has_pairs, has_views;
    uint32_t pairs[WARP_SIZE][WARP_SIZE];  // when each lane last synced with each other lane
    View views[WARP_SIZE];
} WarpOrder;

// A cp.async that has not been waited for.
typedef struct {
    const Instruction *in;
    LineId line;
    unsigned lane;
    uint32_t group, to, bytes_to_read;
    uint64_t from;
} PendingCopy;

typedef struct {
    const Instruction *in;
    const Context *context;
    uint32_t time;
    Stamp stamp;
} RecentRecord;

enum { RECENT_RECORDS = 8, RECENT_POLLS = 8 };
enum { SPARE_ROWS = MOST_RESULTS + 1 };  // after each frame, for built-in calls and copies

typedef struct {
    Row depth;      // accesses and shuffles made by each lane
    Row *banks[2];  // the running path's frame and constants
    Lanes active;   // the running path's lanes
    Lanes live;     // those that exist and have not exited
    const Context *context;
    Block *block;
    unsigned index;

    Path paths[WARP_SIZE + 1];
    unsigned path_count;
    RowStore registers, locals;
    bool has_unwritten;    // in any register, ever: until then nothing needs tracking
    Lanes stores_written;  // the lanes with a written word in the store, or its run
    uint64_t loops;        // backward branches taken

    RecentRecord recent[2][RECENT_RECORDS];  // for shared and for global memory
    uint64_t polls[RECENT_POLLS];            // hashes of the latest reads of flags
    unsigned next_poll;
    uint64_t idle_state;  // a hash of its variables when it last waited
    bool is_idle;         // it has read again a flag that has not changed

    LIST(PendingCopy) copies;
    uint32_t copy_group[WARP_SIZE];
    WarpOrder order;
} Warp;

typedef struct {
    Lanes lanes[MOST_WARPS];
    uint32_t arrived, expected, votes;
    const Instruction *first;  // where the first thread arrived
    const Context *first_context;
    unsigned first_thread;
    const Known *known;
} Barrier;

// The write of a flag that a block has waited for, and what came with it (check/handover.c).
typedef struct {
    Stamp write;
    uint32_t block;
    const Known *released;
} Awaited;

struct Block {
    Worker *worker;
    Launch *launch;
    uint32_t number, id[3];
    Warp *warps;
    unsigned live_threads;
    Barrier barriers[BARRIERS];
    uint32_t busy_barriers, barriers_passed;
    LineId short_barrier;  // the first that it passed after some of its threads had returned

    Region *arrays;  // as in the kernel's list
    LIST(Record) records;
    Stamp floor;  // that of records[0]: anything older in shared memory is behind a barrier
    uint32_t barrier_time;
    View view;                   // what every thread has, since a barrier
    Awaited awaited[WARP_SIZE];  // the latest, by lane

    uint64_t steps;   // its work so far; a simple instruction is 1
    uint64_t cycles;  // what clock() reads
    unsigned turns_given;
    bool gives_turn, is_waiting, is_asleep;
    uint64_t watch_from, watch_to;  // the flags that it waits for
    bool is_observed;
};

// The worst bank conflict of a line.
typedef struct {
    uint32_t extra_passes, block, warp;
    uint32_t array, bytes, bank, lanes[2], offsets[2];
} Conflict;

typedef struct {
    SimCounts counts;
    Conflict worst;
    bool is_short_barrier;
} LineTally;

// What has been released through one flag.
typedef struct {
    const Known *known[SCOPES];
    uint32_t block;  // the one that known[BLOCK_SCOPE] is for
} Flag;

typedef struct {
    Region *region;
    uint32_t page;
    uint8_t *copy;  // its bytes and then its cells' states; NULL if it was all zero
} SavedPage;

struct Worker {
    Launch *launch;
    bool is_speculative;  // other workers run too, and all that they do may be taken back
    LIST(Block *) resident;

    Arena arena;
    Context root;
    Table context_numbers;
    LIST(const Context *) contexts;
    Allocation *last_allocation;

    uint32_t clock;
    Stamp last_stamp;
    Arena facts;
    Table flag_numbers;
    LIST(Flag) flags;
    Table waits;          // the accesses that have been seen to wait for a flag
    uint64_t idle_polls;  // since anything changed

    LineTally *lines;
    uint64_t depth, barriers;

    LIST(SavedPage) saved;
    LIST(uint8_t *) slabs;
    size_t slab_left;
    Region *too_coarse;  // the shadow that ended the speculation, and the cell size it needs
    unsigned wanted_shift;
};

typedef struct {
    uint64_t array;  // the address of the array whose end a fault passes, or 0
    unsigned item_bytes;
    int64_t first, furthest;  // indices: the fault's own, and the launch's largest since
} Overrun;

typedef struct {
    Finding finding;
    LineId line, other_line;
    Overrun overrun;
} Fault;

struct Launch {
    Row thread_ids[MOST_WARPS][3];
    Kernel *kernel;
    dim3 grid, block;
    uint32_t block_count, thread_count, warp_count, resident_limit;
    uint32_t dynamic_shared_bytes;
    const uint8_t *parameters;
    uint64_t workspace;  // of a cooperative launch
    uint64_t order_seed, order_step, loop_limit, step_limit;
    size_t heap_limit;  // for malloc() in kernels
    const SimObserver *observer;

    Running running;
    StreamClock *stream_clock;
    uint32_t first_operation;  // a launch takes a new number when it starts or ends speculating

    atomic_bool halted;
    bool communicates;  // blocks have used flags or atomics in global memory
    bool needs_one_core;
    size_t printed_bytes;
    LIST(Fault) faults;
    cudaError_t error;  // what the hardware would report
    const Instruction *widest_loop;
    const Context *widest_context;

    LineTally *lines;
    SimCounts counts;
};

INLINE Row *row(const Warp *warp, Operand operand) {
    return &warp->banks[is_constant(operand)][operand_index(operand)];
}

// A register's place in the warp's RowStore.
INLINE uint32_t register_index(const Warp *warp, Operand operand) {
    return warp->context->first_row + operand_index(operand);
}

INLINE LineId line_in(const Context *context, const Instruction *in) {
    return in->line != NO_LINE ? in->line : context->line;
}

INLINE unsigned thread_of(const Warp *warp, unsigned lane) {
    return warp->index * WARP_SIZE + lane;
}

INLINE bool is_halted(const Launch *launch) {
    return atomic_load_explicit(&launch->halted, memory_order_relaxed);
}

// Makes the path's lanes and frame the ones that row() and the checkers see.
INLINE void focus(Warp *warp, const Path *path) {
    warp->active = path->lanes;
    warp->context = path->context;
    warp->banks[0] = &warp->registers.rows[path->context->first_row];
    warp->banks[1] = path->context->function->constants;
}

#endif
