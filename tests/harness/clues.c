// Slips of C and of CUDA that hide behind all sorts of failures. Each is a fact about the code and
// is allowed, so it is mentioned only once the code has failed.
#include "files.h"
#include "record.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

static bool matches(const char *pattern, const char *line, regmatch_t *whole) {
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED) != 0) abort();
    const bool found = regexec(&regex, line, 1, whole, 0) == 0;
    regfree(&regex);
    return found;
}

// A macro whose value has an arithmetic operator outside all parentheses.
static bool is_bare_macro(const char *line) {
    regmatch_t head;
    if (!matches("^[ \t]*#[ \t]*define[ \t]+[A-Za-z_0-9]+(\\([^)]*\\))?[ \t]+[-+]?", line, &head) ||
        strpbrk(line, ";{\"\\"))
        return false;
    int depth = 0;
    for (const char *c = line + head.rm_eo; *c; c++) {
        depth += (strchr("([", *c) != NULL) - (strchr(")]", *c) != NULL);
        if (depth == 0 && strchr("+-*/%<>?", *c)) return true;
    }
    return false;
}

static size_t indent_of(const char *line) { return strspn(line, " \t"); }

// Two statements that are indented under a condition or loop without braces.
static bool lacks_braces(const char *const lines[3]) {
    regmatch_t whole;
    return matches("^[ \t]*(if|for|while)[ \t]*\\(.*\\)[ \t]*$", lines[0], &whole) &&
           matches(";[ \t]*$", lines[1], &whole) && matches(";[ \t]*$", lines[2], &whole) &&
           !matches("^[ \t]*else\\>", lines[2], &whole) &&
           indent_of(lines[1]) > indent_of(lines[0]) && indent_of(lines[2]) == indent_of(lines[1]);
}

static void add_source_clues(Finding *finding, const char *path) {
    const char *recent[3] = {"", "", ""};
    bool has_macro = false, has_braces = false;
    char *rest = file_read(path, NULL);
    for (int number = 1; rest; number++) {
        char *line = strsep(&rest, "\n");
        regmatch_t comment;
        if (matches("//|/\\*|\r", line, &comment)) line[comment.rm_so] = '\0';
        recent[0] = recent[1], recent[1] = recent[2], recent[2] = line;
        const char *clue = NULL;
        if (!has_macro && (has_macro = is_bare_macro(line)))
            clue = "look at this macro first: it is pasted in as text, so its value, and each use "
                   "of a parameter, needs parentheses";
        else if (!has_braces && (has_braces = lacks_braces(recent)))
            clue = "look at this line first: it is indented like the one above, but without braces "
                   "the condition or loop does not cover it";
        if (!clue) continue;
        const SourceLine where = source_line(path, number);
        finding_note(finding, &where, "%s", clue);
    }
}

void add_clues(Record *failure) {
    Finding *finding = &failure->finding;
    if (finding->kind == KIND_WRONG_RESULT || finding->kind == KIND_OUTPUT_UNWRITTEN) {
        if (failure->short_barrier.line) {
            finding_note(finding, &failure->short_barrier,
                         "some threads had returned before this barrier");
            snprintf(failure->topic, sizeof failure->topic, "early return");
        } else if (failure->has_idle_barriers) {
            finding_note(finding, NULL, "the threads wait at barriers, but share no memory");
            snprintf(failure->topic, sizeof failure->topic, "nothing shared");
        }
    }
    add_source_clues(finding, session.source);
}
