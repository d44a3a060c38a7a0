// platform-report gradescope|autolab GRADES: prints the grades.json of `scanlab grade --single` as
// a platform reads it. What could not be judged gets no score, rather than 0.
#include "fail.h"
#include "text.h"
#include "verdict.h"

#include <jansson.h>

static bool is_judged(json_t *stage) { return json_is_number(json_object_get(stage, "points")); }

static int number_of(json_t *stage) {
    return (int)json_integer_value(json_object_get(stage, "stage"));
}

static const char *remarks(json_t *student) {
    Words lines = {0};
    json_t *notes = json_object_get(student, "notes"), *stages = json_object_get(student, "stages");
    for (size_t i = 0; i < json_array_size(notes); i++)
        words_add(&lines, json_string_value(json_array_get(notes, i)));
    for (size_t i = 0; i < json_array_size(stages); i++) {
        json_t *stage = json_array_get(stages, i);
        if (!is_judged(stage))
            words_add(&lines, text("Stage %d could not be judged, and has no score yet. If its "
                                   "report does not say what to change, tell your instructor.",
                                   number_of(stage)));
    }
    return words_join(lines, "\n");
}

// The report stands under the first test that did not pass, or else under the last.
static void add_gradescope_tests(json_t *entries, json_t *stage) {
    json_t *tests = json_object_get(stage, "tests");
    bool reported = false;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        json_t *test = json_array_get(tests, i);
        const Verdict verdict = result_verdict(test);
        const char *output = verdict == VERDICT_PASSED ? "" : "Not passed: see above.";
        if (!reported && (verdict != VERDICT_PASSED || i + 1 == json_array_size(tests))) {
            output = result_text(stage, "report");
            reported = true;
        }
        json_array_append_new(
            entries,
            json_pack("{s:s, s:s, s:O*, s:O, s:s, s:s, s:s, s:s}", "number",
                      text("%d.%zu", number_of(stage), i + 1), "name",
                      text("%s: %s", result_text(stage, "title"), result_text(test, "title")),
                      "score", is_judged(stage) ? json_object_get(test, "points") : NULL,
                      "max_score", json_object_get(test, "out_of"), "status",
                      verdict == VERDICT_PASSED ? "passed" : "failed", "output", output,
                      "output_format", "text", "visibility", "visible"));
    }
}

static json_t *gradescope_results(json_t *student) {
    json_t *entries = json_array(), *stages = json_object_get(student, "stages");
    for (size_t i = 0; i < json_array_size(stages); i++)
        add_gradescope_tests(entries, json_array_get(stages, i));
    json_t *total = json_object_get(student, "total");
    return json_pack("{s:O*, s:s, s:s, s:o}", "score", json_is_number(total) ? total : NULL,
                     "output", remarks(student), "output_format", "text", "tests", entries);
}

// Prints the reports. Autolab shows all output, and takes its scores from the last line.
static json_t *autolab_results(json_t *student) {
    json_t *scores = json_object(), *stages = json_object_get(student, "stages");
    for (size_t i = 0; i < json_array_size(stages); i++) {
        json_t *stage = json_array_get(stages, i);
        puts(result_text(stage, "report"));
        if (is_judged(stage))
            json_object_set(scores, text("stage%d", number_of(stage)),
                            json_object_get(stage, "points"));
    }
    puts(remarks(student));
    return json_pack("{s:o}", "scores", scores);
}

int main(int argc, char **argv) {
    if (argc != 3 || !words_contain(WORDS("gradescope", "autolab"), argv[1])) {
        fputs("usage: platform-report gradescope|autolab GRADES\n", stderr);
        return STATUS_USAGE;
    }
    json_error_t error;
    json_t *grades = json_load_file(argv[2], 0, &error), *student;
    if (!grades || json_unpack_ex(grades, &error, 0, "{s:[o!]}", "students", &student) != 0)
        fail_setup("", "%s holds no submission's grades: %s", argv[2], error.text);
    json_t *results =
        (text_equal(argv[1], "autolab") ? autolab_results : gradescope_results)(student);
    if (json_dumpf(results, stdout, JSON_REAL_PRECISION(10)) != 0 || puts("") < 0 ||
        fflush(stdout) != 0)
        fail_system("write", "the results");
    json_decref(results);
    json_decref(grades);
    return STATUS_PASSED;
}
