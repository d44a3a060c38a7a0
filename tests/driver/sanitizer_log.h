// Reads compute-sanitizer's report.
#ifndef SCANLAB_SANITIZER_LOG_H
#define SCANLAB_SANITIZER_LOG_H

#include "finding.h"

// Turns the next error at or after *log into a finding and moves *log past it. Returns false when
// there is none left. A tool that refuses to run gives `broken-setup`.
bool sanitizer_next_finding(const char **log, Finding *finding);

#endif
