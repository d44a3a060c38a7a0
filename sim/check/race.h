// Shared by race.c, which walks an access's cells and settles the easy ones, and race_rules.c,
// which judges the rest.
#ifndef SIM_RACE_H
#define SIM_RACE_H

#include "check/check.h"

enum { LANE_MASK = WARP_SIZE - 1 };

typedef struct {
    Access *access;
    const Warp *warp;
    const Block *block;
    Shadow shadow;
    bool is_global, is_plain_write;
    Stamp floor, stamp;
    const Record *own;
} Check;

INLINE const Record *record_of(const Check *c, Stamp stamp) {
    return c->is_global ? global_record(stamp)
                        : &c->block->records.items[(stamp - c->floor) >> LANE_BITS];
}

INLINE unsigned distance(const Record *a, const Record *b) {
    return a->operation != b->operation ? 3 : a->block != b->block ? 2 : a->warp != b->warp;
}

INLINE bool is_strong_write(const Record *record) {
    return record->strength != PLAIN && record->action != SIM_READ;
}

// Checks one lane's access against one cell, and leaves its stamp there.
void check_cell(const Check *c, unsigned lane, size_t cell);

#endif
