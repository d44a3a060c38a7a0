// scanlab-stage: the steps of a stage's tests that run other programs.
#ifndef SCANLAB_DRIVER_H
#define SCANLAB_DRIVER_H

#include "process.h"
#include "result.h"

#include <time.h>

// compile.c: makes the stage's library for each of the builds, side by side.
Result compile_stage(const Workspace *workspace, const Build builds[], size_t build_count);

// nvcc.c: the commands. A compile writes STEM.o, and lists the files that it read in STEM.d.
Command nvcc_compile(const Workspace *workspace, Build build, const char *source, const char *stem);
Command nvcc_list_headers(const Workspace *workspace, const char *source, const char *stem);
Command nvcc_link(Build build, Words objects, const char *library);
Words files_read_by(const char *stem);

// The student's own folders, then the kit's stages/, which supplies the contracts' headers.
Words include_folders(const Workspace *workspace);

// stamp.c: STEM.o is current if STEM.stamp matches the command and every file that it read.
bool object_is_current(const Workspace *workspace, const Command *command, const char *stem);
void object_forget(const char *stem);
void object_remember(const Workspace *workspace, const Command *command, const char *stem,
                     struct timespec started);

// rules.c: what a stage may not use. A check returns false, with a finding, if a rule is broken.
bool mentions_forbidden_library(const char *source);
bool check_headers(const char *source, const char *stem, Finding *finding);
bool check_symbols(const Workspace *workspace, Build build, Finding *finding);

// hardware.c
typedef struct {
    const char *tool;
    const char *name;  // of the result. NAME.log gets the raw log, and NAME.errors.json each error
    Words part;        // arguments with which the suite runs one test or one input; none for all
} Sanitizing;

bool gpu_is_usable(bool required, Result *otherwise);
int run_on_gpu(const Workspace *workspace);
Result run_under_sanitizer(const Workspace *workspace, const Sanitizing *run, bool required);

#endif
