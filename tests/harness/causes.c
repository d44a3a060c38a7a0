// The known mistakes, each as the output that it would give. A mistake is named only if it
// predicts every item, so on random input a name is never a guess.
//
// Sums are unsigned, since a wrong scan may overflow.
#include "int_scan.h"

// The sum of the items before index i, for any i.
static unsigned sum_before(const ScanOutput *scan, size_t i) {
    if (i < scan->n) return (unsigned)scan->expected[i];
    return (unsigned)scan->expected[scan->n - 1] + (unsigned)scan->in[scan->n - 1];
}

// What the tile that holds index i needs added, and what its items add up to.
static unsigned offset(const ScanOutput *scan, size_t i) {
    return sum_before(scan, i - i % scan->tile);
}
static unsigned total(const ScanOutput *scan, size_t i) {
    return offset(scan, i + scan->tile) - offset(scan, i);
}

static unsigned within_tile(const ScanOutput *scan, size_t i) {
    return sum_before(scan, i) - offset(scan, i);
}

static unsigned inclusive(const ScanOutput *scan, size_t i) { return sum_before(scan, i + 1); }

static unsigned root_kept(const ScanOutput *scan, size_t i) {
    return sum_before(scan, i) + sum_before(scan, scan->n);
}

static unsigned offset_twice(const ScanOutput *scan, size_t i) {
    return sum_before(scan, i) + offset(scan, i);
}

static unsigned next_offset(const ScanOutput *scan, size_t i) {
    return sum_before(scan, i) + total(scan, i);
}

static unsigned next_offset_but_first(const ScanOutput *scan, size_t i) {
    return i < scan->tile ? sum_before(scan, i) : next_offset(scan, i);
}

static unsigned previous_offset(const ScanOutput *scan, size_t i) {
    return within_tile(scan, i) + (i < scan->tile ? 0 : offset(scan, i - scan->tile));
}

static unsigned previous_total(const ScanOutput *scan, size_t i) {
    return within_tile(scan, i) + (i < scan->tile ? 0 : total(scan, i - scan->tile));
}

static unsigned own_total(const ScanOutput *scan, size_t i) {
    return within_tile(scan, i) + total(scan, i);
}

static unsigned first_tile(const ScanOutput *scan, size_t i) {
    return sum_before(scan, i % scan->tile);
}

static unsigned first_tile_with_offsets(const ScanOutput *scan, size_t i) {
    return first_tile(scan, i) + (unsigned)(i / scan->tile) * total(scan, 0);
}

static const struct {
    unsigned (*predict)(const ScanOutput *scan, size_t i);
    bool needs_tiles;
    FindingKind kind;
    const char *message;
} mistakes[] = {
    {inclusive, false, KIND_INCLUSIVE_RESULT, "the scan is inclusive: each out[i] includes in[i]"},
    {root_kept, false, KIND_ROOT_NOT_CLEARED,
     "every item is too large by the sum of the whole tile: the root is not cleared"},
    {within_tile, true, KIND_OFFSETS_MISSING,
     "each tile is scanned by itself, and gains nothing from the tiles before it"},
    {offset_twice, true, KIND_OFFSETS_DOUBLED, "each tile gets its offset twice"},
    {offset, true, KIND_OFFSETS_OVERWRITE, "each item is replaced by its tile's offset"},
    {next_offset, true, KIND_OFFSETS_SHIFTED,
     "each tile gets the offset of the tile after it, which includes its own total"},
    {next_offset_but_first, true, KIND_OFFSETS_SHIFTED,
     "each tile but the first gets the offset of the tile after it, which includes its own total"},
    {previous_offset, true, KIND_OFFSETS_SHIFTED,
     "each tile gets the offset of the tile before it"},
    {previous_total, true, KIND_OFFSETS_UNSCANNED,
     "each tile gets the total of one tile before it, not of all of them"},
    {own_total, true, KIND_OFFSETS_UNSCANNED,
     "each tile gets its own total, not the sum of the tiles before it"},
    {first_tile, true, KIND_SAME_TILE, "every block scans the input's first tile"},
    {first_tile_with_offsets, true, KIND_SAME_TILE, "every block scans the input's first tile"},
};

// Every item is either right or just lacks its offset.
static bool lacks_some_offsets(const ScanOutput *scan) {
    for (size_t i = 0; i < scan->n; i++)
        if (scan->got[i] != scan->expected[i] && (unsigned)scan->got[i] != within_tile(scan, i))
            return false;
    return true;
}

bool find_cause(const ScanOutput *scan, FindingKind *kind, const char **message) {
    // With fewer than four tiles, several mistakes with offsets look alike.
    const bool has_tiles = scan->n > 3 * scan->tile;
    for (size_t m = 0; m < LENGTH(mistakes); m++) {
        if (mistakes[m].needs_tiles && !has_tiles) continue;
        size_t i = 0;
        while (i < scan->n && mistakes[m].predict(scan, i) == (unsigned)scan->got[i]) i++;
        if (i < scan->n) continue;
        *kind = mistakes[m].kind;
        *message = mistakes[m].message;
        return true;
    }
    if (!has_tiles || !lacks_some_offsets(scan)) return find_tree_cause(scan, kind, message);
    *kind = KIND_OFFSETS_PARTIAL;
    *message = "some items get their tile's offset, but others never do";
    return true;
}
