// Stage 7: a summed-area table. Start with rows.cu.
#include "../6-plans/plan.cuh"
#include "cuda_check.h"
#include "scan.h"
#include "scan_rows.h"

template <class T>
__global__ void sum_columns(T *table, ScanShape shape) {
    // TODO 5: replace each item with the sum of its column down to it, with neighbouring threads
    //         on neighbouring columns. ("The summed-area table" and "Coalescing")
}

cudaError_t summed_area_table(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                              cudaStream_t stream) {
    // TODO 6: refuse the wrong kind of plan, scan the rows into `out`, then sum its columns.
    //         ("The summed-area table")
    return SCAN_NOT_STARTED;
}
