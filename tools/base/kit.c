// Where the kit's parts are.
#include "kit.h"

#include "config.h"
#include "digest.h"
#include "fail.h"
#include "files.h"
#include "process.h"
#include "toolchain.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char kit_version[] = CONFIG_VERSION;

const char *kit_program(void) {
    static char path[PATH_MAX];
    if (!path[0] && !realpath("/proc/self/exe", path)) fail_system("find", "/proc/self/exe");
    return path;
}

static const char *beside_program(const char *relative) {
    return path_join(path_folder(path_folder(kit_program())), relative);
}

static bool is_installed(void) { return is_file(beside_program("share/scanlab/CMakeLists.txt")); }

const char *kit_data(const char *relative) {
    const char *data = is_installed() ? beside_program("share/scanlab") : CONFIG_SOURCE_FOLDER;
    return relative[0] ? path_join(data, relative) : data;
}

const char *kit_library_folder(void) { return beside_program("lib"); }

const char *kit_command(void) {
    if (is_installed()) return program_find("scanlab") ? "scanlab" : text_quoted(kit_program());
    const char *launcher = path_shown(kit_data("scanlab"));
    return text_quoted(launcher[0] == '/' ? launcher : path_join(".", launcher));
}

static const char *state_folder(void) {
    const char *chosen = getenv("SCANLAB_STATE");
    if (chosen && chosen[0]) return path_absolute(chosen);
    if (!is_installed()) {
        const char *parent = path_folder(CONFIG_BUILD_FOLDER);
        return text_equal(path_name(parent), ".scanlab") ? parent : CONFIG_BUILD_FOLDER "/state";
    }
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!cache || cache[0] != '/') {
        if (!home) fail_setup("set HOME or SCANLAB_STATE", "there is no folder for the cache");
        cache = path_join(home, ".cache");
    }
    Digest id = {0};
    digest_file(&id, kit_program());
    return text("%s/scanlab/%.12s", cache, digest_name(id));
}

const char *kit_state(const char *name) { return folder_make(path_join(state_folder(), name)); }

static char scratch[PATH_MAX];
static pid_t scratch_owner;

static void remove_scratch(void) {
    if (scratch_owner == getpid()) path_remove(scratch);
}

// Each scratch folder is locked for as long as its process lives.
const char *kit_scratch(void) {
    if (scratch_owner != getpid()) {
        const char *all = kit_state("scratch");
        const Lock sweeping = lock_take(text("%s.lock", all), NULL);
        const Words names = folder_list(all);
        for (size_t i = 0; i < names.count; i++) {
            Lock abandoned;
            if (!lock_try(text("%s/%s/lock", all, names.items[i]), &abandoned)) continue;
            path_remove(path_join(all, names.items[i]));
            lock_release(abandoned);
        }
        snprintf(scratch, sizeof scratch, "%s/XXXXXX", all);
        if (!mkdtemp(scratch)) fail_system("make a folder in", all);
        lock_take(path_join(scratch, "lock"), NULL);
        lock_release(sweeping);
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    return folder_make(path_join(scratch, "files"));
}

const char *kit_stages(void) { return is_installed() ? "stages" : kit_data("stages"); }

static const char *kit_build_folder(void) {
    return is_installed() ? kit_state("build") : CONFIG_BUILD_FOLDER;
}

// In a checkout they were built with this program.
const char *kit_stage_tests(void) {
    static bool built;
    if (is_installed() && !built) kit_build(WORDS("stage_tests"));
    built = true;
    return kit_build_folder();
}

static void run_cmake(Words arguments, const char *failure) {
    Command cmake = {.argv = WORDS(tool_path(TOOL_CMAKE))};
    words_extend(&cmake.argv, arguments);
    const Outcome outcome = command_run(&cmake);
    if (outcome.status == 0) return;
    if (tells_of_full_disk(outcome.output))
        fail_setup("free some space, and run the command again", "%s: the disk is full", failure);
    fputs(outcome.output, stderr);
    fail_setup(text("`%s doctor` checks the set-up", kit_command()), "%s", failure);
}

const char *kit_build(Words targets) {
    const char *build = kit_build_folder();
    // The launcher takes the same lock.
    const Lock lock = lock_take(text("%s.lock", build), "another scanlab to finish building");
    if (!is_file(path_join(build, "needs.txt"))) {
        fputs("scanlab: building the kit, once\n", stderr);
        run_cmake(WORDS("-S", kit_data(""), "-B", build,
                        text("-DCUDAToolkit_NVCC_EXECUTABLE=%s", tool_path(TOOL_NVCC)),
                        text("-DSCANLAB_HOST_CXX=%s", tool_path(TOOL_HOST_CXX))),
                  "CMake could not configure the kit");
    }
    Words arguments = WORDS("--build", build, "--parallel", text("%d", core_count()));
    if (targets.count) words_add(&arguments, "--target");
    words_extend(&arguments, targets);
    run_cmake(arguments, "the kit's own code did not build");
    lock_release(lock);
    return build;
}
