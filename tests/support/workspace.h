// What is being graded and where its files go: one stage, one source, one work folder.
//
// An option beats the environment, which beats the defaults.
#ifndef SCANLAB_WORKSPACE_H
#define SCANLAB_WORKSPACE_H

#include "files.h"
#include "manifest.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

// A stage is compiled three ways. The optimiser hides some faults and invents others, so verdicts
// come from code built with -G; counts come from optimised code, whose accesses have their real
// widths.
typedef enum { BUILD_CHECKED, BUILD_COUNTED, BUILD_GPU } Build;

typedef struct {
    const Manifest *manifest;
    const Stage *stage;
    const char *from;  // a folder laid out like stages/, or one file
    const char *out;   // this stage's own work folder
    uint64_t seed;
} Workspace;

// `from` and `out` may be NULL. If the workspace is unusable, says why and exits 3. From here on,
// any exit with status 3 prints the could-not-judge marker.
Workspace workspace_open(int stage, const char *from, const char *out);

// A file that the student wrote, of this stage or of one that it uses.
const char *workspace_source(const Workspace *workspace, const Stage *stage, const char *file);

const char *build_name(Build build);
const char *workspace_library(const Workspace *workspace, Build build);

// The first line of a source file that has `word` outside a // comment, or the file with no line.
SourceLine find_in_source(const char *path, const char *word);
SourceLine find_in_source_from(const char *path, const char *word, int first_line);

// Whether all of `digits` is a decimal number below 2^63.
bool parse_number(const char *digits, uint64_t *number);

#endif
