// Reads packing.txt, and gathers the files that it lists. What is not listed is never copied.
#include "export.h"

#include "fail.h"
#include "kit.h"
#include "stage/selection.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Words wanted;
    Words passed_over;  // even inside a wanted folder
} PackingList;

static PackingList read_list(Audience audience) {
    const char *path = kit_data("packing.txt"), *contents = file_read(path, NULL);
    if (!contents) fail_system("read", path);
    if (text_starts(contents, "\xef\xbb\xbf")) contents += 3;
    PackingList list = {0};
    const Words lines = words_split(contents, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        const Words words = words_split(lines.items[i], " \t");
        if (!words.count || words.items[0][0] == '#') continue;
        const Words parts = words_split(words_join(words_from(words.items + 1), " "), "/");
        const char *entry = words_join(parts, "/");
        const bool for_all = text_equal(words.items[0], "student");
        if ((!for_all && !text_equal(words.items[0], "instructor")) || !entry[0] ||
            words_contain(parts, "..") || words_contain(parts, "."))
            fail_setup("a line is `student` or `instructor`, and then a path inside the kit",
                       "%s cannot be used: %s", path, lines.items[i]);
        words_add(for_all || audience == AUDIENCE_INSTRUCTOR ? &list.wanted : &list.passed_over,
                  entry);
    }
    return list;
}

// What editors, patches and compilers leave behind may hold anything.
static bool is_litter(const char *name) {
    const Words patterns = WORDS(".*", "*~", "#*#", "*.orig", "*.rej", "*.bak", "*.part", "*.ptx");
    for (size_t i = 0; i < patterns.count; i++)
        if (fnmatch(patterns.items[i], name, 0) == 0) return true;
    return false;
}

static void leave_behind(const char *path, const char *why) {
    fprintf(stderr, "scanlab: left out %s, which %s\n", path, why);
}

static void gather(Bundle *kit, const PackingList *list, const char *path) {
    if (words_contain(list->passed_over, path)) return;
    const char *source = kit_data(path);
    struct stat info;
    if (lstat(source, &info) != 0) fail_system("read", text("%s, from packing.txt", source));
    if (S_ISDIR(info.st_mode)) {
        const Words names = folder_list(source);
        for (size_t i = 0; i < names.count; i++)
            if (!is_litter(names.items[i])) gather(kit, list, path_join(path, names.items[i]));
    } else if (!S_ISREG(info.st_mode)) {
        leave_behind(path, "is not a plain file");
    } else {
        size_t size;
        const char *bytes = file_read(source, &size);
        if (!bytes) fail_system("read", source);
        if (text_starts(bytes, "\177ELF"))
            leave_behind(path, "is compiled code");
        else
            bundle_put(kit, path, bytes, size);
    }
}

// Of a stage's folder, only the files that stages.json names.
static void gather_skeleton(Bundle *kit, const Stage *stage) {
    const char *folder = path_join("stages", stage->folder);
    for (int i = 0; i < stage->files.count; i++) {
        const char *path = path_join(folder, stage->files.at[i]);
        bundle_put_copy(kit, path, kit_data(path));
    }
    const Words names = folder_list(kit_data(folder));
    for (size_t i = 0; i < names.count; i++)
        if (!is_litter(names.items[i]) && !bundle_holds(*kit, path_join(folder, names.items[i])))
            leave_behind(path_join(folder, names.items[i]), "stages.json does not name");
}

static void gather_manifest(Bundle *kit, const Syllabus *syllabus) {
    const Manifest *manifest = syllabus->manifest;
    bundle_put_copy(kit, "stages.json", manifest_path());
    if (!stages_in_role(syllabus, ROLE_LEFT_OUT)[0]) return;
    json_t *json = json_deep_copy(manifest->json);
    for (int i = 0; i < manifest->stage_count; i++)
        if (syllabus->roles[manifest->stages[i].number] == ROLE_LEFT_OUT)
            json_object_set_new(json_array_get(json_object_get(json, "stages"), (size_t)i),
                                "left_out", json_true());
    char *dump = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    bundle_put_text(kit, "stages.json", text("%s\n", dump));
    free(dump);
    json_decref(json);
}

Bundle kit_pack(const Syllabus *syllabus, Audience audience) {
    const Manifest *manifest = syllabus->manifest;
    const Stage *const stages_end = manifest->stages + manifest->stage_count;
    PackingList list = read_list(audience);
    Bundle kit = {0};
    for (const Stage *stage = manifest->stages; stage < stages_end; stage++) {
        words_add(&list.passed_over, path_join("stages", stage->folder));
        if (syllabus->roles[stage->number] != ROLE_LEFT_OUT) gather_skeleton(&kit, stage);
    }
    for (size_t i = 0; i < list.wanted.count; i++) gather(&kit, &list, list.wanted.items[i]);
    gather_manifest(&kit, syllabus);
    return kit;
}
