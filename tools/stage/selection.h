// Which stages of whose code a verb works on: [STAGE...] [--reference | --from PATH].
#ifndef SCANLAB_SELECTION_H
#define SCANLAB_SELECTION_H

#include "files.h"
#include "manifest.h"
#include "options.h"

typedef struct {
    const Manifest *manifest;
    const Stage *stages[MAX_STAGES];  // in order; all that this kit has, if none was named
    int stage_count;
    bool named;

    const char *from;         // absolute: a folder laid out like stages/, or one file
    const char *from_option;  // "", " --reference" or " --from PATH", for commands that we print
} Selection;

// clang-format off
#define SELECTION_OPTIONS \
    {"reference", NULL, "use the reference solutions"}, \
    {"from", "PATH", "use a folder laid out like stages/, or one .cu file"}
// clang-format on

// Takes the operands as stages: "2", "1-3" or "1,3". Ends the command on wrong usage.
Selection selection_from(const Arguments *arguments);

// The same for a verb that names stages but no code: `from` is NULL.
Selection selection_of_stages(Words stages);

// stages.json, or the file that SCANLAB_MANIFEST names.
const char *manifest_path(void);
const Manifest *kit_manifest(void);

// Where the stage tests keep their compiles and results for this code: their --out. It is ours
// until the lock is released, so take it once.
const char *selection_workspace(const Selection *selection, Lock *lock);

// The source files that a compile of this stage might pick up, whether or not it does.
Words selection_files(const Selection *selection, const Stage *stage);

// One of the stage tests' own programs, such as "scanlab-stage" or "stage1-sim".
const char *stage_program(const char *name);

#endif
