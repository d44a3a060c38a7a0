// Decides which handed-in file is meant as each file of a stage, or says why that is not clear.
#include "parts.h"

#include "kit.h"

#include <string.h>
#include <strings.h>

// How surely a file is a stage's, from least to most.
typedef enum { CLAIM_NONE, CLAIM_LOOSE, CLAIM_NAMED, CLAIM_IN_FOLDER } Claim;

bool same_contents(const char *path, const char *other) {
    TextMark mark = text_mark();
    size_t size = 0, other_size = 0;
    const char *bytes = path ? file_read(path, &size) : NULL;
    const char *other_bytes = other ? file_read(other, &other_size) : NULL;
    const bool same =
        bytes && other_bytes && size == other_size && memcmp(bytes, other_bytes, size) == 0;
    text_release(mark);
    return same;
}

static const Stage *stage_of_part(const Manifest *manifest, const char *part) {
    const bool has_suffix = is_archive_name(part) || is_source_name(part);
    if (!has_suffix) return stage_named_by(manifest, part);
    const Stage *stage = stage_named_by(manifest, name_stem(name_without_copy_number(part)));
    return stage ? stage : stage_named_by(manifest, name_stem(part));
}

// The nearest name that says so decides.
const Stage *stage_of_file(const Manifest *manifest, const HandedFile *file) {
    const Words parts = words_split(file->name, "/");
    const Stage *stage = NULL;
    for (size_t i = parts.count; i > 0 && !stage; i--)
        stage = stage_of_part(manifest, parts.items[i - 1]);
    return stage;
}

static bool is_called(const HandedFile *file, const char *name) {
    return strcasecmp(name_without_copy_number(path_name(file->name)), name) == 0;
}

static Claim claim_of(const Manifest *manifest, const HandedFile *file, const Stage *stage,
                      const char *name) {
    const char *own_name = path_name(file->name), *suffix = strrchr(own_name, '.');
    if (!suffix || strcasecmp(suffix, strrchr(name, '.')) != 0) return CLAIM_NONE;
    const Stage *named = stage_of_file(manifest, file);
    if (named && named != stage) return CLAIM_NONE;
    // "stage2.cu" is the only file of stage 2.
    if (!is_called(file, name))
        return stage->files.count == 1 && stage_of_part(manifest, own_name) ? CLAIM_NAMED
                                                                            : CLAIM_NONE;
    if (!named) return CLAIM_LOOSE;
    return stage_of_part(manifest, path_name(path_folder(file->name))) ? CLAIM_IN_FOLDER
                                                                       : CLAIM_NAMED;
}

static bool is_skeleton(const HandedFile *file, const Stage *stage, const char *name) {
    return same_contents(file->path, kit_data(text("stages/%s/%s", stage->folder, name)));
}

// Whether a loose file repeats one that says which stage it is.
static bool is_spare_copy(const Manifest *manifest, const HandedFile *files,
                          const HandedFile *loose) {
    for (const HandedFile *file = files; file; file = file->next)
        if (is_called(file, name_without_copy_number(path_name(loose->name))) &&
            stage_of_file(manifest, file) && same_contents(file->path, loose->path))
            return true;
    return false;
}

bool stage_has_file(const Stage *stage, const char *name) {
    for (int i = 0; i < stage->files.count; i++)
        if (text_equal(stage->files.at[i], name)) return true;
    return false;
}

static bool is_graded(const Selection *selection, const Stage *stage) {
    for (int i = 0; i < selection->stage_count; i++) {
        if (selection->stages[i] == stage) return true;
        for (int u = 0; u < selection->stages[i]->use_count; u++)
            if (selection->stages[i]->uses[u] == stage) return true;
    }
    return false;
}

// The graded stages that have a file of this name.
static Words stages_with(const Selection *selection, const char *name) {
    Words numbers = {0};
    for (int i = 0; i < selection->manifest->stage_count; i++) {
        const Stage *stage = &selection->manifest->stages[i];
        if (is_graded(selection, stage) && stage_has_file(stage, name))
            words_add(&numbers, text("%d", stage->number));
    }
    return numbers;
}

static bool is_any_stages_file(const Manifest *manifest, const HandedFile *file) {
    for (const Stage *stage = manifest->stages; stage < manifest->stages + manifest->stage_count;
         stage++)
        for (int i = 0; i < stage->files.count; i++)
            if (claim_of(manifest, file, stage, stage->files.at[i]) != CLAIM_NONE) return true;
    return false;
}

static const char *instead_of(const char *name, const HandedFile *stray) {
    return text("there is no %s, but there is %s%s", name, stray->name,
                stray->flaw ? text(", which %s", stray->flaw) : "");
}

// With no file of the right name, another may be the student's work: "my_scan.cu", "scan.cu.txt",
// or a link that stands for a folder.
// A student who has laid out other stages properly has just not done this one.
static const char *doubt_about_strays(const Manifest *manifest, const HandedFile *files,
                                      const Stage *stage, const char *name) {
    const HandedFile *stray = NULL;
    bool has_layout = false;
    for (const HandedFile *file = files; file; file = file->next) {
        const Stage *named = stage_of_file(manifest, file);
        const char *own_name = path_name(file->name);
        if (is_any_stages_file(manifest, file)) {
            has_layout = true;
        } else if (strcasestr(own_name, ".cu") || (file->flaw && !strchr(own_name, '.')) ||
                   (is_source_name(own_name) && !is_file(kit_data(text("stages/%s", own_name))))) {
            if (named == stage) return instead_of(name, file);
            if (!named && !stray) stray = file;
        }
    }
    return stray && !has_layout ? instead_of(name, stray) : NULL;
}

Match match_file(const Selection *selection, const HandedFile *files, const Stage *stage,
                 const char *name) {
    const Manifest *manifest = selection->manifest;
    const HandedFile *best = NULL, *rival = NULL, *skeleton = NULL;
    Claim best_claim = CLAIM_NONE;
    for (const HandedFile *file = files; file; file = file->next) {
        const Claim claim = claim_of(manifest, file, stage, name);
        if (claim == CLAIM_NONE || claim < best_claim) continue;
        if (is_skeleton(file, stage, name)) {
            skeleton = file;  // work anywhere else comes first
        } else if (claim == CLAIM_LOOSE && is_spare_copy(manifest, files, file)) {
            continue;
        } else if (claim > best_claim) {
            best = file, rival = NULL, best_claim = claim;
        } else if (!same_contents(best->path, file->path)) {
            rival = file;
        }
    }
    if (!best) {
        const char *doubt = doubt_about_strays(manifest, files, stage, name);
        return (Match){doubt ? NULL : skeleton, doubt};
    }
    if (best->flaw) return (Match){.doubt = text("%s %s", best->name, best->flaw)};
    if (rival)
        return (Match){.doubt = text("%s and %s differ, and either could be its %s", best->name,
                                     rival->name, name)};
    if (best_claim == CLAIM_LOOSE && !is_graded(selection, stage)) return (Match){0};
    const Words stages = stages_with(selection, name);
    if (best_claim == CLAIM_LOOSE && stages.count > 1)
        return (Match){.doubt = text("%s could be meant for any of stages %s", best->name,
                                     words_join(stages, ", "))};
    return (Match){.file = best};
}
