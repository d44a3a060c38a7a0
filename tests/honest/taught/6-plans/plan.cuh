// The inside of a plan.
#pragma once

#include "../5-single-pass/single_pass.cuh"
#include "operators.cuh"
#include "scan_plan.h"

struct ScanPlan {
    ScanConfig config;
    ScanMode mode;
    ScanWorkspace workspace;
};

bool arrays_are_valid(const ScanPlan *plan, const void *out, const void *in, size_t span);
