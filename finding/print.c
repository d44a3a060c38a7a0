// A finding as text, in the compiler's format so that editors jump to its line.
#include "finding.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *word, *colour;
} severities[] = {
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_UNJUDGED] = {"could not judge", "\033[1;33m"},
};

// Later lines are indented, so no text can pose as the first line of another finding.
static void print_text(const char *text, FILE *out) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '\n')
            fputs("\n        ", out);
        else
            fputc((*c < ' ' && *c != '\t') || *c == 127 ? '?' : *c, out);
    }
}

static void print_place(const SourceLine *where, FILE *out) {
    char folder[PATH_MAX];
    const char *file = where->file;
    if (getcwd(folder, sizeof folder)) {
        const size_t length = strlen(folder);
        if (strncmp(file, folder, length) == 0 && file[length] == '/') file += length + 1;
    }
    print_text(file, out);
    if (where->line > 0) fprintf(out, ":%d", where->line);
}

static void print_source(const SourceLine *where, FILE *out) {
    if (!where->text[0]) return;
    fprintf(out, "%5d | ", where->line);
    print_text(where->text, out);
    fputc('\n', out);
}

static void print_note(const FindingNote *note, const SourceLine *main_line, FILE *out) {
    fputs("  note: ", out);
    print_text(note->text, out);
    if (note->where.file[0]) {
        fputs(" (", out);
        print_place(&note->where, out);
        fputc(')', out);
    }
    fputc('\n', out);
    if (note->where.line != main_line->line || strcmp(note->where.file, main_line->file) != 0)
        print_source(&note->where, out);
}

void finding_print(const Finding *finding, FILE *out) {
    const bool colour = isatty(fileno(out)) && !getenv("NO_COLOR");
    if (finding->where.file[0])
        print_place(&finding->where, out);
    else
        fputs("scanlab", out);
    fprintf(out, ": %s%s:%s ", colour ? severities[finding->severity].colour : "",
            severities[finding->severity].word, colour ? "\033[0m" : "");
    print_text(finding->message, out);
    fprintf(out, " [%s]\n", finding_kind_name(finding->kind));
    print_source(&finding->where, out);
    for (int i = 0; i < finding->note_count; i++)
        print_note(&finding->notes[i], &finding->where, out);
    if (finding->count > 1) fprintf(out, "  note: seen %" PRIu64 " times\n", finding->count);
    if (finding->help[0]) {
        fputs("  help: ", out);
        print_text(finding->help, out);
        fputc('\n', out);
    }
    fflush(out);
}
