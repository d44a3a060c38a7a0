// One call of scan_exclusive, from fresh arrays to the comparison.
#include "scan_trial.h"

#include "int_scan.h"
#include "scan.h"

void scan_and_compare(const Trial *trial, cudaError_t expected) {
    const int *input = trial_input(trial);
    const DeviceArray in = device_input("in", input, trial->n * sizeof(int));
    const DeviceArray out = device_output("out", trial->n * sizeof(int));

    call_begin();
    const cudaError_t returned = STAGE_FUNCTION(scan_exclusive)(out.data, in.data, trial->n);
    const bool has_result = call_end(returned, expected) && expected == cudaSuccess;

    device_take_unchanged(in, input, sizeof(int));
    const int *output = device_take(out);
    if (has_result) expect_exclusive_sum(trial, input, output);
}

void scan_sizes(const size_t sizes[], size_t count) {
    for (size_t i = 0; i < count; i++) run_every_pattern(stage_runner, (Trial){.n = sizes[i]});
}

void scan_there_and_back(const size_t sizes[], size_t count) {
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t n = sizes[i < count ? i : 2 * count - 1 - i];
        run_trial(stage_runner, (Trial){n, PATTERN_RANDOM, .block_order = 2 * i + 1});
        run_trial(stage_runner, (Trial){n, PATTERN_LARGE, .block_order = 2 * i + 2});
    }
}
