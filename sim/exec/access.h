// One warp's load, store or atomic on its way through the executor and the checkers.
#ifndef SIM_ACCESS_H
#define SIM_ACCESS_H

#include "exec/machine.h"

typedef struct {
    Row low, high;  // each lane's generic address
    Row offset;     // in the region
    Warp *warp;
    const Instruction *in;
    LineId line;
    SimAction action;
    unsigned bytes;          // for each lane
    const Operand *data;     // the rows that are stored, or an atomic's operands
    const Operand *results;  // the rows that are loaded
    Region *region;          // of the lanes being served
    bool changed_memory;     // set by atomics and strong stores
    Lanes shared, global;    // the lanes served so far from each space
    uint64_t sectors;
} Access;

INLINE uint64_t address_of(const Access *access, unsigned lane) {
    return join_halves(access->low.lane[lane], access->high.lane[lane]);
}

INLINE unsigned rows_in(const Access *access) { return (access->bytes + 3) / 4; }

// Whether all 32 lanes access one item each of a run.
INLINE bool is_contiguous(const Access *access, Lanes lanes) {
    const uint32_t start = access->offset.lane[0], step = access->bytes;
    return lanes == ALL_LANES && access->offset.lane[1] == start + step &&
           !LANES_WHERE(i, access->offset.lane[i] != start + (uint32_t)i * step);
}

// access.c: checks and performs an access whose addresses are set.
void perform_access(Access *access, Lanes lanes);
void give_zeros(Access *access, Lanes lanes);  // the result of a load that went wrong

// transfer.c, atomic.c and local.c move the data, for lanes that are known to be in bounds.
void load_lanes(Access *access, Lanes lanes);
void store_lanes(Access *access, Lanes lanes);
void update_lanes(Access *access, Lanes lanes);
void access_local(Access *access, Lanes lanes);

// A byte that one lane can address, for printf and assert. False if there is none.
bool peek_byte(Warp *warp, unsigned lane, uint64_t address, uint8_t *byte);
bool peek_local(const Warp *warp, unsigned lane, uint64_t address, uint8_t *byte);

// observe.c
void observe_access(const Access *access, Lanes lanes, Lanes stray);
void observe_shuffle(const Warp *warp, LineId line, Lanes lanes, const Row *sent, const Row *from);

#endif
