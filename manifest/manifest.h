// stages.json, the one description of each stage, as C structs.
//
// The tests and the tools read it through this file, and CMake reads it directly. A manifest that
// loads is consistent: every `needs` and `uses` names something earlier. Its strings live until
// manifest_free().
#ifndef SCANLAB_MANIFEST_H
#define SCANLAB_MANIFEST_H

#include "finding.h"

#include <stddef.h>

// `ctest -L stage1` would also match a stage 10.
enum { MAX_STAGES = 9, MAX_STAGE_LIST = 16 };

typedef struct {
    const char *at[MAX_STAGE_LIST];
    int count;
} NameList;

typedef struct StageTest {
    const char *name, *title;
    double points;                  // earned on the simulator alone
    const struct StageTest *needs;  // runs only after this one has passed, or NULL
    bool on_sim, on_gpu;
} StageTest;

typedef struct {
    const char *counter;
    bool enforced;  // false: the count is only shown
    double limit;
} Budget;

typedef struct Stage {
    int number;
    const char *folder, *title;
    const char *chapter;  // relative to the kit
    bool left_out;        // not handed out in this copy of the kit
    NameList files;       // what the student writes, relative to `folder`
    NameList adapters;    // the kit's .cu files that instantiate the student's templates
    NameList exports;     // the C functions that the suite calls
    const struct Stage *uses[MAX_STAGES];  // earlier stages whose files it builds on
    int use_count;
    StageTest tests[MAX_STAGE_LIST];
    int test_count;
    size_t budget_items;  // the n at which the budgets hold
    Budget budgets[MAX_STAGE_LIST];
    int budget_count;
} Stage;

typedef struct {
    Stage stages[MAX_STAGES];
    int stage_count;
    bool tree_rule;  // stages 1 to 3 must scan through shared memory, without shuffles
    struct json_t *json;
} Manifest;

// Returns NULL, and a `broken-setup` finding that says what is wrong, if the file is unusable.
Manifest *manifest_load(const char *path, Finding *problem);
void manifest_free(Manifest *manifest);

// Each returns NULL if there is no such thing.
const Stage *manifest_stage(const Manifest *manifest, int number);
const StageTest *stage_test(const Stage *stage, const char *name);
const Budget *stage_budget(const Stage *stage, const char *counter);

double stage_points(const Stage *stage);

#endif
