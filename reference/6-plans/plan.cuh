// Stage 6: the inside of a plan, and the parts of the library that stages 7 and 8 use too.
#pragma once

#include "../5-single-pass/single_pass.cuh"
#include "operators.cuh"
#include "scan_plan.h"

struct ScanPlan {
    ScanConfig config;
    ScanMode mode;
    ScanWorkspace workspace;
};

// Allocates a workspace and has it zeroed by the time it returns. A failure leaves nothing behind.
cudaError_t workspace_create(ScanWorkspace *workspace, size_t bytes);

// Whether two arrays of `span` items of the plan's type are fit to be a scan's output and input.
bool arrays_are_valid(const ScanPlan *plan, const void *out, const void *in, size_t span);
