// Reading the choice of stages and of code from the command line.
#include "selection.h"

#include "digest.h"
#include "fail.h"
#include "kit.h"
#include "toolchain.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

const char *manifest_path(void) {
    const char *chosen = getenv("SCANLAB_MANIFEST");
    return chosen && chosen[0] ? path_absolute(chosen) : kit_data("stages.json");
}

const Manifest *kit_manifest(void) {
    static const Manifest *manifest;
    Finding problem;
    if (!manifest) manifest = manifest_load(manifest_path(), &problem);
    if (!manifest) fail_with(&problem);
    return manifest;
}

// A stage's folder names it too, as a shell completes it.
static void mark_stages(const Manifest *manifest, const char *word, bool wanted[]) {
    for (int i = 0; i < manifest->stage_count; i++) {
        if (!text_equal(path_name(word), manifest->stages[i].folder)) continue;
        if (strchr(word, '/') && is_folder(word)) break;  // whose code is meant is not clear
        wanted[i] = true;
        return;
    }
    const char *range = text_starts(word, "stage") ? word + strlen("stage") : word;
    const bool is_range = strlen(range) == 3 && range[1] == '-';
    const int first = range[0] - '0', last = is_range ? range[2] - '0' : first;
    if ((!is_range && strlen(range) != 1) || first > last || !manifest_stage(manifest, first) ||
        !manifest_stage(manifest, last))
        fail_usage("'%s' is not a stage: they are numbered 1 to %d%s", word, manifest->stage_count,
                   is_file(word) || is_folder(word) ? ". A path goes after --from" : "");
    for (int i = 0; i < manifest->stage_count; i++)
        wanted[i] |= manifest->stages[i].number >= first && manifest->stages[i].number <= last;
}

static void choose_stages(Selection *selection, Words operands) {
    const Manifest *manifest = selection->manifest;
    bool wanted[MAX_STAGES] = {0};
    for (size_t i = 0; i < operands.count; i++) {
        const Words words = words_split(operands.items[i], ",");
        if (!words.count) fail_usage("'%s' is not a stage", operands.items[i]);
        for (size_t w = 0; w < words.count; w++) mark_stages(manifest, words.items[w], wanted);
    }
    selection->named = operands.count > 0;
    for (int i = 0; i < manifest->stage_count; i++)
        if (selection->named ? wanted[i] : !manifest->stages[i].left_out)
            selection->stages[selection->stage_count++] = &manifest->stages[i];
    if (!selection->stage_count) fail_setup("", "%s leaves out every stage", manifest_path());
}

static void require_usable(const Selection *selection, const char *path) {
    if (is_folder(path)) {
        for (int i = 0; i < selection->manifest->stage_count; i++)
            if (is_folder(path_join(path, selection->manifest->stages[i].folder))) return;
        fail_usage("%s is not laid out like stages/: it holds no folder such as %s%s", path,
                   selection->stages[0]->folder,
                   is_folder(path_join(path, "stages"))
                       ? text(". Try --from %s", path_join(path, "stages"))
                       : ". One .cu file can be named instead");
    }
    if (!is_file(path)) fail_usage("--from: %s is neither a folder nor a file", path);
    if (!selection->named) fail_usage("name the stage that %s solves", path);
    for (int i = 0; i < selection->stage_count; i++) {
        const Stage *stage = selection->stages[i];
        if (stage->files.count > 1 || stage->use_count || stage->adapters.count)
            fail_usage("stage %d needs a folder laid out like stages/, not one file",
                       stage->number);
    }
}

Selection selection_of_stages(Words stages) {
    Selection selection = {.manifest = kit_manifest(), .from_option = ""};
    choose_stages(&selection, stages);
    return selection;
}

Selection selection_from(const Arguments *arguments) {
    Selection selection = selection_of_stages(arguments->operands);
    const char *from = option_value(arguments, "from");
    if (option_given(arguments, "reference")) {
        if (from) fail_usage("give --reference or --from, not both");
        from = kit_data("reference");
        if (!is_folder(from)) fail_usage("this copy of the kit has no reference solutions");
        selection.from_option = " --reference";
    } else if (from) {
        selection.from_option = text(" --from %s", text_quoted(from));
    } else {
        from = kit_stages();
    }
    char resolved[PATH_MAX];
    if (!realpath(from, resolved)) fail_usage("cannot read %s: %s", from, strerror(errno));
    require_usable(&selection, from);
    selection.from = is_file(from) ? path_absolute(from) : text("%s", resolved);
    require_wrappable(selection.from);
    return selection;
}

static void remove_unused_workspaces(const char *all) {
    enum { KEPT_SECONDS = 7 * 24 * 3600 };
    const Words names = folder_list(all);
    for (size_t i = 0; i < names.count; i++) {
        const char *folder = path_join(all, names.items[i]);
        struct stat info;
        if (stat(folder, &info) == 0 && info.st_mtime < time(NULL) - KEPT_SECONDS)
            path_remove(folder);
    }
}

const char *selection_workspace(const Selection *selection, Lock *lock) {
    Digest key = {0};
    digest_text(&key, selection->from);
    const char *all = kit_state("graded"), *folder = text("%s/%.16s", all, digest_name(key));
    if (utimensat(AT_FDCWD, folder, NULL, 0) != 0) remove_unused_workspaces(all);
    *lock = lock_take(path_join(folder_make(folder), "lock"), "another scanlab on the same code");
    return folder;
}

static void add_sources(Words *files, const char *folder) {
    const Words names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.' && is_source_name(names.items[i]))
            words_add(files, path_join(folder, names.items[i]));
}

Words selection_files(const Selection *selection, const Stage *stage) {
    Words files = {0};
    add_sources(&files, kit_data("stages"));
    if (!is_folder(selection->from)) {
        const Words names = folder_list(path_folder(selection->from));
        for (size_t i = 0; i < names.count; i++)
            if (text_ends(names.items[i], ".h") || text_ends(names.items[i], ".cuh"))
                words_add(&files, path_join(path_folder(selection->from), names.items[i]));
        words_add(&files, selection->from);
        return files;
    }
    add_sources(&files, selection->from);
    add_sources(&files, path_join(selection->from, stage->folder));
    for (int i = 0; i < stage->use_count; i++)
        add_sources(&files, path_join(selection->from, stage->uses[i]->folder));
    return files;
}

const char *stage_program(const char *name) {
    return text("%s/tests/bin/%s", kit_stage_tests(), name);
}
