#include "memory/region.h"

#include "base/alloc.h"

#include <string.h>

static Stamp *stamp_plane(size_t cells) { return allocate_plane(cells * sizeof(Stamp)); }

static Shadow new_shadow(size_t bytes, unsigned shift) {
    const size_t cells = (bytes + (1u << shift) - 1) >> shift;
    return (Shadow){.shift = shift,
                    .cells = cells,
                    .state = allocate_plane(cells),
                    .write = stamp_plane(cells),
                    .other = {stamp_plane(cells), stamp_plane(cells)}};
}

void shadow_create(Region *region) { region->shadow = new_shadow(region->size, WORD_SHIFT); }

static void free_stamps(Shadow *shadow) {
    free_plane(shadow->write, shadow->cells * sizeof(Stamp));
    free_plane(shadow->other[0], shadow->cells * sizeof(Stamp));
    free_plane(shadow->other[1], shadow->cells * sizeof(Stamp));
}

void shadow_free(Region *region) {
    free_plane(region->shadow.state, region->shadow.cells);
    free_stamps(&region->shadow);
    region->shadow = (Shadow){0};
}

void shadow_forget_accesses(Region *region) {
    Shadow *shadow = &region->shadow;
    free_stamps(shadow);
    shadow->write = stamp_plane(shadow->cells);
    shadow->other[0] = stamp_plane(shadow->cells);
    shadow->other[1] = stamp_plane(shadow->cells);
}

// Storing only what is not zero leaves untouched pages untouched.
static void spread(Stamp *to, const Stamp *from, size_t cells, unsigned by) {
    for (size_t i = 0; i < cells; i++)
        if (from[i >> by]) to[i] = from[i >> by];
}

void shadow_refine(Region *region, unsigned shift) {
    const Shadow *old = &region->shadow;
    if (shift >= old->shift) return;
    const Shadow fine = new_shadow(region->size, shift);
    const unsigned by = old->shift - shift;
    for (size_t i = 0; i < fine.cells; i++) fine.state[i] = old->state[i >> by];
    spread(fine.write, old->write, fine.cells, by);
    spread(fine.other[0], old->other[0], fine.cells, by);
    spread(fine.other[1], old->other[1], fine.cells, by);
    shadow_free(region);
    region->shadow = fine;
}

void shadow_fit(Region *region, size_t offset, size_t bytes) {
    const size_t end = offset + bytes == region->size ? 0 : offset + bytes;
    shadow_refine(region, (unsigned)__builtin_ctzll(offset | end | 1 << WORD_SHIFT));
}

static size_t cells_in(const Region *region, size_t bytes) {
    return (bytes + (1u << region->shadow.shift) - 1) >> region->shadow.shift;
}

void region_mark(Region *region, size_t offset, size_t bytes, CellState state) {
    shadow_fit(region, offset, bytes);
    memset(&region->shadow.state[offset >> region->shadow.shift], state, cells_in(region, bytes));
}

void region_copy_marks(Region *to, size_t to_offset, Region *from, size_t from_offset,
                       size_t bytes) {
    if (region_span(from, from_offset, bytes, WRITTEN) == bytes) {
        region_mark(to, to_offset, bytes, WRITTEN);
        return;
    }
    shadow_fit(from, from_offset, bytes);
    shadow_fit(to, to_offset, bytes);
    shadow_refine(to, from->shadow.shift);
    shadow_refine(from, to->shadow.shift);
    memmove(&to->shadow.state[to_offset >> to->shadow.shift],
            &from->shadow.state[from_offset >> to->shadow.shift], cells_in(to, bytes));
}

size_t region_span(const Region *region, size_t offset, size_t bytes, CellState state) {
    const unsigned shift = region->shadow.shift;
    for (size_t cell = offset >> shift; cell < cells_in(region, offset + bytes); cell++)
        if (region->shadow.state[cell] != state) return MAX(cell << shift, offset) - offset;
    return bytes;
}
