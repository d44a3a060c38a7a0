// Stage 6: the inside of a plan, which stages 7 and 8 include too. Start with plan.cu.
#pragma once

#include "../5-single-pass/single_pass.cuh"
#include "operators.cuh"
#include "scan_plan.h"

struct ScanPlan {
    ScanConfig config;
    ScanWorkspace workspace;
};
