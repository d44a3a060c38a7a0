// Building findings.
#include "finding.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *name;
    Severity severity;
} kinds[] = {
#define KIND(id, name, severity) {name, SEVERITY_##severity},
#include "kinds.def"
#undef KIND
};

const char *finding_kind_name(FindingKind kind) { return kinds[kind].name; }

bool finding_kind_named(const char *name, FindingKind *kind) {
    for (FindingKind k = 0; k < FINDING_KINDS; k++) {
        if (strcmp(kinds[k].name, name) == 0) {
            *kind = k;
            return true;
        }
    }
    return false;
}

SourceLine source_line(const char *file, int line) {
    SourceLine place = {.line = line};
    snprintf(place.file, sizeof place.file, "%s", file);

    // A #line directive can name anything, and a pipe or a device may never end.
    struct stat info;
    if (line < 1 || stat(file, &info) != 0 || !S_ISREG(info.st_mode)) return place;
    FILE *source = fopen(file, "r");
    if (!source) return place;
    char *text = NULL;
    size_t capacity = 0;
    for (int number = 1; number <= line && getline(&text, &capacity, source) >= 0; number++) {
        if (number < line) continue;
        text[strcspn(text, "\r\n")] = '\0';
        snprintf(place.text, sizeof place.text, "%s", text);
    }
    free(text);
    fclose(source);
    return place;
}

Finding finding_new(FindingKind kind, const SourceLine *where, const char *fmt, ...) {
    Finding finding = {.kind = kind, .severity = kinds[kind].severity, .count = 1};
    if (where) finding.where = *where;
    va_list args;
    va_start(args, fmt);
    vsnprintf(finding.message, sizeof finding.message, fmt, args);
    va_end(args);
    return finding;
}

void finding_note(Finding *finding, const SourceLine *where, const char *fmt, ...) {
    if (finding->note_count == FINDING_MAX_NOTES) return;
    FindingNote *note = &finding->notes[finding->note_count++];
    note->where = where ? *where : (SourceLine){0};
    va_list args;
    va_start(args, fmt);
    vsnprintf(note->text, sizeof note->text, fmt, args);
    va_end(args);
}

void finding_help(Finding *finding, const char *fmt, ...) {
    va_list args;
    va_start(args, fmt);
    vsnprintf(finding->help, sizeof finding->help, fmt, args);
    va_end(args);
}
