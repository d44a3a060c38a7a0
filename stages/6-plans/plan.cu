// Stage 6: make stage 5 a C library. Read handout/6-plans.md first.
// The contract is in scan_plan.h. Check your work with: ./scanlab check 6
#include "plan.cuh"

#include "cuda_check.h"
#include "scan.h"

#include <stdlib.h>

cudaError_t scan_plan_create(ScanPlan **plan, const ScanConfig *config) {
    // TODO 1: refuse misuse, then allocate the plan and its workspace, zeroed. If a step fails,
    //         undo those before it. ("Plans" and "Misuse")
    return SCAN_NOT_STARTED;
}

cudaError_t scan_array(ScanPlan *plan, void *out, const void *in, size_t n, cudaStream_t stream) {
    // TODO 2: refuse misuse, then call scan_single_pass through with_operator. ("Misuse",
    //         "Streams and graphs" and "The same bits every time")
    return SCAN_NOT_STARTED;
}

cudaError_t scan_plan_destroy(ScanPlan *plan) {
    // TODO 3: free what scan_plan_create allocated. Then go on to operators.cuh. ("Plans")
    return SCAN_NOT_STARTED;
}
