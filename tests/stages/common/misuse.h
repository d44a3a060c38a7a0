// Calls that a contract refuses, or allows although they look wrong.
#ifndef SCANLAB_MISUSE_H
#define SCANLAB_MISUSE_H

#include "harness.h"

// Runs a list of such calls as one trial, which has no size to shrink.
void run_fixed(Runner *runner);

// `call` must return `expected`, queue nothing and leak nothing. `what` says what is odd about it.
#define EXPECT_IDLE(what, expected, call) (begin_idle_call(what), end_idle_call(call, expected))
#define EXPECT_REFUSED(what, call) EXPECT_IDLE(what, cudaErrorInvalidValue, call)

void begin_idle_call(const char *what);
void end_idle_call(cudaError_t returned, cudaError_t expected);

// `call` must succeed, and may keep what it allocates.
#define EXPECT_DONE(what, call)                                                                    \
    (set_context(what), call_begin_with(WATCH_FAULTS), call_end(call, cudaSuccess))

// An array for those calls to point into.
DeviceArray device_zeros(size_t bytes);

#endif
