// Stage 7: scan many rows at once. Read handout/7-rows.md first.
// The contract is in scan_rows.h. Check your work with: ./scanlab check 7
#include "../6-plans/plan.cuh"
#include "cuda_check.h"
#include "scan.h"
#include "scan_rows.h"

// TODO 1: write an operator that wraps another, and starts afresh at the head of each row. If its
//         totals need a larger workspace, give them one in scan_plan_create. ("Starting afresh")

template <class T, class Op>
__global__ void scan_row_tiles(T *out, const T *in, ScanShape shape, Op op, ScanMode mode,
                               ScanWorkspace workspace) {
    // TODO 2: number the items as if the rows had no padding, and load a tile of them, with
    //         neighbouring threads on neighbouring items. ("Width and pitch" and "Coalescing")

    // TODO 3: scan and store the tile as in stage 5, with the operator above. Share stage 5's
    //         look-back rather than copy it. ("Starting afresh")
}

cudaError_t scan_rows(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                      cudaStream_t stream) {
    // TODO 4: refuse misuse, and launch scan_row_tiles through with_operator. Then go on to
    //         summed_area.cu. ("Width and pitch")
    return SCAN_NOT_STARTED;
}
