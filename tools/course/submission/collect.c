// Lays a student's sources out like stages/.
#include "parts.h"

#include "course/reach.h"
#include "fail.h"
#include "kit.h"

#include <string.h>

enum { MOST_HELPERS = 64 };

static void copy_file(const char *from, const char *to) {
    TextMark mark = text_mark();
    size_t size = 0;
    const char *bytes = file_read(from, &size);
    if (!bytes) fail_system("read", from);
    folder_make(path_folder(to));
    file_write(to, bytes, size);
    text_release(mark);
}

void sources_copy(const char *from, const char *to) {
    folder_make(to);
    const Words names = folder_list(from);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(from, names.items[i]);
        if (is_folder(path))
            sources_copy(path, path_join(to, names.items[i]));
        else if (is_source_name(path))
            copy_file(path, path_join(to, names.items[i]));
    }
}

typedef struct {
    const Manifest *manifest;
    const HandedFile *files;
    const char *folder;
    Submission submission;
    int helper_count;
} Collection;

static void note(Collection *collection, const char *words) {
    if (!words_contain(collection->submission.notes, words))
        words_add(&collection->submission.notes, words);
}

// `name` as seen from `folder`, or NULL if that leaves the top.
static const char *resolve(const char *folder, const char *name) {
    Words parts = words_split(path_join(folder, name), "/"), kept = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (text_equal(parts.items[i], "..")) {
            if (kept.count == 0) return NULL;
            kept.count--;
        } else if (!text_equal(parts.items[i], ".")) {
            words_add(&kept, parts.items[i]);
        }
    }
    return name[0] == '/' ? NULL : words_join(kept, "/");
}

// By its exact name if possible; else as Canvas or a system that ignores case may have left it.
static const HandedFile *find_handed(const HandedFile *files, const char *name) {
    const HandedFile *alike = NULL;
    for (const HandedFile *file = files; name && file; file = file->next) {
        if (text_equal(file->name, name)) return file;
        if (strcasecmp(name_without_copy_number(file->name), name) == 0) alike = file;
    }
    return alike;
}

// Stages' files and the kit's headers get their places by other rules.
static bool is_place_for_helper(const Collection *collection, const char *place) {
    if (!place || !is_source_name(place) || is_file(kit_data(path_join("stages", place))))
        return false;
    for (const char *above = place; !text_equal(above, "."); above = path_folder(above))
        if (is_file(path_join(collection->folder, above))) return false;
    return !is_folder(path_join(collection->folder, place));
}

// The compiler finds such a file in its own stage's folder. A second copy would define all twice.
static bool is_of_earlier_stage(const Collection *collection, const Stage *stage,
                                const HandedFile *helper, const char *name) {
    for (int i = 0; i < stage->use_count; i++)
        if (stage_has_file(stage->uses[i], name))
            return stage_of_file(collection->manifest, helper) != stage;
    return false;
}

// Takes the student's own files that `file`, now at `place`, includes.
static void take_helpers(Collection *collection, const Stage *stage, const HandedFile *file,
                         const char *place) {
    const Words names = includes_of(file->path);
    for (size_t i = 0; i < names.count && collection->helper_count < MOST_HELPERS; i++) {
        const char *name = names.items[i], *helper_place = resolve(path_folder(place), name);
        const char *kits_own = kit_data(path_join("stages", path_name(name)));
        const HandedFile *helper =
            find_handed(collection->files, resolve(path_folder(file->name), name));
        // The compiler also looks in stages/, and a flat download has lost its folders.
        if (!helper)
            helper =
                find_handed(collection->files, resolve(path_folder(path_folder(file->name)), name));
        if (!helper)
            helper =
                find_handed(collection->files, resolve(path_folder(file->name), path_name(name)));
        if (!helper || is_of_earlier_stage(collection, stage, helper, name)) continue;
        if (is_file(kits_own)) {
            if (!same_contents(helper->path, kits_own))
                note(collection, text("%s was left out: the kit's own is used", helper->name));
        } else if (helper->flaw) {
            note(collection, text("%s was left out: it %s", helper->name, helper->flaw));
        } else if (is_place_for_helper(collection, helper_place)) {
            collection->helper_count++;
            copy_file(helper->path, path_join(collection->folder, helper_place));
            take_helpers(collection, stage, helper, helper_place);
        }
    }
}

static void take_stage(Collection *collection, const Selection *selection, const Stage *stage) {
    const char **doubt = &collection->submission.doubts[stage->number];
    for (int i = 0; i < stage->use_count && !*doubt; i++)
        if (collection->submission.doubts[stage->uses[i]->number])
            *doubt = text("it builds on stage %d, where %s", stage->uses[i]->number,
                          collection->submission.doubts[stage->uses[i]->number]);
    for (int i = 0; i < stage->files.count; i++) {
        const char *place = path_join(stage->folder, stage->files.at[i]);
        const Match match = match_file(selection, collection->files, stage, stage->files.at[i]);
        if (!*doubt) *doubt = match.doubt;
        if (!match.file) continue;
        copy_file(match.file->path, path_join(collection->folder, place));
        take_helpers(collection, stage, match.file, place);
        if (!text_ends(match.file->name, place))
            note(collection, text("%s was taken as %s", match.file->name, place));
    }
}

static void note_lack_of_sources(Collection *collection) {
    Words names = {0};
    for (const HandedFile *file = collection->files; file; file = file->next) {
        if (is_source_name(file->name)) return;
        if (names.count < 5) words_add(&names, file->name);
    }
    collection->submission.lacks_source = true;
    note(collection, names.count ? text("there is no source code, only %s", words_join(names, ", "))
                                 : "nothing was handed in");
}

Submission submission_collect(const Student *student, const Selection *selection,
                              const char *folder) {
    const Manifest *manifest = selection->manifest;
    path_remove(folder);
    const Words headers = folder_list(kit_data("stages"));
    for (size_t i = 0; i < headers.count; i++)
        if (is_source_name(headers.items[i]))
            copy_file(kit_data(path_join("stages", headers.items[i])),
                      path_join(folder, headers.items[i]));

    const char *scratch = private_folder();
    HandedFile *files = NULL;
    const char *refusal = list_handed_files(student, scratch, &files);
    Collection collection = {manifest, files, .folder = folder};
    for (const Stage *stage = manifest->stages; stage < manifest->stages + manifest->stage_count;
         stage++) {
        folder_make(path_join(folder, stage->folder));
        if (refusal)
            collection.submission.doubts[stage->number] = refusal;
        else
            take_stage(&collection, selection, stage);
    }
    if (!refusal) note_lack_of_sources(&collection);
    path_remove(scratch);
    return collection.submission;
}
