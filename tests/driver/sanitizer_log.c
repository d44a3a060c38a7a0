// Maps compute-sanitizer's errors to findings.
//
// Each of its lines starts with nine '='. An error is a headline, then indented details, of which
// the first that ends in " in FILE:LINE" says where it happened.
#include "sanitizer_log.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const char prefix[] = "========= ";

// The first pattern that matches the error's whole text decides.
static const struct {
    const char *pattern;
    FindingKind kind;
} kinds[] = {
    {"*@(not supported|Internal Sanitizer Error|Unable to find injection|ailed to initialize)*",
     KIND_BROKEN_SETUP},
    {"Invalid __*misaligned*", KIND_MISALIGNED},
    {"Invalid __shared__*", KIND_SHARED_OUT_OF_BOUNDS},
    {"Invalid __global__*", KIND_GLOBAL_OUT_OF_BOUNDS},
    {"Invalid __local__*", KIND_LOCAL_OUT_OF_BOUNDS},
    {"Leaked *", KIND_LEAK},
    {"Uninitialized __shared__*", KIND_SHARED_UNINITIALIZED},
    {"@(Uninitialized|Host API uninitialized)*", KIND_GLOBAL_UNINITIALIZED},
    {"*@(Race reported|hazard detected)*", KIND_SHARED_RACE},
    {"Barrier error*Invalid arguments*", KIND_WARP_MASK},
    {"Barrier error*", KIND_BARRIER_DIVERGENCE},
    {"Program hit cudaErrorInvalid@(Value|Configuration)*Launch*", KIND_LAUNCH_CONFIG},
    {"@(Program hit|Invalid|Fatal|Out-of-range|Illegal|Misaligned|Stack overflow)*",
     KIND_SANITIZER},
};

// Copies the next of the sanitizer's lines, without its prefix.
static bool next_line(const char **log, char *line, size_t size) {
    *log = strstr(*log, prefix);
    if (!*log) return false;
    const int length = (int)strcspn(*log, "\n") - (int)strlen(prefix);
    snprintf(line, size, "%.*s", length, *log + strlen(prefix));
    *log += strlen(prefix) + length;
    return true;
}

static bool read_place(const char *line, SourceLine *where) {
    const char *in = strstr(line, " in "), *colon = strrchr(line, ':');
    if (!in || !colon || colon < in || colon[1] < '1' || colon[1] > '9') return false;
    char file[sizeof where->file];
    in += strlen(" in ");
    snprintf(file, sizeof file, "%.*s", (int)(colon - in), in);
    *where = source_line(file, (int)strtol(colon + 1, NULL, 10));
    return true;
}

bool sanitizer_next_finding(const char **log, Finding *finding) {
    char headline[400], line[1024];
    for (const char *rest = *log; next_line(&rest, headline, sizeof headline);) {
        if (headline[0] == ' ') continue;
        char details[1024] = "", text[sizeof headline + sizeof details];
        SourceLine where = {0};
        bool is_placed = read_place(headline, &where), in_backtrace = false;
        for (const char *ahead = rest; next_line(&ahead, line, sizeof line) && line[0] == ' ';) {
            rest = ahead;
            is_placed = is_placed || read_place(line, &where);
            in_backtrace = in_backtrace || strstr(line, "backtrace");
            const size_t used = strlen(details);
            if (!in_backtrace)
                snprintf(details + used, sizeof details - used, "%s%s", used ? "\n" : "",
                         line + strspn(line, " "));
        }
        snprintf(text, sizeof text, "%s %s", headline, details);
        for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
            if (fnmatch(kinds[i].pattern, text, FNM_EXTMATCH) != 0) continue;
            *finding = finding_new(kinds[i].kind, &where, "compute-sanitizer: %s", headline);
            if (details[0]) finding_note(finding, NULL, "%s", details);
            *log = rest;
            return true;
        }
    }
    return false;
}
