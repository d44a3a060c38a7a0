// Stage 7.
#include "../bench.h"

#include <memory>

Call subject(const Work &work, Arrays arrays) {
    ScanPlan *made;
    cudaError_t error = scan_plan_create(&made, &work.config);
    if (error != cudaSuccess) return failing(error);
    std::shared_ptr<ScanPlan> plan(made, scan_plan_destroy);
    auto scan = work.job == Job::TABLE ? summed_area_table : scan_rows;
    ScanShape shape = work.shape;
    return [=] { return scan(plan.get(), arrays.out, arrays.in, shape, 0); };
}
