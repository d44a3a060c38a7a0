// Stage 8.
#include "../bench.h"
#include "compact_sort.h"
#include "cuda_check.h"

#include <memory>

static Call compaction(const Work &work, Arrays memory) {
    CompactPlan *made;
    size_t n = work.items();
    cudaError_t error = compact_plan_create(&made, n);
    if (error != cudaSuccess) return failing(error);
    std::shared_ptr<CompactPlan> plan(made, compact_plan_destroy);
    CompactArrays arrays(work, memory.out, memory.in);
    return
        [=] { return compact(plan.get(), arrays.out, arrays.kept, arrays.in, arrays.keep, n, 0); };
}

static Call sorting(const Work &work, Arrays arrays) {
    SortPlan *made;
    size_t n = work.items();
    cudaError_t error = sort_plan_create(&made, n);
    if (error != cudaSuccess) return failing(error);
    std::shared_ptr<SortPlan> plan(made, sort_plan_destroy);
    uint32_t *keys = (uint32_t *)arrays.out,
             *values = work.job == Job::SORT_PAIRS ? keys + n : NULL;
    return [=] {
        CUDA_TRY(copy_unsorted(work, arrays));
        return radix_sort(plan.get(), keys, values, n, 0);
    };
}

Call subject(const Work &work, Arrays arrays) {
    return work.job == Job::COMPACT ? compaction(work, arrays) : sorting(work, arrays);
}
