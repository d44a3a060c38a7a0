// Running programs on code that nobody has vetted.
//
// A program in a sandbox reads the toolchain and the stage tests, writes one folder, and has no
// network. Paths are the same inside and out. Whatever it leaves in that folder is hearsay.
#ifndef SCANLAB_SANDBOX_H
#define SCANLAB_SANDBOX_H

#include "manifest.h"
#include "process.h"

typedef enum {
    ISOLATION_BUBBLEWRAP,  // namespaces and a seccomp filter
    ISOLATION_USER,        // a user of its own, the same filter, and Landlock; needs root
    ISOLATION_BEST,        // the first of those that works
} Isolation;

// For each program, with all that it starts.
typedef struct {
    int seconds;  // by the clock
    int memory_megabytes;
    int processes;         // threads count too
    int output_megabytes;  // what it prints, and what the folder holds
} Limits;

typedef struct {
    Isolation isolation;
    Limits limits;
    bool sees_gpus;  // adds NVIDIA's devices, and what the driver and compute-sanitizer need
} SandboxPolicy;

SandboxPolicy sandbox_default_policy(void);
const char *isolation_name(Isolation isolation);

// Call it once, first. It tries the policy out and settles ISOLATION_BEST. It ends the command with
// status 3 if nothing works, or if a sandbox could read the solutions or one of `secrets`.
void sandbox_require(SandboxPolicy *policy, Words secrets);

typedef struct {
    SandboxPolicy policy;
    const char *folder;  // empty at first
    uid_t user;          // under root, one that no other sandbox has; otherwise ours
    int claim;           // the descriptor that reserves that user
} Sandbox;

Sandbox sandbox_open(const SandboxPolicy *policy);
void sandbox_close(Sandbox sandbox);  // deletes the folder

// Starts a program, with its output captured. Of our environment it gets only what the toolchain
// and the stage tests need, and then `environment`. Wait for it with process_wait() or
// process_wait_any(). It starts in the kit's folder, which it cannot write: an empty entry of a
// search path would load what an earlier program had left in the current one.
Process sandbox_start(const Sandbox *sandbox, Words argv, Words environment);

// The kit's programs and headers that a stage's simulator tests run on.
Words sandbox_files_of_tests(const Stage *stage);

// Whether the program was stopped at a limit; if so, `finding` is a `too-large` that says which.
bool sandbox_stopped(const Sandbox *sandbox, Outcome outcome, Finding *finding);

#endif
