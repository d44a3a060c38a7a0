// The contract of stage 8: two things that scans are for.
// Define the compact functions in 8-compact-sort/compact.cu and the rest in 8-compact-sort/sort.cu.
//
// Both have plans that behave as those of scan_plan.h do. Creating one allocates all that it will
// need, leaves it ready for any stream, and after a failure leaves *plan NULL and nothing
// allocated. A plan serves any number of calls of up to max_items items, one at a time. A call
// queues its work on `stream`, and does not allocate, wait for the device or copy to the host.
// Destroying NULL succeeds.
//
// Arrays are on the device, aligned for their items and perhaps to no more than that, and do not
// overlap. Nothing outside them is read or written. With n = 0 they are not looked at.
//
// Misuse returns cudaErrorInvalidValue and queues nothing: a NULL `plan`, a NULL pointer where one
// is needed, n > max_items, or max_items > COMPACT_SORT_MAX_ITEMS. Otherwise each function returns
// the first CUDA error that it meets.
#ifndef SCANLAB_COMPACT_SORT_H
#define SCANLAB_COMPACT_SORT_H

#include <cuda_runtime_api.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Small enough that a position or a count fits an int.
#define COMPACT_SORT_MAX_ITEMS ((size_t)INT32_MAX)

typedef struct CompactPlan CompactPlan;

cudaError_t compact_plan_create(CompactPlan **plan, size_t max_items);
cudaError_t compact_plan_destroy(CompactPlan *plan);

// Copies each in[i] whose keep[i] is not zero to the front of `out`, in their order, and sets
// *kept, which is on the device, to their number. It does so for n = 0 too.
//
// Only out[0..*kept) is written, and `out` need be no longer: it may be NULL if n = 0, but not
// otherwise. `in` and `keep` are left as they were.
cudaError_t compact(CompactPlan *plan, uint32_t *out, size_t *kept, const uint32_t *in,
                    const uint8_t *keep, size_t n, cudaStream_t stream);

typedef struct SortPlan SortPlan;

cudaError_t sort_plan_create(SortPlan **plan, size_t max_items);
cudaError_t sort_plan_destroy(SortPlan *plan);

// Sorts keys[0..n) in place, smallest first. Unless `values` is NULL, values[i] moves with keys[i].
// The sort is stable: equal keys stay in the order that they had.
cudaError_t radix_sort(SortPlan *plan, uint32_t *keys, uint32_t *values, size_t n,
                       cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
