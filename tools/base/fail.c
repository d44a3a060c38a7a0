// Giving up without a verdict.
#include "fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *current_verb;
void (*on_failure)(const Finding *problem);

void fail_usage(const char *fmt, ...) {
    va_list args;
    va_start(args, fmt);
    fputs("scanlab: ", stderr);
    vfprintf(stderr, fmt, args);
    va_end(args);
    fprintf(stderr, "\nSee `scanlab %s%s--help`.\n", current_verb ? current_verb : "",
            current_verb ? " " : "");
    exit(STATUS_USAGE);
}

void fail_with(const Finding *problem) {
    fflush(stdout);
    finding_print(problem, stderr);
    if (on_failure) {
        void (*const report)(const Finding *) = on_failure;
        on_failure = NULL;
        report(problem);
    }
    exit(STATUS_UNJUDGED);
}

void fail_setup(const char *help, const char *fmt, ...) {
    Finding finding = finding_new(KIND_BROKEN_SETUP, NULL, "%s", "");
    va_list args;
    va_start(args, fmt);
    vsnprintf(finding.message, sizeof finding.message, fmt, args);
    va_end(args);
    finding_help(&finding, "%s", help);
    fail_with(&finding);
}

void fail_system(const char *action, const char *path) {
    const bool full = errno == ENOSPC || errno == EDQUOT;
    fail_setup(full ? "the disk is full: free some space, and run the command again" : "",
               "cannot %s %s: %s", action, path, strerror(errno));
}

bool tells_of_full_disk(const char *log) {
    return strstr(log, "No space left on device") || strstr(log, "Disk quota exceeded");
}
