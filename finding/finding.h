// A finding: one fault, where it is, and how to mend it.
//
// The simulator, the stage tests and the tools all speak in findings, so this is the one place
// that knows their text and JSON forms. A Finding is a plain value: copy it, never free it.
// Text that does not fit its field is cut.
#ifndef SCANLAB_FINDING_H
#define SCANLAB_FINDING_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))

// The exit status of every scanlab command, and of a program linked with the simulator.
typedef enum { STATUS_PASSED, STATUS_FAULT, STATUS_USAGE, STATUS_UNJUDGED } ExitStatus;

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_UNJUDGED } Severity;

typedef enum {
#define KIND(id, name, severity) KIND_##id,
#include "kinds.def"
#undef KIND
    FINDING_KINDS
} FindingKind;

// The text travels with the place, so that whoever prints a finding opens no file that the
// checked code named. An unknown file is "", an unknown line is 0.
typedef struct {
    char file[512];
    int line;
    char text[200];
} SourceLine;

typedef struct {
    SourceLine where;
    char text[1024];  // may span several lines
} FindingNote;

enum { FINDING_MAX_NOTES = 8 };

typedef struct {
    FindingKind kind;
    Severity severity;
    SourceLine where;
    char message[512];
    FindingNote notes[FINDING_MAX_NOTES];
    int note_count;
    char help[512];
    uint64_t count;  // how often it occurred
} Finding;

// Names a line and reads its text.
SourceLine source_line(const char *file, int line);

const char *finding_kind_name(FindingKind kind);
bool finding_kind_named(const char *name, FindingKind *kind);

// `where` may be NULL in both. The severity is the kind's usual one.
PRINTF_LIKE(3) Finding finding_new(FindingKind kind, const SourceLine *where, const char *fmt, ...);
PRINTF_LIKE(3) void finding_note(Finding *finding, const SourceLine *where, const char *fmt, ...);
PRINTF_LIKE(2) void finding_help(Finding *finding, const char *fmt, ...);

// Prints in the compiler's format, with colour only on a terminal. Paths under the current
// folder are shortened, and control characters are replaced.
void finding_print(const Finding *finding, FILE *out);

struct json_t;
struct json_t *finding_to_json(const Finding *finding);
bool finding_from_json(struct json_t *json, Finding *finding);

#ifdef __cplusplus
}
#endif
#endif
