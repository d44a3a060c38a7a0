// What a scan should give, and how far from that a floating-point result may lie.
#ifndef SCANLAB_EXPECTED_H
#define SCANLAB_EXPECTED_H

#include "items.h"

// n items in rows of `width`, with no padding. The last row may be short.
typedef struct {
    Variant variant;
    size_t n, width;
    bool is_exact;
    const Byte *in;
} Scan;

typedef struct {
    Byte *items;
    double *slack;  // for each item; NULL if the result is exact
} Expected;

Expected expected_scan(const Scan *scan);

bool item_matches(ItemType type, const Expected *expected, const Byte *got, size_t i);

// The first wrong item in the scan's own direction, or n.
size_t first_mismatch(const Scan *scan, const Expected *expected, const Byte *got);

#endif
