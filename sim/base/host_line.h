// Where host code was when it called the runtime. Taking a trace is cheap; turning it into a line
// runs addr2line, so that waits until a finding needs it.
#ifndef SIM_HOST_LINE_H
#define SIM_HOST_LINE_H

#include "finding.h"

#include <ucontext.h>

typedef struct {
    void *returns[32];
    int count;
} HostTrace;

HostTrace host_trace(void);

// The innermost line that is neither the simulator's nor in a CUDA or system header.
SourceLine host_line(const HostTrace *trace);

// The line that a signal or exit handler interrupted. `handler` is a return address into it.
SourceLine host_line_beyond(const char *handler);

// The instruction at which a signal came, and whether that is in the C or C++ library.
char *interrupted_instruction(const ucontext_t *context);
bool is_in_c_library(const char *address);

#endif
