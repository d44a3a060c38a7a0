// The output folder. Every file in it is replaced whole, so a kill at any moment loses one stage's
// run.
#include "grade.h"

#include "fail.h"

#include <sys/random.h>
#include <sys/stat.h>

static json_t *load_versioned(const char *path) {
    json_t *json = json_load_file(path, 0, NULL);
    const json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format == GRADING_FORMAT) return json;
    json_decref(json);
    if (format > GRADING_FORMAT)
        fail_setup("use that version, or another output folder",
                   "%s was written by a newer scanlab, in format %lld", path, (long long)format);
    return NULL;
}

static void require_nothing_to_lose(const Grading *grading) {
    const Words ours = WORDS("grades.csv", "grades.json", "summary.txt", "canvas.csv", "moodle.csv",
                             "reports", "results", "sources", "slurm");
    const Words names = folder_list(grading->folder);
    for (size_t i = 0; i < names.count; i++)
        if (words_contain(ours, names.items[i]))
            fail_usage("%s holds a %s that grade did not write: name another folder",
                       path_shown(grading->folder), names.items[i]);
}

// Below 2^53, so that any reader of JSON keeps it exact.
static uint64_t random_seed(void) {
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0) fail_system("draw", "a seed");
    return bits >> 11;
}

static const char *settings_path(const Grading *grading) {
    return path_join(grading->folder, "grading.json");
}

uint64_t store_seed(const Grading *grading) {
    json_t *settings = load_versioned(settings_path(grading));
    json_t *kept = json_object_get(settings, "seed");
    const uint64_t seed =
        json_is_integer(kept) ? (uint64_t)json_integer_value(kept) : random_seed();
    json_decref(settings);
    return seed;
}

void store_open(Grading *grading, long long seed) {
    if (!is_file(settings_path(grading))) require_nothing_to_lose(grading);
    if (!is_folder(grading->folder)) chmod(folder_make(grading->folder), 0700);
    lock_take(path_join(grading->folder, ".lock"), "another scanlab grade in the same folder");
    slurm_await_earlier_job(grading);

    grading->seed = seed >= 0 ? (uint64_t)seed : store_seed(grading);
    file_write_json(settings_path(grading), json_pack("{s:i, s:I}", "format", GRADING_FORMAT,
                                                      "seed", (json_int_t)grading->seed));
    folder_make(path_join(grading->folder, "results"));
    folder_make(path_join(grading->folder, "reports"));
}

const char *sources_folder(const Grading *grading, const char *student) {
    return text("%s/sources/%s", grading->folder, student);
}

static const char *record_path(const Grading *grading, const char *student) {
    return text("%s/results/%s.json", grading->folder, student);
}

json_t *record_load(const Grading *grading, const char *student) {
    json_t *record = load_versioned(record_path(grading, student));
    if (json_is_object(json_object_get(record, "stages"))) return record;
    json_decref(record);
    return json_pack("{s:i, s:s, s:{}}", "format", GRADING_FORMAT, "student", student, "stages");
}

void record_save(const Grading *grading, const char *student, json_t *record) {
    file_write_json(record_path(grading, student), json_incref(record));
}

json_t *record_stage(json_t *record, const Stage *stage) {
    json_t *stages = json_object_get(record, "stages");
    const char *number = text("%d", stage->number);
    if (!json_is_object(json_object_get(stages, number)))
        json_object_set_new(stages, number, json_object());
    return json_object_get(stages, number);
}

bool record_is_pending(const Grading *grading, const char *student) {
    json_t *record = record_load(grading, student);
    bool is_pending = false;
    for (int i = 0; i < grading->selection.stage_count; i++)
        is_pending |= !json_object_get(record_stage(record, grading->selection.stages[i]), "tests");
    json_decref(record);
    return is_pending;
}

static void prune(const char *folder, const Class *class, const char *suffix) {
    Words kept = {0};
    for (size_t i = 0; i < class->count; i++)
        words_add(&kept, text("%s%s", class->students[i].name, suffix));
    const Words names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++)
        if (!words_contain(kept, names.items[i])) path_remove(path_join(folder, names.items[i]));
}

// What a killed run was writing.
static void remove_drafts(const char *folder) {
    const Words names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends(names.items[i], ".part")) path_remove(path_join(folder, names.items[i]));
}

void store_prune(const Grading *grading, const Class *class) {
    prune(path_join(grading->folder, "sources"), class, "");
    prune(path_join(grading->folder, "reports"), class, ".txt");
    remove_drafts(path_join(grading->folder, "results"));
}
