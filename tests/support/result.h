// A test's result: stored as WORK/stageN/TEST.json for the tools, and printed for people.
//
// Only a process that never loads a student's code writes one.
#ifndef SCANLAB_RESULT_H
#define SCANLAB_RESULT_H

#include "verdict.h"
#include "workspace.h"

enum { STATUS_SKIPPED = 77 };

typedef struct {
    const Budget *budget;
    const char *label, *unit;
    double value;
} Count;

typedef struct {
    Verdict verdict;
    Finding finding;  // the first cause, if it failed or is unjudged
    Count counts[MAX_STAGE_LIST];
    int count_count;
    const char *failing_pattern;  // with failing_n, the smallest failing input; NULL if unknown
    size_t failing_n;
    const char *failing_variant;  // "" for the plain one
    const char *output;           // a tool's own text, or the reason for a skip; may be NULL
    const char *source;           // of a compile: the student's main file
} Result;

// A failed or unjudged result, as the finding's severity says.
Result result_of(Finding finding);

// Stores and prints the result, and returns the test's exit status.
int result_publish(const Workspace *workspace, const char *test, const Result *result);

// Reads back a result's verdict, finding and source. Returns false if none is stored.
bool result_load(const Workspace *workspace, const char *test, Result *result);

void result_forget(const Workspace *workspace, const char *test);

#endif
