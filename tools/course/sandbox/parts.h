// What the files of the sandbox share.
#ifndef SCANLAB_SANDBOX_PARTS_H
#define SCANLAB_SANDBOX_PARTS_H

#include "course/sandbox.h"

#include <linux/filter.h>

// view.c: all that a sandbox sees, but for /proc and its own folder. Each path exists.
typedef struct {
    Words system;   // read-only
    Words kit;      // read-only files without which the tests would blame the student
    Words devices;  // may be written
    Words environment;
} View;

View view_of(const Sandbox *sandbox);
const char *sandbox_manifest(const Sandbox *sandbox);

// compilers.c: the programs that nvcc and the host compiler say that they are.
Words compilers_behind_wrappers(void);

// filter.c
struct sock_fprog syscall_filter(bool sees_gpus);

// bubblewrap.c: `argv` inside bwrap, which reads the filter from a descriptor.
Words bubblewrap_command(const Sandbox *sandbox, const View *view, int filter, Words argv);

// user.c
void user_claim(Sandbox *sandbox);
bool user_confine(const Sandbox *sandbox, const View *view);  // this process, for good
bool kernel_has_landlock(void);

// warden.c
typedef enum { LIMIT_TIME, LIMIT_MEMORY, LIMIT_PROCESSES, LIMIT_OUTPUT, WITHIN_LIMITS } Limit;

// The warden exits with the program's status, with 128 plus its signal, or with this plus a Limit.
enum { STOPPED_AT_LIMIT = 200 };

// Forks. The child returns, as the leader of a new session. The parent watches over that session,
// kills all of it when the child ends or passes a limit, and exits.
void fork_under_warden(const Sandbox *sandbox);

// The kernel's cap lies above the warden's, so that the warden sees the excess and names it.
static inline int hard_process_limit(const Sandbox *sandbox) {
    return 2 * sandbox->policy.limits.processes;
}

#endif
