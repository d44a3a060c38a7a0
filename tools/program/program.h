// A user's whole CUDA program: built for the simulator, and run on it.
#ifndef SCANLAB_PROGRAM_H
#define SCANLAB_PROGRAM_H

#include "options.h"
#include "process.h"

#include <jansson.h>

// Every path in it is absolute.
typedef struct {
    Words sources, defines, include_folders;
    const char *standard;  // such as "c++20", or NULL
    bool optimised;        // for counters; verdicts need -G code
    Words gpu_flags;       // if set, nvcc gets these in place of the simulator's flags
    Words libraries;       // further objects and shared libraries to link
} Recipe;

// What a verb's table needs for recipe_from(), which takes the operands as sources.
// clang-format off
#define RECIPE_OPTIONS \
    {"D", "NAME[=VALUE]", "define a macro"}, \
    {"I", "FOLDER", "search a folder for headers"}, \
    {"std", "c++NN", "choose the C++ standard"}
// clang-format on
Recipe recipe_from(const Arguments *arguments);

// Returns the executable, from the cache if nothing that went into it has changed. Otherwise NULL,
// and `failure` says why. The compiler's text goes to standard error, on a cached build too.
const char *program_build(const Recipe *recipe, Finding *failure);

typedef struct {
    ExitStatus status;
    json_t *findings;  // an array, the caller's to release; each is on standard error already
    Outcome outcome;   // the program's own
} ProgramResult;

// The program gets our input and output. `environment` is as in a Command.
ProgramResult program_run(const char *program, Words arguments, Words environment);

// The result of a program that did not build. It prints the finding.
ProgramResult program_not_built(const Finding *failure);

#endif
