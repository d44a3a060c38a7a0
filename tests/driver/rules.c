// What a stage may include and call, and what it has to define.
#include "driver.h"
#include "fail.h"
#include "hints.h"

#include <fnmatch.h>
#include <string.h>

static const struct {
    const char *name, *headers, *include;
} forbidden_libraries[] = {
    {"Thrust", "*/thrust/detail/config.h", "thrust/"},
    {"CUB", "*/cub/config.cuh", "cub/"},
};

// A stage shares a process with its tests, so it gets no files, processes, threads or environment.
// Patterns are the shell's; the first that matches decides.
static const struct {
    bool allowed;
    const char *pattern;
} imports[] = {
    {true, "?(__)cuda*"},
    {true, "?(__)?(v)?(f|s|sn)printf?(_chk)"},
    {true, "@(?(f)puts|?(f)putc|putchar|fwrite|fflush|perror|stdout|stderr)"},
    {true, "@(malloc|calloc|realloc|aligned_alloc|posix_memalign|free|qsort)"},
    {true, "?(__)@(mem@(cpy|move|set|cmp|chr)|str?(n)@(len|cmp|cpy|cat)|str?(r)chr)?(_chk)"},
    {true, "?(__isoc23_)@(ato@(i|l|ll|f)|strto@(l|ul|ll|ull|d))"},
    {true,
     "@(ceil|floor|trunc|?(l|ll)@(round|rint)|log?(2|10|b)|ilogb|exp?(2)|pow|sqrt|cbrt)?(f|l)"},
    {true, "@(fmin|fmax|fabs|fmod|ldexp|frexp|?(l|ll)@(abs|div)|ffs?(l))?(f|l)"},
    {true, "@(?(s)rand|time|clock|clock_gettime|gettimeofday)"},
    {true, "@(?(_|quick_)@(exit|Exit)|abort|__assert_fail)"},  // the tests catch these by line
    {true, "@(__cxa_*|__gxx_personality_*|_Unwind_Resume|__stack_chk_*|__tls_get_addr)"},
    {true, "@(__errno_location|__libc_single_threaded|__dynamic_cast|__getauxval)"},
    {true, "@(pthread_once|pthread_mutex_?(un)lock|__once_proxy)"},
    {true, "@(_ITM_*|__gmon_start__)"},  // every shared library has these
    {false, "_Z*@(fstream|filebuf|basic_file|filesystem|thread)*"},
    {true, "_Z*"},  // the rest of the C++ library: containers, strings and std::cout
};

bool mentions_forbidden_library(const char *source) {
    for (size_t i = 0; i < LENGTH(forbidden_libraries); i++)
        if (find_in_source(source, forbidden_libraries[i].include).line > 0) return true;
    return false;
}

// From stage 4 on, the student's file may itself be a header.
static SourceLine find_include(const char *source, Words headers, const char *include) {
    for (size_t h = 0; h < headers.count; h++) {
        if (fnmatch("*/[1-9]-*/*", headers.items[h], 0) != 0) continue;
        const SourceLine where = find_in_source(headers.items[h], include);
        if (where.line > 0) return where;
    }
    return find_in_source(source, include);
}

bool check_headers(const char *source, const char *stem, Finding *finding) {
    const Words headers = files_read_by(stem);
    bool is_clean = true;
    for (size_t i = 0; i < LENGTH(forbidden_libraries); i++) {
        for (size_t h = 0; h < headers.count; h++) {
            if (fnmatch(forbidden_libraries[i].headers, headers.items[h], 0) != 0) continue;
            // Each of the two includes the other, so name the one that the source names.
            const SourceLine where = find_include(source, headers, forbidden_libraries[i].include);
            *finding = finding_new(KIND_FORBIDDEN_LIBRARY, &where, "a stage may not use %s",
                                   where.line > 0 ? forbidden_libraries[i].name : "Thrust or CUB");
            if (where.line > 0) return false;
            is_clean = false;
        }
    }
    return is_clean;
}

static bool may_import(const char *symbol) {
    for (size_t i = 0; i < LENGTH(imports); i++)
        if (fnmatch(imports[i].pattern, symbol, FNM_EXTMATCH) == 0) return imports[i].allowed;
    return false;
}

// nm's portable listing has a line "NAME[@VERSION] TYPE ..." for each symbol.
static Words symbols_of(const char *library, const char *which) {
    const Outcome nm = command_run(&(Command){.argv = WORDS(NM_PROGRAM, "-DP", which, library)});
    if (nm.status != 0) fail_setup("", "%s failed: %s", NM_PROGRAM, nm.output);
    const Words lines = words_split(nm.output, "\n");
    Words names = {0};
    for (size_t i = 0; i < lines.count; i++)
        words_add(&names, text("%.*s", (int)strcspn(lines.items[i], "@ "), lines.items[i]));
    return names;
}

// The first line that has the symbol's name, in any of the stage's files.
static SourceLine find_symbol(const Workspace *workspace, const char *symbol) {
    const Stage *stage = workspace->stage;
    SourceLine where = {0};
    for (int i = stage->files.count - 1; i >= 0 && where.line == 0; i--)
        where = find_in_source(workspace_source(workspace, stage, stage->files.at[i]), symbol);
    return where;
}

bool check_symbols(const Workspace *workspace, Build build, Finding *finding) {
    const char *library = workspace_library(workspace, build);
    const Words defined = symbols_of(library, "--defined-only");
    const NameList *exports = &workspace->stage->exports;
    for (int i = 0; i < exports->count; i++) {
        if (words_contain(defined, exports->at[i])) continue;
        const SourceLine where = find_symbol(workspace, exports->at[i]);
        *finding =
            finding_new(KIND_COMPILE_ERROR, &where,
                        "%s is not defined as the stage's header declares it", exports->at[i]);
        add_hint(workspace, finding, "missing function");
        return false;
    }
    const Words imported = symbols_of(library, "--undefined-only");
    for (size_t i = 0; i < imported.count; i++) {
        if (may_import(imported.items[i])) continue;
        const SourceLine where = find_symbol(workspace, imported.items[i]);
        *finding =
            finding_new(KIND_FORBIDDEN_CALL, &where, "a stage may not use %s", imported.items[i]);
        add_hint(workspace, finding, NULL);
        return false;
    }
    return true;
}
