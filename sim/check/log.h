// The record of who accessed global memory, and of which launches and copies come before which.
//
// A shadow cell holds only a Stamp: a record's number and a lane. Stamps grow with time, so most
// cells are cleared by one comparison: anything below the running operation's `floor` came before.
#ifndef SIM_LOG_H
#define SIM_LOG_H

#include "base/host_line.h"
#include "memory/region.h"
#include "ptx/code.h"
#include "scanlab_sim.h"

// One warp's access by one instruction, or a whole copy.
typedef struct {
    uint32_t operation, block, time;
    LineId line;
    uint8_t warp;
    uint8_t action;  // a SimAction
    Strength strength;
    bool polls;
    bool may_be_peeked;  // an atomic that code often precedes with a plain read of the same word
} Record;

enum { LANE_BITS = 5, CHUNK_BITS = 8, CHUNKS = 1 << (32 - LANE_BITS - CHUNK_BITS) };

extern Record *record_chunks[CHUNKS];

static inline Record *global_record(Stamp stamp) {
    const uint32_t number = stamp >> LANE_BITS;
    return &record_chunks[number >> CHUNK_BITS][number & ((1 << CHUNK_BITS) - 1)];
}

// Adds a record after `last`, which is 0 or the caller's own latest in this operation. Returns 0
// when the log is full. Several threads may call it at once.
Stamp log_record(Stamp last, const Record *record);

// For each stream, the latest of its operations that is known to be complete. Streams beyond the
// first STREAM_SLOTS share entries, which can hide a race but never invents one.
enum { STREAM_SLOTS = 64 };
typedef struct {
    uint32_t latest[STREAM_SLOTS];
} StreamClock;

void clock_join(StreamClock *into, const StreamClock *from);
bool clock_covers_all(const StreamClock *clock);

// A launch, copy or memset.
typedef struct {
    uint32_t number;  // from 1
    unsigned stream;
    const char *name;
    bool is_kernel;
    bool is_void;  // an attempt that was taken back
    HostTrace trace;
    Stamp first_stamp;
} Operation;

// The operation that is running, with what it comes after.
typedef struct {
    Operation operation;
    StreamClock after;
    Stamp floor;
} Running;

// Starts the operation in `running`, which comes after `clock`, and adds it to that clock.
void log_begin(Running *running, StreamClock *clock);

// Voids what the operation has recorded since it began or since the last call, if `take_back`, and
// goes on under a new number.
void log_split(Running *running, StreamClock *clock, bool take_back);

const Operation *logged_operation(uint32_t number);
bool comes_before(uint32_t operation, const StreamClock *clock);

// Every operation so far comes before every later one. Stamps below log_floor() mean nothing.
void log_forget(void);
Stamp log_floor(void);

#endif
