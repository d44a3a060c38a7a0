// What a stage's CTest tests made of the code. The tests grade; this only gathers what they wrote.
#ifndef SCANLAB_OUTCOME_H
#define SCANLAB_OUTCOME_H

#include "selection.h"
#include "verdict.h"

typedef struct {
    const Stage *stage;
    Verdict verdict;
    json_t *tests;  // an array: each test's result as it stored it, in order; the caller's
    json_t *cause;  // the one among them to show, or NULL after a pass
    double points;
} StageOutcome;

// ---- outcome.c: reading results ----

// The result that a test stored, or NULL; and stand-ins for a test that could not store one.
json_t *result_load(const char *workspace, const Stage *stage, const char *test);
json_t *result_unjudged(const char *test, const Finding *problem, const char *output);
json_t *result_missing(const char *test, const char *output);
void results_forget(const char *workspace, const Stage *stage);

bool result_finding(json_t *result, Finding *finding);

StageOutcome stage_outcome(const Stage *stage, json_t *tests);        // takes the reference
json_t *outcome_test(const StageOutcome *outcome, const char *name);  // or NULL
json_t *outcome_counts(const StageOutcome *outcome);  // a new array of all its tests' counts

// ---- runner.c: getting them ----

// Runs `ctest -L stageN`.
StageOutcome stage_test_now(const Selection *selection, const Stage *stage, const char *workspace);

// Compiles the stage for the simulator, with -G and, if `counted`, optimised too.
StageOutcome stage_compile(const Selection *selection, const Stage *stage, const char *workspace,
                           bool counted);

// After that, calls it once. `input` is for the suite: --input, -n, --pattern and the like.
// The suite prints what it finds; wrong usage ends the command.
StageOutcome stage_try(const Selection *selection, const Stage *stage, const char *workspace,
                       Words input);

// ---- remember.c: not getting them twice ----

// An earlier outcome, if nothing that it depends on has changed since.
bool stage_recall(const Selection *selection, const Stage *stage, StageOutcome *outcome);
StageOutcome stage_test_and_remember(const Selection *selection, const Stage *stage,
                                     const char *workspace);

// Every file that the stage's last compile read.
Words stage_inputs(const Stage *stage, const char *workspace);

// ---- report.c: showing them ----

void report_running(const Stage *stage);

// A stage's line, its counts and its first cause. `before` is the stage before's, or NULL.
void report_outcome(const Selection *selection, const StageOutcome *outcome,
                    const StageOutcome *before);
void report_cause(const StageOutcome *outcome);
void report_next_step(const Selection *selection, const StageOutcome *outcomes, int count);

#endif
