// Takes each student's sources, and works out which stored results still hold.
#include "grade.h"

#include "course/reach.h"
#include "kit.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>

// Without its path, so that the kit and the output folder can be moved.
static void digest_contents(Digest *digest, const char *path) {
    TextMark mark = text_mark();
    size_t size = 0;
    const char *bytes = file_read(path, &size);
    digest_bytes(digest, bytes ? bytes : "", size);
    text_release(mark);
}

// Points and titles are applied to stored verdicts, so a change to them runs no test.
static void digest_rules(Digest *digest, const Manifest *manifest, const Stage *stage) {
    json_t *rules = json_deep_copy(
        json_array_get(json_object_get(manifest->json, "stages"), stage - manifest->stages));
    json_object_del(rules, "title");
    for (int i = 0; i < stage->test_count; i++) {
        json_t *test = json_array_get(json_object_get(rules, "tests"), i);
        json_object_del(test, "points");
        json_object_del(test, "title");
    }
    json_object_set(rules, "switches", json_object_get(manifest->json, "switches"));
    char *dump = json_dumps(rules, JSON_SORT_KEYS);
    digest_text(digest, dump);
    free(dump);
    json_decref(rules);
}

static Digest key_of_tests(const Grading *grading, const Stage *stage) {
    Digest key = {0};
    digest_text(&key, text("%s, seed %llu", kit_version, (unsigned long long)grading->seed));
    digest_rules(&key, grading->selection.manifest, stage);
    digest_toolchain(&key);
    const Words files = sandbox_files_of_tests(stage);
    for (size_t i = 0; i < files.count; i++) digest_contents(&key, files.items[i]);
    return key;
}

static void add_files_in(Words *paths, const char *folder) {
    const Words names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++) words_add(paths, path_join(folder, names.items[i]));
}

// Those in the folders that the compiler searches, and all that they include.
static const char *key_with_sources(Digest key, const char *sources, const Stage *stage) {
    Words paths = {0};
    add_files_in(&paths, sources);
    add_files_in(&paths, path_join(sources, stage->folder));
    for (int i = 0; i < stage->use_count; i++)
        add_files_in(&paths, path_join(sources, stage->uses[i]->folder));
    const Words files = includes_reached(paths, sources);
    for (size_t i = 0; i < files.count; i++) {
        digest_text(&key, files.items[i]);
        digest_contents(&key, path_join(sources, files.items[i]));
    }
    return digest_name(key);
}

static json_t *doubtful_tests(const Stage *stage, const char *doubt) {
    Finding finding = finding_new(KIND_UNCLEAR_SUBMISSION, NULL, "%s", doubt);
    finding_help(&finding, "hand in one %s/%s, in a folder or a zip laid out like stages/",
                 stage->folder, stage->files.at[0]);
    return json_pack("[o]", result_unjudged("compile", &finding, ""));
}

static bool still_holds(json_t *entry, const char *key) {
    json_t *tests = json_object_get(entry, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (result_verdict(json_array_get(tests, i)) == VERDICT_UNJUDGED) return false;
    return json_array_size(tests) > 0 && text_equal(result_text(entry, "key"), key);
}

static void enrol(const Grading *grading, const Student *student, const Digest test_keys[]) {
    const char *sources = sources_folder(grading, student->name);
    const Submission submission = submission_collect(student, &grading->selection, sources);
    for (int i = 0; i < grading->solved.stage_count; i++) {
        const char *folder = grading->solved.stages[i]->folder;
        sources_copy(kit_data(path_join("reference", folder)), path_join(sources, folder));
    }

    json_t *record = record_load(grading, student->name), *before = json_deep_copy(record);
    json_t *notes = json_array();
    for (size_t i = 0; i < submission.notes.count; i++)
        json_array_append_new(notes, json_text(submission.notes.items[i]));
    json_object_set_new(record, "notes", notes);
    json_object_set_new(record, "lacks_source", json_boolean(submission.lacks_source));
    for (int i = 0; i < grading->selection.stage_count; i++) {
        const Stage *stage = grading->selection.stages[i];
        const char *doubt = submission.doubts[stage->number];
        const char *key = key_with_sources(test_keys[i], sources, stage);
        json_t *entry = record_stage(record, stage);
        if (!doubt && still_holds(entry, key)) continue;
        json_object_clear(entry);
        json_object_set_new(entry, "key", json_string(key));
        json_object_set_new(entry, "seed", json_integer((json_int_t)grading->seed));
        if (doubt) json_object_set_new(entry, "tests", doubtful_tests(stage, doubt));
    }
    if (!json_equal(record, before)) record_save(grading, student->name, record);
    json_decref(record);
    json_decref(before);
}

Words class_enrol(const Grading *grading, const Class *class) {
    Digest test_keys[MAX_STAGES];
    for (int i = 0; i < grading->selection.stage_count; i++)
        test_keys[i] = key_of_tests(grading, grading->selection.stages[i]);
    store_prune(grading, class);

    Words pending = {0};
    for (const Student *student = class->students; student < class->students + class->count;
         student++) {
        TextMark mark = text_mark();
        enrol(grading, student, test_keys);
        const bool is_pending = record_is_pending(grading, student->name);
        text_release(mark);
        if (is_pending) words_add(&pending, student->name);
    }
    return pending;
}
