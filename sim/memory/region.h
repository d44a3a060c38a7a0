// A region is one array that kernels can address: an allocation, or a block's shared array.
// Beside its bytes it has a shadow, which says for each cell who touched it and whether it was
// ever written. A cell is a word until some access is narrower than that.
#ifndef SIM_REGION_H
#define SIM_REGION_H

#include "base/source.h"

// Names one lane of a recorded access (check/log.h). Later accesses have larger stamps.
typedef uint32_t Stamp;

typedef enum __attribute__((packed)) {
    NEVER_WRITTEN,
    WRITTEN,
    HOLDS_UNWRITTEN,  // a copy of an unwritten value, whose Origin the region keeps
} CellState;

typedef enum {
    FROM_REGISTER,
    FROM_LOCAL,
    FROM_SHARED,
    FROM_GLOBAL,
    FROM_ABSENT_LANE,
    FROM_ZERO_DIVISOR,
} OriginKind;

// An instruction's unspecified result, which cannot be a struct's padding.
static inline bool is_unspecified(OriginKind kind) {
    return kind == FROM_ABSENT_LANE || kind == FROM_ZERO_DIVISOR;
}

// Where an unwritten value was read.
enum { ORIGIN_UNKNOWN_INDEX = (1 << 23) - 1 };
typedef struct {
    uint64_t kind : 3, line : LINE_BITS, region : 17, width_log : 3, index : 23;
} Origin;

typedef struct {
    unsigned shift;  // a cell is 1 << shift bytes
    size_t cells;
    CellState *state;
    Stamp *write;     // the last plain write
    Stamp *other[2];  // two accesses of the kinds that may overlap, such as reads
} Shadow;

typedef struct {
    uint64_t base;
    uint32_t size, number;
    uint8_t *data;
    Shadow shadow;
    struct Allocation *allocation;  // NULL in shared memory, which has the other two
    Origin *origins;                // one for each word
    uint32_t first_bank;
} Region;

enum { WORD_SHIFT = 2 };

void shadow_create(Region *region);
void shadow_free(Region *region);
void shadow_forget_accesses(Region *region);

// Makes cells no larger than 1 << shift bytes.
void shadow_refine(Region *region, unsigned shift);

// Makes cells small enough for the range to be whole cells.
void shadow_fit(Region *region, size_t offset, size_t bytes);

void region_mark(Region *region, size_t offset, size_t bytes, CellState state);
void region_copy_marks(Region *to, size_t to_offset, Region *from, size_t from_offset,
                       size_t bytes);

// How many bytes from `offset` on, up to `bytes`, are in the given state.
size_t region_span(const Region *region, size_t offset, size_t bytes, CellState state);

#endif
