// The trial that stages 5 to 8 share: make a plan, use it as the variant says, and destroy it.
#ifndef SCANLAB_PLAN_TRIAL_H
#define SCANLAB_PLAN_TRIAL_H

#include "buffers.h"
#include "compact_sort.h"
#include "scan_plan.h"

// Stage 5 has only a workspace, which the test itself allocates.
typedef union {
    DeviceArray workspace;
    ScanPlan *scan;
    CompactPlan *compact;
    SortPlan *sort;
} Plan;

// One function under test, with all that it needs around it.
typedef struct {
    cudaError_t (*create)(const Trial *trial, size_t max_items, Plan *plan);
    Buffers (*describe)(const Trial *trial);  // on the host alone
    cudaError_t (*call)(const Trial *trial, Plan plan, const Buffers *buffers, cudaStream_t stream);
    void (*judge)(const Trial *trial, const Buffers *buffers);
    cudaError_t (*destroy)(Plan plan);
    bool is_plan_ours;  // create and destroy are the test's own code, and so are not watched
} Job;

void run_job(const Job *job, const Trial *trial);

// For a Job's create: ends the test if a failure left anything but NULL in *plan.
cudaError_t expect_null_after_failure(cudaError_t returned, bool is_null);

// What a plan's pointer holds before it is created, so that leaving it alone shows.
#define UNSET_PLAN ((void *)(uintptr_t)0xa5a5a5a5a5a0)

// Runs stage_runner. Under compute-sanitizer, large sizes are left out.
void run_variant(size_t n, Pattern pattern, Variant variant);

// Runs the optimised build on arrays at odd addresses. Only there are loads as wide as a GPU's.
void run_misaligned(size_t n, Variant variant);

// Runs it on random items once for each of several orders in which blocks start.
void run_in_orders(size_t n, Variant variant, uint64_t orders);

#endif
