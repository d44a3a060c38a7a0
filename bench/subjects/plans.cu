// Stage 6.
#include "../bench.h"

#include <memory>

Call subject(const Work &work, Arrays arrays) {
    ScanPlan *made;
    cudaError_t error = scan_plan_create(&made, &work.config);
    if (error != cudaSuccess) return failing(error);
    std::shared_ptr<ScanPlan> plan(made, scan_plan_destroy);
    size_t n = work.items();
    return [=] { return scan_array(plan.get(), arrays.out, arrays.in, n, 0); };
}
