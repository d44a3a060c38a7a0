// From a recipe to an executable: compiles its units, links them with the simulator, and tells
// the user's mistakes from a broken toolchain.
#include "program.h"

#include "cache.h"
#include "config.h"
#include "fail.h"
#include "files.h"
#include "health/health.h"
#include "kit.h"
#include "nvcc_log.h"
#include "toolchain.h"
#include "unit.h"

#include <string.h>

typedef struct {
    Unit *at;
    size_t count;
} Units;

void compile_failure(const char *log, Finding *failure) {
    require_compiler_not_at_fault(log);
    if (nvcc_log_finding(log, failure)) {
        // Such code may be right, when it is compiled with -rdc for a GPU.
        if (strstr(failure->message, "requires separate compilation mode"))
            *failure = finding_new(KIND_NOT_SIMULATED, &failure->where,
                                   "a kernel that launches a kernel is not simulated");
        return;
    }
    show_compiler_text(log, stderr);
    fail_setup(text("`%s doctor` checks the set-up", kit_command()),
               "the compiler failed without naming a fault in the code");
}

// Shows each unit's text, as far as the first that failed.
static bool all_compiled(Units units, Finding *failure) {
    for (size_t i = 0; i < units.count; i++) {
        if (!units.at[i].object) compile_failure(units.at[i].log, failure);
        show_compiler_text(units.at[i].log, stderr);
        if (!units.at[i].object) return false;
    }
    return true;
}

// The simulator does not link PTX, so .cu files that share device code are compiled as one.
// Returns false if they cannot be.
static bool join_device_code(Units *units, const Recipe *recipe, Finding *failure) {
    Units joined = {text_allocate((units->count + 1) * sizeof(Unit)), 1};
    bool imports = false;
    for (size_t i = 0; i < units->count; i++) {
        const Unit *unit = &units->at[i];
        if (!unit->object) return true;
        imports |= unit->imports_device_code;
        if (text_equal(unit_language(unit->sources.items[0]), "cu"))
            words_extend(&joined.at[0].sources, unit->sources);
        else
            joined.at[joined.count++] = *unit;
    }
    if (!imports || joined.at[0].sources.count < 2) return true;
    units_compile(joined.at, 1, recipe);
    *units = joined;
    if (joined.at[0].object) return true;

    Finding clash;
    compile_failure(joined.at[0].log, &clash);
    *failure = finding_new(KIND_NOT_SIMULATED, &clash.where,
                           "files that share device code are compiled as one, and these clash");
    finding_note(failure, NULL, "%s", clash.message);
    finding_help(failure, "give each header an include guard, and each static function or "
                          "variable a name of its own");
    return false;
}

// The linker places a call that went through one of CUDA's inline wrappers inside that wrapper.
static void move_to_users_line(Finding *missing, Words sources) {
    if (words_contain(sources, missing->where.file)) return;
    const char *call = text_replace(strrchr(missing->message, ' ') + 1, "_v2", "");
    for (size_t i = 0; i < sources.count; i++) {
        const char *code = file_read(sources.items[i], NULL);
        const char *at = code ? strstr(code, text("%s(", call)) : NULL;
        if (!at) continue;
        int line = 1;
        for (; code < at; code++) line += *code == '\n';
        missing->where = source_line(sources.items[i], line);
        return;
    }
}

static void explain_link_failure(const char *log, const Recipe *recipe, Finding *failure) {
    compile_failure(log, failure);
    if (strstr(log, "undefined reference to `main'")) {
        *failure = finding_new(KIND_COMPILE_ERROR, NULL, "the program has no main function");
        finding_help(failure,
                     "name the file that has it too; a stage's file is tested by `%s check`",
                     kit_command());
    } else if (failure->kind == KIND_NOT_SIMULATED) {
        move_to_users_line(failure, recipe->sources);
        finding_help(failure, "docs/simulator.md lists what is simulated; the rest needs a GPU");
    } else {
        show_compiler_text(log, stderr);
        if (!failure->help[0] && strstr(failure->message, "undefined reference"))
            finding_help(failure, "name every source file of the program on the command line");
    }
}

static const char *link_units(Units units, const Recipe *recipe, Finding *failure) {
    const char *simulator = path_join(kit_library_folder(), "libscanlab_sim.so");
    if (!is_file(simulator))
        fail_setup("build or install the kit again", "%s is missing", simulator);
    Words libraries = {0};
    words_extend(&libraries, recipe->libraries);
    words_add(&libraries, simulator);

    Digest key = {0};
    Command linker = {.argv = WORDS(tool_path(TOOL_HOST_CXX), "-o", "program"),
                      .environment = WORDS("LC_ALL=C", "TMPDIR=.")};
    for (size_t i = 0; i < units.count; i++) {
        digest_text(&key, digest_name(units.at[i].identity));
        words_add(&linker.argv, units.at[i].object);
    }
    words_add(&linker.argv, "-Wl,--no-as-needed");
    for (size_t i = 0; i < libraries.count; i++) {
        digest_identity(&key, libraries.items[i]);
        words_add(&linker.argv, libraries.items[i], "-Xlinker", "-rpath", "-Xlinker",
                  path_folder(libraries.items[i]));
    }
    const char *program = cache_find(key, "");
    if (program) return program;

    words_add(&linker.argv, "-Wl,--as-needed", "-pthread", "-ldl", "-lrt");
    words_extend(&linker.argv, words_split(CONFIG_LINK_FLAGS, ";"));
    linker.folder = kit_scratch();
    const Outcome outcome = command_run(&linker);
    if (outcome.status == 0) return cache_keep(key, "", path_join(linker.folder, "program"));
    explain_link_failure(outcome.output, recipe, failure);
    return NULL;
}

const char *program_build(const Recipe *recipe, Finding *failure) {
    require_matching_toolkit();
    Units units = {text_allocate(recipe->sources.count * sizeof(Unit)), recipe->sources.count};
    for (size_t i = 0; i < units.count; i++) units.at[i].sources = WORDS(recipe->sources.items[i]);
    units_compile(units.at, units.count, recipe);
    if (!join_device_code(&units, recipe, failure) || !all_compiled(units, failure)) return NULL;
    return link_units(units, recipe, failure);
}
