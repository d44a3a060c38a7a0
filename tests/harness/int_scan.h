// Judges an exclusive sum of ints, and names the mistake where the output betrays it.
#ifndef SCANLAB_INT_SCAN_H
#define SCANLAB_INT_SCAN_H

#include "harness.h"

// Ends the test unless `got` is exactly the exclusive sum of the trial's input `in`.
void expect_exclusive_sum(const Trial *trial, const int *in, const int *got);

typedef struct {
    size_t n;
    const int *in, *expected, *got;
    size_t tile;  // how many items a block seems to take
} ScanOutput;

// causes.c: true only if one known mistake explains every item of `got`.
bool find_cause(const ScanOutput *scan, FindingKind *kind, const char **message);

// tree_causes.c: the same, for the slips inside the tree of an input that fills one tile.
bool find_tree_cause(const ScanOutput *scan, FindingKind *kind, const char **message);

// excerpt.c: input, expected and got around `index`, as lines that each start with '\n'.
const char *scan_excerpt(const ScanOutput *scan, size_t index, size_t columns);

bool is_poison(int item);

#endif
