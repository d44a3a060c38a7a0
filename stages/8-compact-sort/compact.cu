// Stage 8: keep some items and close the gaps. Read handout/8-compact-sort.md first.
// The contract is in compact_sort.h. Check your work with: ./scanlab check 8
#include "compact_sort.h"
#include "cuda_check.h"
#include "scan.h"
#include "scan_plan.h"

#include <stdlib.h>

struct CompactPlan {
    size_t max_items;
    ScanPlan *scan;
    uint32_t *places;
};

cudaError_t compact_plan_create(CompactPlan **plan, size_t max_items) {
    // TODO 1: refuse misuse, then allocate all that `compact` will need. ("Compaction")
    return SCAN_NOT_STARTED;
}

cudaError_t compact_plan_destroy(CompactPlan *plan) {
    // TODO 2: free it again.
    return SCAN_NOT_STARTED;
}

cudaError_t compact(CompactPlan *plan, uint32_t *out, size_t *kept, const uint32_t *in,
                    const uint8_t *keep, size_t n, cudaStream_t stream) {
    // TODO 3: turn each flag into 0 or 1, and scan those to find each kept item's place.
    //         ("Compaction")

    // TODO 4: move the kept items there, and write *kept from a kernel. Then go on to sort.cu.
    return SCAN_NOT_STARTED;
}
