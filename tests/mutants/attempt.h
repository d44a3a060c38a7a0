// Grades an altered copy of the reference, as a student's solution would be graded.
#ifndef SCANLAB_ATTEMPT_H
#define SCANLAB_ATTEMPT_H

#include "result.h"

// A workspace in scratch whose source is a copy of the references that the stage needs.
Workspace attempt_open(int stage);

// Has the tests that this process starts use the instructor's tree rule.
void attempt_switch_tree_rule_on(void);

typedef struct {
    Result result;       // of the first test that did not pass, or else of the last
    const char *output;  // all that the tests printed
} Grade;

Grade attempt_grade(const Workspace *workspace);

#endif
