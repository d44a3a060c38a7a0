// stages.json: slips in it are refused by name, and all that it and the hints point to exists.
#include "self_test.h"

#include "kit.h"
#include "workspace.h"

#include <string.h>

static const Manifest *kit_manifest(void) {
    Finding problem;
    const Manifest *manifest = manifest_load(kit_data("stages.json"), &problem);
    ck_assert_msg(manifest, "%s", problem.message);
    return manifest;
}

static const struct {
    const char *old, *new, *complaint;
} slips[] = {
    {"\"format\": 1", "\"format\": 2", "expected format 1"},
    {"\"tree_rule\": false", "\"tree_rule\": \"no\"", "Expected true or false"},
    {"\"points\": 3", "\"points\": -3", "points are negative"},
    {"\"points\": 3", "\"point\": 3", "points"},
    {"\"needs\": \"full-tile\"", "\"needs\": \"budgets\"", "names no earlier test: budgets"},
    {"\"needs\": \"full-tile\"", "\"need\": \"full-tile\"", "need"},
    {"\"name\": \"repeat\"", "\"name\": \"any-size\"", "two tests share a name"},
    {"\"only\": \"sim\"", "\"only\": \"gpu\"", "only the simulator's tests earn points"},
    {"\"number\": 2", "\"number\": 1", "its own number"},
    {"\"number\": 2", "\"number\": 10", "from 1 to 9"},
    {"\"uses\": []", "\"uses\": [9]", "names no earlier stage"},
    {"\"depth\": 200,", "\"depth\": \"200\",", "a budget is a number"},
    {"\"depth\": 200,", "\"depth\": 200, \"depth\": 100,", "duplicate"},
    {"\"files\": [\"scan.cu\"]", "\"files\": []", "must not be empty"},
};

static Manifest *load_text(const char *contents, Finding *problem) {
    const char *path = path_join(kit_scratch(), "stages.json");
    file_write(path, contents, strlen(contents));
    return manifest_load(path, problem);
}

START_TEST(a_slip_is_refused_by_name) {
    const char *good = file_read(kit_data("stages.json"), NULL);
    ck_assert_ptr_nonnull(strstr(good, slips[_i].old));
    Finding problem;
    ck_assert_ptr_null(load_text(text_replace(good, slips[_i].old, slips[_i].new), &problem));
    ck_assert_int_eq(problem.kind, KIND_BROKEN_SETUP);
    ck_assert_msg(strstr(problem.message, slips[_i].complaint), "said: %s", problem.message);
}
END_TEST

START_TEST(a_file_saved_on_windows_reads_the_same) {
    const char *good = file_read(kit_data("stages.json"), NULL);
    Finding problem;
    const Manifest *manifest =
        load_text(text("\xef\xbb\xbf%s", text_replace(good, "\n", "\r\n")), &problem);
    ck_assert_msg(manifest, "%s", problem.message);
    ck_assert(json_equal(manifest->json, kit_manifest()->json));
}
END_TEST

static const struct {
    const char *topic;
    int from_stage, chapter;
    const char *section, *text;
} hints[] = {
#define OWN_CHAPTER 0
#define HINT(...) {__VA_ARGS__},
#include "hints.def"
#undef HINT
};

START_TEST(every_hint_names_a_section_that_exists) {
    const Manifest *manifest = kit_manifest();
    for (size_t h = 0; h < LENGTH(hints); h++) {
        for (const Stage *stage = manifest->stages;
             stage < manifest->stages + manifest->stage_count; stage++) {
            const bool is_named = hints[h].chapter == OWN_CHAPTER
                                      ? stage->number >= hints[h].from_stage
                                      : stage->number == hints[h].chapter;
            if (!is_named) continue;
            const char *chapter = file_read(kit_data(stage->chapter), NULL);
            ck_assert_msg(chapter && strstr(chapter, text("## %s\n", hints[h].section)),
                          "%s has no section \"%s\"", stage->chapter, hints[h].section);
        }
    }
}
END_TEST

TCase *manifest_tests(void) {
    TCase *tests = tcase_create("manifest");
    tcase_add_loop_test(tests, a_slip_is_refused_by_name, 0, LENGTH(slips));
    tcase_add_test(tests, a_file_saved_on_windows_reads_the_same);
    tcase_add_test(tests, every_hint_names_a_section_that_exists);
    return tests;
}
