// Reads what nvcc, the host compiler and the linker printed when a build failed.
#ifndef SCANLAB_NVCC_LOG_H
#define SCANLAB_NVCC_LOG_H

#include "finding.h"

// Turns the first error in `log` into a finding: `compile-error` at its line, with the replacement
// as help if the code uses something that CUDA has removed, or `not-simulated` for a runtime call
// that the simulator lacks. Returns false if the text blames no code: suspect the toolchain then.
// The text must be in English, so run the compiler with LC_ALL=C.
bool nvcc_log_finding(const char *log, Finding *finding);

#endif
