// The other programs that scanlab runs.
//
// Each is the one that its environment variable names, if any; else the one that the kit was built
// with, if that is still there; else the first on PATH.
#ifndef SCANLAB_TOOLCHAIN_H
#define SCANLAB_TOOLCHAIN_H

#include "digest.h"
#include "process.h"

typedef enum {
    TOOL_NVCC,       // CUDACXX
    TOOL_HOST_CXX,   // CUDAHOSTCXX
    TOOL_SANITIZER,  // SCANLAB_SANITIZER
    TOOL_ADDR2LINE,
    TOOL_CMAKE,
    TOOL_CTEST,
} Tool;

const char *tool_name(Tool tool);
const char *tool_find(Tool tool);  // NULL if it is missing
const char *tool_fix(Tool tool);   // how to get it
const char *tool_path(Tool tool);  // ends the command with status 3 if it is missing

// nvcc with its host compiler chosen, set to work in kit_scratch() and to speak English.
Command nvcc_command(Words arguments);

// nvcc hands its arguments to a shell and splits them at commas, so it must see no user's text.
// This writes `wrapper`, a source file in nvcc's folder that includes the user's, and beside it a
// response file for the preprocessor. It returns the arguments that name them.
Words nvcc_wrap(const char *wrapper, Words sources, Words preprocessor_flags);

// Refuses, as wrong usage, a path that no #include can name.
void require_wrappable(const char *path);

// nvcc's text, as if it had compiled `source` itself.
const char *nvcc_unwrap(const char *output, const char *wrapper, const char *source);

// The flags with which nvcc compiles for the simulator.
Words nvcc_ptx_flags(void);

// Adds all that decides what nvcc makes of a file, but for the files that it includes.
void digest_toolchain(Digest *digest);

// Puts what the launcher installed on PATH, for our children too.
void toolchain_extend_path(void);

#endif
