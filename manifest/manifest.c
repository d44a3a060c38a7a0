// Reads and validates stages.json. Instructors edit that file, so each refusal names its cause.
#include "manifest.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MANIFEST_FORMAT = 1 };

static bool refuse(json_error_t *error, const char *what, const char *name) {
    snprintf(error->text, sizeof error->text, "%s: %s", what, name);
    return false;
}

static bool is_short_list(const json_t *list) {
    return json_is_array(list) && json_array_size(list) <= MAX_STAGE_LIST;
}

static bool read_names(const json_t *list, const char *key, NameList *names, json_error_t *error) {
    if (!list) return true;
    if (!is_short_list(list)) return refuse(error, "not a list of at most 16 names", key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (!name) return refuse(error, "not a list of names", key);
        names->at[names->count++] = name;
    }
    return true;
}

static bool read_test(json_t *json, Stage *stage, json_error_t *error) {
    StageTest test = {0};
    const char *needs = NULL, *only = NULL;
    if (json_unpack_ex(json, error, JSON_STRICT, "{s:s, s:s, s:F, s?s, s?s}", "name", &test.name,
                       "title", &test.title, "points", &test.points, "needs", &needs, "only",
                       &only) != 0)
        return false;
    test.needs = needs ? stage_test(stage, needs) : NULL;
    test.on_sim = !only || strcmp(only, "sim") == 0;
    test.on_gpu = !only || strcmp(only, "gpu") == 0;
    if (stage_test(stage, test.name)) return refuse(error, "two tests share a name", test.name);
    if (needs && !test.needs) return refuse(error, "\"needs\" names no earlier test", needs);
    if (!test.on_sim && !test.on_gpu) return refuse(error, "\"only\" is \"sim\" or \"gpu\"", only);
    if (test.needs && (test.on_sim > test.needs->on_sim || test.on_gpu > test.needs->on_gpu))
        return refuse(error, "a test needs one that does not run where it does", test.name);
    if (test.points < 0) return refuse(error, "points are negative", test.name);
    if (test.points > 0 && !test.on_sim)
        return refuse(error, "only the simulator's tests earn points", test.name);
    stage->tests[stage->test_count++] = test;
    return true;
}

static bool read_budgets(json_t *budgets, Stage *stage, json_error_t *error) {
    if (!json_is_object(budgets) || json_object_size(budgets) > MAX_STAGE_LIST)
        return refuse(error, "not an object of at most 16 counters", "budgets");
    const char *counter;
    json_t *limit;
    json_object_foreach(budgets, counter, limit) {
        if (!json_is_null(limit) && (!json_is_number(limit) || json_number_value(limit) < 0))
            return refuse(error, "a budget is a number from 0 up, or null", counter);
        stage->budgets[stage->budget_count++] =
            (Budget){counter, !json_is_null(limit), json_number_value(limit)};
    }
    return true;
}

static bool read_uses(const json_t *uses, const Manifest *manifest, Stage *stage,
                      json_error_t *error) {
    if (!json_is_array(uses) || json_array_size(uses) > MAX_STAGES)
        return refuse(error, "not a list of stage numbers", "uses");
    for (size_t i = 0; i < json_array_size(uses); i++) {
        const Stage *used =
            manifest_stage(manifest, (int)json_integer_value(json_array_get(uses, i)));
        if (!used) return refuse(error, "names no earlier stage", "uses");
        stage->uses[stage->use_count++] = used;
    }
    return true;
}

