// The trial that stages 1 to 3 share: one call of scan_exclusive.
#ifndef SCANLAB_SCAN_TRIAL_H
#define SCANLAB_SCAN_TRIAL_H

#include "harness.h"

// The call must return `expected`. Its output is compared only if that is cudaSuccess.
void scan_and_compare(const Trial *trial, cudaError_t expected);

// Runs every pattern at each size.
void scan_sizes(const size_t sizes[], size_t count);

// Runs the sizes in order, then again backwards, to catch what one call leaves for the next.
void scan_there_and_back(const size_t sizes[], size_t count);

#endif
