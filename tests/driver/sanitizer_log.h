// Reads compute-sanitizer's report.
#ifndef SCANLAB_SANITIZER_LOG_H
#define SCANLAB_SANITIZER_LOG_H

#include "text.h"

// Turns the next error at or after *log into a finding and moves *log past it. Returns false when
// there is none left. Only a line of one of `own_files` can be its place. A tool that refuses to
// run gives `broken-setup`, and a CUDA call that returned an error gives `invalid-call`, unless the
// cause is plain.
bool sanitizer_next_finding(const char **log, Words own_files, Finding *finding);

#endif
