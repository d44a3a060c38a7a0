// All that differs between the simulator (backend_sim.c) and a GPU (backend_gpu.c).
#ifndef SCANLAB_BACKEND_H
#define SCANLAB_BACKEND_H

#include "record.h"

#include <time.h>
#include <ucontext.h>

extern const bool backend_is_gpu;

// Around a test, in the child.
void backend_start(void);
void backend_stop(void);

void backend_describe_array(const DeviceArray *array, bool is_output);

// Around a call of the stage. backend_judge_call() runs once the device is idle. It ends the test
// on a fault, and returns false after an injected failure that the stage handled well.
void backend_prepare_call(const Trial *trial);
bool backend_judge_call(const Trial *trial, cudaError_t returned, cudaError_t synchronised);

// After the result has proved right: leaks and budgets.
void backend_judge_costs(void);

// Adds the counts that a test recorded to its result.
void backend_add_counts(const Record *record, Result *result);

bool backend_has_injected(void);

// Whether any launch, copy or memset is known to have run in the last call.
bool backend_call_did_work(void);

// How long a call on n items may take, by which clock, before it counts as endless.
double backend_time_limit(size_t n, clockid_t *clock);

// Adds the student's line on the current stack, if that can be known. Called from signal handlers.
void backend_locate(Finding *finding);

// False if the signal came at a moment when backend_locate() could crash.
bool backend_can_locate(const ucontext_t *signal_context);

#endif
