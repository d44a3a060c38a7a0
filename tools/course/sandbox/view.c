// What a sandbox may see: a list of what goes in, so that a new folder of solutions stays out.
#include "parts.h"

#include "course/reach.h"
#include "kit.h"
#include "stage/selection.h"
#include "toolchain.h"

#include <glob.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Lists of folders, which stay as they are.
static const char *const search_paths[] = {"LD_LIBRARY_PATH", "LIBRARY_PATH",       "CPATH",
                                           "C_INCLUDE_PATH",  "CPLUS_INCLUDE_PATH", NULL};

static void add_one(Words *paths, const char *path) {
    for (size_t i = 0; i < paths->count; i++)
        if (path_within(path, paths->items[i])) return;
    words_add(paths, path);
}

// Under both its names, if it is reached through a link.
static void add(Words *paths, const char *path) {
    const char *real = path[0] == '/' ? path_real(path) : NULL;
    if (!real || text_equal(real, "/")) return;
    add_one(paths, real);
    if (!strstr(path, "/..")) add_one(paths, path);
}

static void add_matches(Words *paths, const char *pattern) {
    glob_t matches = {0};
    glob(pattern, GLOB_BRACE, NULL, &matches);
    for (size_t i = 0; i < matches.gl_pathc; i++) add(paths, text("%s", matches.gl_pathv[i]));
    globfree(&matches);
}

// Never the whole prefix: it may be a home folder, or hold an installed kit under share/.
static void add_prefix(Words *paths, const char *prefix) {
    const Words parts =
        WORDS("bin", "lib", "lib64", "libexec", "include", "nvvm", "targets", "compute-sanitizer");
    const Words names = folder_list(prefix);
    for (size_t i = 0; i < names.count; i++)
        if (words_contain(parts, names.items[i]) || text_ends(names.items[i], "-linux-gnu"))
            add(paths, path_join(prefix, names.items[i]));
}

static void add_program(Words *paths, const char *program) {
    const char *real = program ? path_real(program) : NULL;
    if (!real) return;
    add_prefix(paths, path_folder(path_folder(real)));
    add_prefix(paths, path_folder(path_folder(program)));
    add(paths, program);
}

// The stage tests use the libraries that we do, wherever those were installed.
static int add_library(struct dl_phdr_info *library, size_t size, void *paths) {
    (void)size;
    if (strstr(library->dlpi_name, "libjansson")) add(paths, path_folder(library->dlpi_name));
    return 0;
}

static Words system_paths(bool sees_gpus) {
    Words paths = {0};
    add_prefix(&paths, "/usr");
    add_prefix(&paths, "/");
    add_prefix(&paths, "/usr/local");
    add_matches(&paths, "/etc/{ld.so.cache,alternatives,nvcc.profile}");
    add_prefix(&paths, kit_data(".scanlab/conda"));
    add_program(&paths, tool_path(TOOL_NVCC));
    add_program(&paths, tool_path(TOOL_HOST_CXX));
    const Words compilers = compilers_behind_wrappers();
    for (size_t i = 0; i < compilers.count; i++) add_program(&paths, compilers.items[i]);
    add_program(&paths, tool_path(TOOL_ADDR2LINE));
    dl_iterate_phdr(add_library, &paths);
    for (const char *const *name = search_paths; *name; name++) {
        const char *list = getenv(*name);
        const Words folders = words_split(list ? list : "", ":");
        for (size_t i = 0; i < folders.count; i++) add(&paths, folders.items[i]);
    }
    if (sees_gpus) {
        add_program(&paths, tool_find(TOOL_SANITIZER));
        add(&paths, "/sys");
    }
    return paths;
}

// Not the folders of stages/, in which an instructor may have been working.
Words sandbox_files_of_tests(const Stage *stage) {
    Words sources = {0};
    const Words names = folder_list(kit_data("stages"));
    for (size_t i = 0; i < names.count; i++)
        if (text_ends(names.items[i], ".h") || text_ends(names.items[i], ".cuh"))
            words_add(&sources, kit_data(path_join("stages", names.items[i])));
    for (int i = 0; i < stage->adapters.count; i++)
        words_add(&sources, kit_data(stage->adapters.at[i]));

    Words files =
        WORDS(stage_program("scanlab-stage"), stage_program(text("stage%d-sim", stage->number)),
              path_join(kit_stage_tests(), "lib/libscanlab_sim.so"));
    const Words reached = includes_reached(sources, kit_data(""));
    for (size_t i = 0; i < reached.count; i++) words_add(&files, kit_data(reached.items[i]));
    return files;
}

static void add_stage(Words *paths, const Stage *stage, bool sees_gpus) {
    const Words files = sandbox_files_of_tests(stage);
    for (size_t i = 0; i < files.count; i++) add(paths, files.items[i]);
    if (sees_gpus) add(paths, stage_program(text("stage%d-gpu", stage->number)));
}

static Words kit_paths(const Sandbox *sandbox) {
    Words paths = {0};
    add(&paths, sandbox_manifest(sandbox));
    const Manifest *manifest = kit_manifest();
    for (int i = 0; i < manifest->stage_count; i++)
        add_stage(&paths, &manifest->stages[i], sandbox->policy.sees_gpus);
    return paths;
}

static Words environment(const Sandbox *sandbox) {
    const char *folder = sandbox->folder;
    Words settings = WORDS("LC_ALL=C", text("HOME=%s", folder), text("TMPDIR=%s", folder),
                           text("TEMP=%s", folder), text("SCANLAB_STATE=%s/state", folder),
                           text("SCANLAB_MANIFEST=%s", sandbox_manifest(sandbox)),
                           text("CUDACXX=%s", tool_path(TOOL_NVCC)),
                           text("CUDAHOSTCXX=%s", tool_path(TOOL_HOST_CXX)));
    Words kept = WORDS("PATH", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS");
    words_extend(&kept, words_from(search_paths));
    if (sandbox->policy.sees_gpus) words_add(&kept, "CUDA_VISIBLE_DEVICES", "SCANLAB_SANITIZER");
    for (size_t i = 0; i < kept.count; i++)
        if (getenv(kept.items[i]))
            words_add(&settings, text("%s=%s", kept.items[i], getenv(kept.items[i])));
    return settings;
}

const char *sandbox_manifest(const Sandbox *sandbox) { return text("%s.json", sandbox->folder); }

View view_of(const Sandbox *sandbox) {
    View view = {system_paths(sandbox->policy.sees_gpus), kit_paths(sandbox),
                 .environment = environment(sandbox)};
    add_matches(&view.devices, "/dev/{null,zero,urandom}");
    if (sandbox->policy.sees_gpus) add_matches(&view.devices, "/dev/{nvidia*,dxg}");
    return view;
}
