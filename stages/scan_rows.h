// The contract of stage 7: many scans in one call, through a plan from stage 6.
// Define scan_rows in 7-rows/rows.cu and summed_area_table in 7-rows/summed_area.cu.
//
// All that scan_plan.h says of scan_array holds for both: the arithmetic, working in place, any
// item-aligned pointers, streams, graphs and no allocation. One plan may serve any mix of the
// three calls.
//
// A shape with no rows or no width succeeds, and its pitch and the pointers are not looked at.
//
// Misuse: `plan` is NULL; width * rows > max_items; pitch < width; the span's size in bytes does
// not fit a size_t; a pointer is NULL or no multiple of the item's size; the two spans overlap
// without being the same.
#ifndef SCANLAB_SCAN_ROWS_H
#define SCANLAB_SCAN_ROWS_H

#include "scan_plan.h"

#ifdef __cplusplus
extern "C" {
#endif

// The shape of both `out` and `in`. Item x of row y is at index y * pitch + x, so an array spans
// (rows - 1) * pitch + width items: the last row need have no padding after it. The padding between
// rows is neither read nor written.
typedef struct {
    size_t width;
    size_t rows;
    size_t pitch;  // in items, not bytes; any number from `width` up
} ScanShape;

// Scans each row by itself, as scan_array would.
//
// The number of launches does not grow with the shape. Neighbouring threads touch neighbouring
// items, and the work is spread over the device, whether rows are many and short or few and long.
cudaError_t scan_rows(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                      cudaStream_t stream);

// Sets item x of row y of `out` to the sum of the items 0 to x of the rows 0 to y of `in`. For the
// bound on a floating-point sum, d = 512 + width / 128 + rows.
//
// Further misuse: the plan is not for a forward, inclusive SCAN_ADD.
cudaError_t summed_area_table(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                              cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