static bool read_stage(json_t *json, Manifest *manifest, json_error_t *error) {
    if (manifest->stage_count == MAX_STAGES) return refuse(error, "too many", "at most 9 stages");
    Stage *stage = &manifest->stages[manifest->stage_count];
    json_t *files, *uses, *exports, *suite, *tests, *budgets, *adapters = NULL;
    json_int_t items;
    int left_out = 0;
    if (json_unpack_ex(json, error, JSON_STRICT,
                       "{s:i, s:s, s:s, s:s, s?b, s:o, s:o, s?o, s:o, s:o, s:o, s:I, s:o}",
                       "number", &stage->number, "folder", &stage->folder, "title", &stage->title,
                       "chapter", &stage->chapter, "left_out", &left_out, "files", &files, "uses",
                       &uses, "adapters", &adapters, "exports", &exports, "suite", &suite, "tests",
                       &tests, "budget_items", &items, "budgets", &budgets) != 0)
        return false;
    stage->left_out = left_out;
    stage->budget_items = (size_t)items;
    if (stage->number < 1 || stage->number > MAX_STAGES || manifest_stage(manifest, stage->number))
        return refuse(error, "each stage has its own number from 1 to 9", stage->folder);
    if (items < 1) return refuse(error, "must be at least 1", "budget_items");
    if (!read_names(files, "files", &stage->files, error) ||
        !read_names(adapters, "adapters", &stage->adapters, error) ||
        !read_names(exports, "exports", &stage->exports, error) ||
        !read_uses(uses, manifest, stage, error) || !read_budgets(budgets, stage, error))
        return false;
    if (stage->files.count == 0) return refuse(error, "must not be empty", "files");
    if (!is_short_list(tests) || json_array_size(tests) == 0)
        return refuse(error, "not a list of 1 to 16 tests", "tests");
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (!read_test(json_array_get(tests, i), stage, error)) return false;
    manifest->stage_count++;
    return true;
}

// Windows editors put a byte order mark first.
static json_t *load_json(const char *path, json_error_t *error) {
    FILE *file = fopen(path, "rb");
    if (!file) return json_load_file(path, 0, error);  // for its message
    char mark[4] = "";
    if (fread(mark, 1, 3, file) != 3 || strcmp(mark, "\xef\xbb\xbf") != 0) rewind(file);
    json_t *json = json_loadf(file, JSON_REJECT_DUPLICATES, error);
    fclose(file);
    return json;
}

static bool read_manifest(Manifest *manifest, const char *path, Finding *problem) {
    json_error_t error;
    manifest->json = load_json(path, &error);
    const SourceLine where = source_line(path, manifest->json || error.line < 0 ? 0 : error.line);
    int format, tree_rule;
    json_t *stages;
    if (!manifest->json ||
        json_unpack_ex(manifest->json, &error, JSON_STRICT, "{s:i, s:{s:b}, s:o}", "format",
                       &format, "switches", "tree_rule", &tree_rule, "stages", &stages) != 0) {
        *problem = finding_new(KIND_BROKEN_SETUP, &where, "%s", error.text);
        return false;
    }
    if (format != MANIFEST_FORMAT || json_array_size(stages) == 0) {
        *problem = finding_new(KIND_BROKEN_SETUP, &where, "expected format %d and a list of stages",
                               MANIFEST_FORMAT);
        return false;
    }
    manifest->tree_rule = tree_rule;
    for (size_t i = 0; i < json_array_size(stages); i++) {
        if (read_stage(json_array_get(stages, i), manifest, &error)) continue;
        *problem = finding_new(KIND_BROKEN_SETUP, &where, "entry %zu of \"stages\": %s", i + 1,
                               error.text);
        return false;
    }
    return true;
}

Manifest *manifest_load(const char *path, Finding *problem) {
    Manifest *manifest = calloc(1, sizeof *manifest);
    if (!manifest) abort();
    if (read_manifest(manifest, path, problem)) return manifest;
    finding_help(problem, "docs/stage-tests.md describes each field");
    manifest_free(manifest);
    return NULL;
}

void manifest_free(Manifest *manifest) {
    if (manifest) json_decref(manifest->json);
    free(manifest);
}

const Stage *manifest_stage(const Manifest *manifest, int number) {
    for (int i = 0; i < manifest->stage_count; i++)
        if (manifest->stages[i].number == number) return &manifest->stages[i];
    return NULL;
}

const StageTest *stage_test(const Stage *stage, const char *name) {
    for (int i = 0; i < stage->test_count; i++)
        if (strcmp(stage->tests[i].name, name) == 0) return &stage->tests[i];
    return NULL;
}

const Budget *stage_budget(const Stage *stage, const char *counter) {
    for (int i = 0; i < stage->budget_count; i++)
        if (strcmp(stage->budgets[i].counter, counter) == 0) return &stage->budgets[i];
    return NULL;
}

double stage_points(const Stage *stage) {
    double points = 0;
    for (int i = 0; i < stage->test_count; i++) points += stage->tests[i].points;
    return points;
}
