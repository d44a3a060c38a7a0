#include "base/report.h"

#include "base/alloc.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FINDINGS = 20 };  // of each severity

typedef struct {
    FindingKind kind;
    SourceLine where;
} Seen;

static SimReporter *reporter;
static LIST(Seen) seen;
static unsigned reported[SEVERITY_UNJUDGED + 1];
static uint64_t unlisted;
static bool quiet;

void sim_set_reporter(SimReporter *new_reporter) { reporter = new_reporter; }
bool has_reporter(void) { return reporter; }
bool has_reported_error(void) { return reported[SEVERITY_ERROR]; }
void report_nothing_more(void) { quiet = true; }

void forget_findings(void) {
    seen.count = 0;
    memset(reported, 0, sizeof reported);
    unlisted = 0;
    quiet = false;
}

static bool was_seen(FindingKind kind, const char *file, int line) {
    FOR_EACH(old, seen) {
        if (old->kind == kind && old->where.line == line && strcmp(old->where.file, file) == 0)
            return true;
    }
    return false;
}

bool is_reported(FindingKind kind, LineId line) {
    return was_seen(kind, line_file(line), line_number(line));
}

static void append_json(const Finding *finding) {
    const char *path = getenv("SCANLAB_FINDINGS");
    FILE *out = path ? fopen(path, "a") : NULL;
    if (!out) return;
    json_t *json = finding_to_json(finding);
    json_dumpf(json, out, JSON_COMPACT);
    json_decref(json);
    fputc('\n', out);
    fclose(out);
}

void report(const Finding *finding) {
    if (quiet) return;
    if (was_seen(finding->kind, finding->where.file, finding->where.line) ||
        reported[finding->severity] == MOST_FINDINGS) {
        if (finding->severity != SEVERITY_WARNING) unlisted += finding->count;
        return;
    }
    PUSH(seen, (Seen){finding->kind, finding->where});
    reported[finding->severity]++;
    if (reporter) {
        reporter(finding);
        return;
    }
    fflush(stdout);
    finding_print(finding, stderr);
    append_json(finding);
    if (finding->severity == SEVERITY_UNJUDGED) exit_with_verdict();
}

void exit_with_verdict(void) {
    if (reporter || (!reported[SEVERITY_ERROR] && !reported[SEVERITY_UNJUDGED])) return;
    fflush(NULL);
    if (unlisted) fprintf(stderr, "scanlab: %" PRIu64 " later errors are not listed\n", unlisted);
    _exit(reported[SEVERITY_ERROR] ? STATUS_FAULT : STATUS_UNJUDGED);
}

void out_of_memory(void) {
    const Finding finding = finding_new(KIND_TOO_LARGE, NULL,
                                        "this machine has too little memory to check the program");
    if (reporter) {
        reporter(&finding);
    } else {
        finding_print(&finding, stderr);
        append_json(&finding);
    }
    fflush(NULL);
    _exit(STATUS_UNJUDGED);
}
