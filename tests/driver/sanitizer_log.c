// Maps compute-sanitizer's errors to findings.
//
// Each of its lines starts with nine '='. An error is a headline, then indented details and stack
// frames, innermost first. Any of these may name code: "at FUNCTION+0x1a0 in FILE:LINE".
#include "sanitizer_log.h"

#include "files.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const char prefix[] = "========= ";

// The first pattern that matches decides. It sees the headline and the details, without code.
static const struct {
    const char *pattern;
    FindingKind kind;
} kinds[] = {
    {"Program hit cudaErrorInvalid@(Value|Configuration)*cudaLaunch*", KIND_LAUNCH_CONFIG},
    {"Program hit cudaErrorInvalidValue*cudaMem@(cpy|set)*", KIND_COPY_BOUNDS},
    {"Program hit cudaErrorInvalidValue*cudaFree*", KIND_INVALID_FREE},
    {"Program hit *", KIND_INVALID_CALL},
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
    {"Stack overflow*", KIND_STACK_OVERFLOW},
    {"@(Invalid|Fatal|Out-of-range|Illegal|Misaligned|Host API)*", KIND_SANITIZER},
};

static const char *const helps[] = {
    [KIND_SHARED_OUT_OF_BOUNDS] =
        "compare the index with the array's size; dynamic shared memory is given in bytes",
    [KIND_GLOBAL_OUT_OF_BOUNDS] =
        "check the index, and that the pointer is from cudaMalloc and not yet freed",
    [KIND_LOCAL_OUT_OF_BOUNDS] = "compare the index with the size of the thread's own array",
    [KIND_SHARED_RACE] =
        "put __syncthreads() between a write and any other thread's use of that slot",
    [KIND_SHARED_UNINITIALIZED] = "write every slot that is read, those past the input's end too",
    [KIND_GLOBAL_UNINITIALIZED] = "cudaMalloc does not clear memory: write it before it is read",
    [KIND_BARRIER_DIVERGENCE] =
        "every thread must reach the same barrier: move it out of the branch",
    [KIND_WARP_MASK] = "the mask must name exactly the lanes that make the call",
    [KIND_LAUNCH_CONFIG] =
        "a launch needs a block or more, 1 to 1024 threads, and shared memory that fits",
    [KIND_INVALID_FREE] = "free only what cudaMalloc returned, and only once",
    [KIND_MISALIGNED] = "an access needs an address that is a multiple of its size",
    [KIND_COPY_BOUNDS] = "check the count of bytes against the allocation, and the direction",
    [KIND_INVALID_CALL] = "check this call's arguments, and any launch before it",
    [KIND_STACK_OVERFLOW] = "give the recursion an end, or write a loop",
    [KIND_LEAK] = "free it on every path out of the function",
    [KIND_SANITIZER] = "look for a stray address or a wrong warp mask on this line",
};

// The next of the sanitizer's lines, without its prefix, or NULL.
static const char *next_line(const char **log) {
    const char *start = strstr(*log, prefix);
    if (!start) return NULL;
    start += strlen(prefix);
    *log = start + strcspn(start, "\r\n");
    return text("%.*s", (int)(*log - start), start);
}

// Newer versions print a file's name, and older ones its path.
static bool find_place(const char *line, Words own_files, SourceLine *where) {
    for (size_t i = 0; i < own_files.count; i++) {
        const char *path = own_files.items[i];
        const char *at = strstr(line, text(" in %s:", path));
        const char *name = at ? path : path_name(path);
        if (!at) at = strstr(line, text(" in %s:", name));
        const char *digits = at ? at + strlen(" in :") + strlen(name) : "";
        if (!isdigit((unsigned char)*digits)) continue;
        *where = source_line(path, (int)strtol(digits, NULL, 10));
        return true;
    }
    return false;
}

// A line's own words. "at 0x7f00" is data unless it starts the line or follows "access".
static const char *without_code(const char *line) {
    line += strspn(line, " ");
    const char *access = strstr(line, " access at ");
    if (access && (strstr(line, "Race reported") || text_starts(line, "and ")))
        return text("%.*s access", (int)(access - line), line);
    return text_starts(line, "at ") || strstr(line, "Frame:") || strstr(line, "backtrace") ||
                   text_starts(line, "in ")
               ? ""
               : line;
}

static bool find_kind(const char *description, FindingKind *kind) {
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        *kind = kinds[i].kind;
        if (fnmatch(kinds[i].pattern, description, FNM_EXTMATCH) == 0) return true;
    }
    return false;
}

// A race's headline names one access, and each of its details another.
static void describe_race(Finding *finding, Words lines, Words own_files) {
    const char *first = strstr(without_code(lines.items[0]), "Read") ? "read" : "write";
    snprintf(finding->message, sizeof finding->message,
             "compute-sanitizer: this %s of shared memory races with another thread", first);
    for (size_t i = 1; i < lines.count; i++) {
        const char *other = without_code(lines.items[i]);
        SourceLine where = {0};
        find_place(lines.items[i], own_files, &where);
        const char *note = text("the other thread %s", strstr(other, "Read") ? "reads" : "writes");
        bool is_new = text_starts(other, "and ");
        for (const FindingNote *n = finding->notes; n < finding->notes + finding->note_count; n++)
            is_new &= n->where.line != where.line || !text_equal(n->text, note);
        if (is_new) finding_note(finding, &where, "%s", note);
    }
}

// The innermost line of the student's. A launch passes through a stub at the kernel's first line.
static SourceLine place_of(FindingKind kind, Words lines, Words own_files) {
    SourceLine innermost = {0}, where;
    for (size_t i = 0; i < lines.count; i++) {
        if (!find_place(lines.items[i], own_files, &where)) continue;
        if (kind != KIND_LAUNCH_CONFIG || strstr(where.text, "<<<")) return where;
        if (!innermost.line) innermost = where;
    }
    return innermost;
}

// A bare address tells a student nothing.
static void describe_details(Finding *finding, Words details) {
    Words kept = {0};
    for (size_t i = 0; i < details.count; i++)
        if (fnmatch("@(Access to 0x* is out of bounds|Address 0x+([0-9a-f]))", details.items[i],
                    FNM_EXTMATCH) != 0)
            words_add(&kept, text_replace(details.items[i], "and is ", "the address is "));
    if (kept.count) finding_note(finding, NULL, "%s", words_join(kept, "\n"));
}

static bool read_error(Words lines, Words own_files, Finding *finding) {
    Words details = {0};
    for (size_t i = 1; i < lines.count; i++)
        if (*without_code(lines.items[i])) words_add(&details, without_code(lines.items[i]));
    const char *headline = without_code(lines.items[0]);
    FindingKind kind;
    if (!find_kind(text("%s %s", headline, words_join(details, " ")), &kind)) return false;

    const SourceLine where = place_of(kind, lines, own_files);
    *finding = finding_new(kind, &where, "compute-sanitizer: %s", headline);
    if (strstr(headline, "Race reported"))
        describe_race(finding, lines, own_files);
    else
        describe_details(finding, details);
    if (kind < sizeof helps / sizeof *helps && helps[kind])
        finding_help(finding, "%s", helps[kind]);
    return true;
}

bool sanitizer_next_finding(const char **log, Words own_files, Finding *finding) {
    for (const char *headline; (headline = next_line(log));) {
        Words lines = WORDS(headline);
        for (const char *ahead = *log, *line; (line = next_line(&ahead)) && line[0] == ' ';) {
            words_add(&lines, line);
            *log = ahead;
        }
        if (read_error(lines, own_files, finding)) return true;
    }
    return false;
}
