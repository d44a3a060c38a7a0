#include "base/source.h"

#include "base/alloc.h"
#include "base/table.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the C++ ABI's name
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

typedef struct {
    FileId file;
    uint32_t number;
} Line;

static LIST(char *) files;
static LIST(Line) lines;
static Table line_ids;

// CUDA's headers are those in or under a folder that holds the runtime's own.
bool is_library_file(const char *path) {
    if (strncmp(path, "/usr/include/", strlen("/usr/include/")) == 0 ||
        strstr(path, "/include/c++/") || strstr(path, "/lib/gcc/") || strstr(path, ".cudafe1."))
        return true;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char marker[PATH_MAX];
        snprintf(marker, sizeof marker, "%.*s/cuda_runtime_api.h", (int)(slash - path), path);
        if (access(marker, F_OK) == 0) return true;
    }
    return false;
}

FileId file_id(const char *path) {
    for (size_t i = 0; i < files.count; i++)
        if (strcmp(files.items[i], path) == 0) return (FileId)i + 1;
    if (is_library_file(path)) return LIBRARY_FILE;
    const size_t bytes = strlen(path) + 1;
    PUSH(files, memcpy(allocate(bytes), path, bytes));
    return (FileId)files.count;
}

LineId line_id(FileId file, uint32_t number) {
    if (file == LIBRARY_FILE || number == 0 || line_id_count() == 1 << LINE_BITS) return NO_LINE;
    const LineId line = table_intern(&line_ids, (uint64_t)file << 32 | number, lines.count + 1);
    if (line > lines.count) PUSH(lines, (Line){file, number});
    return line;
}

size_t line_id_count(void) { return lines.count + 1; }

const char *line_file(LineId line) {
    return line == NO_LINE ? "" : files.items[lines.items[line - 1].file - 1];
}

int line_number(LineId line) { return line == NO_LINE ? 0 : (int)lines.items[line - 1].number; }

SourceLine line_source(LineId line) { return source_line(line_file(line), line_number(line)); }

Text text_of(const char *fmt, ...) {
    Text result;
    va_list args;
    va_start(args, fmt);
    vsnprintf(result.text, sizeof result.text, fmt, args);
    va_end(args);
    return result;
}

static bool is_name_part(char c) { return isalnum((unsigned char)c) || c == '_'; }

// The last name outside brackets, up to the end, a comma, an `=` or an unmatched bracket.
static Text last_name(const char *text, const char **end) {
    Text name = {""};
    int depth = 0;
    const char *c = text;
    while (*c && !(depth == 0 && strchr(",)", *c))) {
        const char *start = c++;
        if (start[0] == '-' && start[1] == '>') {
            c++;
        } else if (strchr("(<[", *start)) {
            depth++;
        } else if (strchr(")>]", *start)) {
            depth--;
        } else if (is_name_part(*start)) {
            while (is_name_part(*c)) c++;
            if (depth == 0 && !isdigit((unsigned char)*start))
                name = text_of("%.*s", (int)(c - start), start);
        }
    }
    *end = c;
    return name;
}

Text source_name(const char *mangled) {
    char *plain = strncmp(mangled, "_Z", 2) ? NULL : __cxa_demangle(mangled, NULL, NULL, NULL);
    const char *end;
    const Text name = last_name(plain ? plain : mangled, &end);
    free(plain);
    return name;
}

Text argument_name(const SourceLine *where, const char *function, unsigned index) {
    enum { MOST_LINES = 12 };
    char text[MOST_LINES * sizeof where->text];
    size_t length = 0;
    for (int i = 0; i < MOST_LINES; i++) {
        SourceLine next = source_line(where->file, where->line + i);
        char *comment = strstr(next.text, "//");
        if (comment) *comment = '\0';
        length += (size_t)sprintf(text + length, "%.198s ", next.text);
        if (strpbrk(next.text, ";{")) break;
    }
    const char *at = strstr(text, function);
    at = at ? strchr(at, '(') : NULL;
    for (unsigned i = 0; at && *at && *at != ')'; i++) {
        const Text name = last_name(at + 1, &at);
        if (i == index) return name;
    }
    return (Text){""};
}
