// Judges a scan of any type, operator and shape, and names the mistake where the output betrays it.
#ifndef SCANLAB_JUDGE_SCAN_H
#define SCANLAB_JUDGE_SCAN_H

#include "excerpt.h"
#include "expected.h"

// Ends the test unless `got` is right.
void expect_scan(const Trial *trial, const Scan *scan, const Byte *got);

// Three arrays to show side by side.
typedef struct {
    Excerpt excerpt;
    ItemType type;
    const Byte *in;  // NULL if its items do not line up with the others
    Expected expected;
    const Byte *got;
} Comparison;

// The excerpt has no edges until the caller sets them.
Comparison comparison_of(ItemType type, size_t n, const Byte *in, Expected expected,
                         const Byte *got);

// Ends the test with a finding that shows the items around `wrong`.
_Noreturn void fail_comparison(const Trial *trial, const Comparison *comparison, size_t wrong,
                               FindingKind kind, const char *message);

// What is wrong with item `wrong` of the array called `name`, where no cause is known.
const char *describe_mismatch(const Comparison *comparison, const char *name, size_t wrong,
                              FindingKind *kind);

// Prints the first items, in the one-input mode.
void show_right_result(const Trial *trial, const Comparison *comparison);

// On a short or regular input, different mistakes give the same output.
bool input_betrays_cause(const Trial *trial);

#endif
