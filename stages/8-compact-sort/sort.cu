// Stage 8: a stable radix sort. Start with compact.cu.
#include "../4-warp-shuffle/block_scan.cuh"
#include "compact_sort.h"
#include "cuda_check.h"
#include "scan.h"
#include "scan_plan.h"

#include <stdlib.h>

struct SortPlan {
    size_t max_items;
    ScanPlan *scan;
    uint32_t *counts, *spare_keys, *spare_values;
};

cudaError_t sort_plan_create(SortPlan **plan, size_t max_items) {
    // TODO 5: refuse misuse, then allocate all that radix_sort will need. ("Radix sort")
    return SCAN_NOT_STARTED;
}

cudaError_t sort_plan_destroy(SortPlan *plan) {
    // TODO 6: free it again.
    return SCAN_NOT_STARTED;
}

cudaError_t radix_sort(SortPlan *plan, uint32_t *keys, uint32_t *values, size_t n,
                       cudaStream_t stream) {
    // For each digit of several bits, from the lowest:

    // TODO 7: count how often each digit occurs in each tile, and scan the counts.
    //         ("Radix sort" and "Counting digits")

    // TODO 8: move each key, and its value, to its digit's place plus its rank among the tile's
    //         keys with that digit. ("Stable ranks")
    return SCAN_NOT_STARTED;
}
