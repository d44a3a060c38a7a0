// Where host code was when it called the runtime. Taking a trace is cheap; turning it into a line
// runs addr2line, so that waits until a finding needs it.
#ifndef SIM_HOST_LINE_H
#define SIM_HOST_LINE_H

#include "finding.h"

typedef struct {
    void *returns[32];
    int count;
} HostTrace;

HostTrace host_trace(void);

// The innermost line that is neither the simulator's nor in a CUDA or system header.
SourceLine host_line(const HostTrace *trace);

// The line that a signal or exit handler interrupted. `handler` is a return address into it.
SourceLine host_line_beyond(const char *handler);

#endif
