// The two ways in which a command gives up without a verdict.
#ifndef SCANLAB_FAIL_H
#define SCANLAB_FAIL_H

#include "finding.h"

// The verb that fail_usage() names.
extern const char *current_verb;

// If set, it is called once before exit 3, so that a verb leaves no older report standing.
extern void (*on_failure)(const Finding *problem);

// Exits 2.
PRINTF_LIKE(1) _Noreturn void fail_usage(const char *fmt, ...);

// These print a `broken-setup` finding and exit 3. `help` says how to mend it.
PRINTF_LIKE(2) _Noreturn void fail_setup(const char *help, const char *fmt, ...);

_Noreturn void fail_with(const Finding *problem);

// For a failed system call: "cannot ACTION PATH: " and errno's text.
_Noreturn void fail_system(const char *action, const char *path);

// Whether another program's output says that the disk, or the user's share of it, is full.
bool tells_of_full_disk(const char *log);

#endif
