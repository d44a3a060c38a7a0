// What a stage's Check suite is written with. One suite serves the simulator and the GPU.
//
// A test is a list of trials. A trial is one small experiment, which a runner carries out from
// nothing but its Trial: make the arrays, call the stage, compare. The harness can therefore run
// it again in a fresh process at other sizes, and so find the smallest input that fails.
//
// Any call here may end the test: the first fault is the only one reported.
#ifndef SCANLAB_HARNESS_H
#define SCANLAB_HARNESS_H

#include "variant.h"
#include "workspace.h"

#include <check.h>
#include <cuda_runtime_api.h>

// ---- Trials ----

// Simplest first. With each, the sum of any range fits an int.
typedef enum {
    PATTERN_ONES,
    PATTERN_ONE_HOT,
    PATTERN_RAMP,
    PATTERN_RANDOM,  // small, of both signs
    PATTERN_LARGE,   // random, with a sum near INT_MAX
    PATTERN_GIVEN,   // the user's own, from --input
} Pattern;

typedef enum { FAIL_NOTHING, FAIL_ALLOCATION, FAIL_LAUNCH } Injection;

typedef struct {
    size_t n;
    Pattern pattern;
    Variant variant;
    uint64_t block_order;  // the simulator starts blocks in another order for each value
    bool is_fixed;         // its runner ignores n and the pattern, so there is nothing to shrink

    // Set by the harness.
    bool is_counted;   // run the optimised build, and hold it to the budgets
    bool is_observed;  // note what the first launch alone wrote
    Injection injection;
    unsigned injection_skip;
} Trial;

enum { FLOAT_EXACT_ITEMS = 1 << 24 };

typedef void Runner(const Trial *trial);

void run_trial(Runner *runner, Trial trial);
void run_every_pattern(Runner *runner, Trial trial);

// These two do nothing more than run_trial() on a GPU. The first fails each allocation and each
// launch in turn. The second enforces all budgets at the stage's `budget_items`, and at any other
// n those that do not depend on it.
void run_with_each_failure(Runner *runner, Trial trial);
void run_against_budgets(Runner *runner, Trial trial);
size_t stated_budget_items(void);

// ---- What each suite defines ----

extern Runner *const stage_runner;  // for `try`, the one-input mode

// Calls add_test() for each test that stages.json names.
void add_stage_tests(Suite *suite);
void add_test(Suite *suite, const char *name, const TTest *test);

// ---- Inside a runner ----

// One of the functions that the stage exports, with the type that its header declares.
#define STAGE_FUNCTION(name) ((__typeof__(name) *)stage_function(#name))
void (*stage_function(const char *name))(void);

// Every call of the stage stands between these two, and so is watched for faults, leaks, endless
// loops and ignored errors. `returned` must be `expected`. call_end() returns false if the harness
// made the call fail, so that there is no result to compare.
void call_begin(void);
bool call_end(cudaError_t returned, cudaError_t expected);

// A plan outlives the call that makes it, and only the call that uses it has budgets. So stages
// with plans say what to watch for besides faults.
typedef enum { WATCH_FAULTS, WATCH_LEAKS, WATCH_BUDGETS, WATCH_ALL } Watch;
void call_begin_with(Watch watch);

// For the trial's later calls.
void change_block_order(uint64_t order);

// What the trial is doing, as a note for any finding from here on. "" is no note.
void set_context(const char *context);

// `topic` picks a hint from hints.def; with NULL the finding's kind does.
_Noreturn void fail_trial(Finding finding, const char *topic);

// The first line of the stage's main file that has `word`, for findings with no line of their own.
SourceLine stage_line(const char *word);

// The trial's n input items. Like all from text_allocate(), they go when the trial ends.
int *trial_input(const Trial *trial);

// A number that depends on the seed and on `index` alone.
uint64_t random_at(uint64_t index);

// ---- Device arrays ----

// Exactly `bytes` long under the simulator and the sanitizer, so that a stray access gets its
// line. On bare hardware it lies between fences.
typedef struct {
    const char *name;
    void *data;
    size_t bytes;
} DeviceArray;

enum { POISON_BYTE = 0xa5 };

DeviceArray device_input(const char *name, const void *contents, size_t bytes);
DeviceArray device_output(const char *name, size_t bytes);  // poisoned, and counted as unwritten

// Checks the fences, frees the array, and returns a copy of what it held.
void *device_take(DeviceArray array);

// The same for an input, which must still hold `contents`.
void device_take_unchanged(DeviceArray array, const void *contents, size_t item_bytes);
void expect_unchanged(const char *name, const void *copy, const void *contents, size_t bytes,
                      size_t item_bytes);

#endif
