// The harness's own state, and how a forked test tells its parent what happened.
//
// The parent never loads the stage and never calls CUDA. Each test, and each probe of a diagnosis,
// is a child that does both and fills in the Record, which the two processes share.
#ifndef SCANLAB_RECORD_H
#define SCANLAB_RECORD_H

#include "harness.h"
#include "result.h"

typedef struct {
    uint64_t blocks, threads;  // 0 if unknown
    SourceLine where;
} LaunchShape;

typedef struct {
    bool has_finished;  // the test's last line was reached; Check would pass an exit(0)
    bool has_failed;
    Finding finding;
    char topic[32];

    Runner *runner;  // with `trial`, the trial that was begun last; NULL before the first
    Trial trial;
    size_t trials_passed;
    char context[200];

    // Of the last call, on the simulator.
    LaunchShape first_launch;
    size_t bytes_stored;  // by its kernels, anywhere in global memory
    size_t first_launch_stored,
        first_launch_covered;  // bytes: anywhere; of the output, to its first gap

    SourceLine short_barrier;  // passed after some threads had returned
    bool has_idle_barriers;    // barriers, though no shared memory was touched

    bool has_counts;
    double counts[MAX_STAGE_LIST];  // in the order of the stage's budgets
} Record;

typedef struct {
    Workspace workspace;
    const char *source;  // the student's main file
    Record *record;
    Watch watch;  // of the current call

    bool is_under_sanitizer;
    bool is_alone;   // leave earlier stages untested, whatever fails
    bool is_trying;  // the one-input mode: the stage's printing is shown, and so is its result
    const char *observer;
    const int *given_input;
} Session;

extern Session session;

// fork.c: each runs in a child, under Check, and returns what that child recorded. Whatever ended
// the child early has become its finding.
Record fork_test(const char *name);
Record fork_trial(Runner *runner, Trial trial);

// trial.c: keeps the first finding, and goes on.
void record_finding(const Finding *finding, const char *topic);
void expect_cuda(cudaError_t error, const char *what);

// The first line that has `word`, from the start of the function under test; or else that start.
SourceLine line_in_call(const char *word);

// diagnose.c: shrinks a failed record and names its cause.
void diagnose(Record *failure);

// clues.c: adds a note for each slip that may explain the failure.
void add_clues(Record *failure);

// earlier.c: if a stage that this one builds on fails its own tests, replaces the finding with that
// stage's, hint included, and returns true.
bool blame_earlier_stage(Finding *finding);

// Says so if the finding's line is in an earlier stage's file, and moves it out of the kit's own.
void explain_place(Finding *finding);

// inputs.c
const char *pattern_name(Pattern pattern);
const char *pattern_description(Pattern pattern);

// shape.c: whether a launch for n items has its grid and block the wrong way round.
bool looks_swapped(const LaunchShape *launch, size_t n);

// How many items each block of the launch took, as far as its shape tells.
size_t tile_items(const LaunchShape *launch, size_t n);

#endif
