// The parts of a Job that the scans of stages 5 to 7 share.
#ifndef SCANLAB_SCAN_JOB_H
#define SCANLAB_SCAN_JOB_H

#include "plan_trial.h"
#include "scan_rows.h"

// The trial's n items as rows. Those that do not fill a row are dropped.
ScanShape trial_shape(const Trial *trial);

// `in` is the first buffer and `out` the last. In place they are one.
Buffers describe_scan(const Trial *trial);
void judge_scan(const Trial *trial, const Buffers *buffers);

ScanConfig config_of(const Variant *variant, size_t max_items);
cudaError_t create_scan_plan(const Trial *trial, size_t max_items, Plan *plan);
cudaError_t destroy_scan_plan(Plan plan);

// NULL if a ScanConfig can say this variant's type and operator.
const char *config_problem(const Variant *variant);

// Bit 0 of `mode` makes it inclusive, bit 1 backward, and bit 2 in place.
enum { MODES = 8 };
Variant in_mode(Variant variant, unsigned mode);

#endif
