// Watches a call that must do nothing.
#include "misuse.h"

#include "backend.h"

void run_fixed(Runner *runner) { run_trial(runner, (Trial){.n = 4096, .is_fixed = true}); }

void begin_idle_call(const char *what) {
    set_context(text("in this call, %s", what));
    call_begin_with(WATCH_LEAKS);
}

void end_idle_call(cudaError_t returned, cudaError_t expected) {
    call_end(returned, expected);
    backend_judge_costs();
    if (expected == cudaSuccess || !backend_call_did_work()) return;
    const SourceLine where = source_line(session.source, 0);
    fail_trial(finding_new(KIND_WRONG_STATUS, &where,
                           "the call returns its error only after it has queued some work"),
               "misuse");
}

DeviceArray device_zeros(size_t bytes) {
    return device_input("the test's array", text_allocate(bytes), bytes);
}
