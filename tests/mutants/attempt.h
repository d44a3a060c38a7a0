// Grades an altered copy of the reference, as a student's solution would be graded.
#ifndef SCANLAB_ATTEMPT_H
#define SCANLAB_ATTEMPT_H

#include "result.h"

// A workspace in scratch whose source is a fresh copy of the files that the stage needs, from a
// folder of the kit such as "reference". Objects that are still current are kept.
Workspace attempt_open(int stage, const char *solution);

// Has the tests that this process starts use the instructor's tree rule.
void attempt_switch_tree_rule_on(void);

typedef struct {
    Result result;       // of the first test that did not pass, or else of the last
    const char *output;  // all that the tests printed
} Grade;

// Testing the earlier stages after each failure is slow, and needless if they are unaltered.
Grade attempt_grade(const Workspace *workspace, bool has_altered_earlier);

#endif
