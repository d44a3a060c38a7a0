// The C face of the templates of stages 4 and 5, for their suites. The .cu files beside this one
// include the student's headers, and instantiate them for each type of test_operators.cuh.
#ifndef SCANLAB_ADAPTERS_H
#define SCANLAB_ADAPTERS_H

#include "../../harness/variant.h"

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// The operator that does not commute writes one string of decimal digits after another, so 3, 1, 7
// fold to 317, and to 713 if the operands are swapped. A string is its value and 10 to the power of
// its length, both modulo a prime. TYPE_DIGITS2 is one such pair of bytes, TYPE_DIGITS8 one pair of
// words, and TYPE_DIGITS16 two.
#define BYTE_PRIME 251u
#define WORD_PRIME 4294967291u

// One block of `threads` goes through the items, and calls the stage once for each blockful. Only a
// block scan writes `totals`.
cudaError_t adapter_scan_blocks(Variant variant, void *out, void *totals, const void *in, size_t n,
                                unsigned threads);
bool adapter_met_skeleton(void);

size_t adapter_workspace_bytes(ItemType type, size_t max_items);
cudaError_t adapter_scan(Variant variant, void *out, const void *in, size_t n, void *workspace,
                         size_t workspace_bytes, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
