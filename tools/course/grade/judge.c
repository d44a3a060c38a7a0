// Runs a stage's tests on one student's code, each in a sandbox of its own processes.
//
// A verdict is the exit status of a program that never loads that code. The result file, which the
// code could have touched, only explains it.
#include "grade.h"

#include "kit.h"

#include <sys/stat.h>

enum { MOST_RESULT_BYTES = 1 << 20 };

typedef struct {
    const Grading *grading;
    const Stage *stage;
    Sandbox sandbox;
    const char *sources, *out;
} Attempt;

// As the student would see them in their own kit.
static const char *with_short_paths(const Attempt *attempt, const char *words) {
    words = text_replace(words, path_join(attempt->sandbox.folder, ""), "");
    return text_replace(words, path_join(kit_data(""), ""), "");
}

static json_t *explanation(const Attempt *attempt, const char *path) {
    struct stat info;
    if (lstat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size > MOST_RESULT_BYTES)
        return NULL;
    const char *stored = file_read(path, NULL);
    return stored ? json_loads(with_short_paths(attempt, stored), 0, NULL) : NULL;
}

static json_t *run_test(const Attempt *attempt, const char *test, Words argv) {
    const char *path = text("%s/stage%d/%s.json", attempt->out, attempt->stage->number, test);
    path_remove(path);
    words_add(&argv, "--from", attempt->sources, "--out", attempt->out);
    const Words environment =
        WORDS(text("SCANLAB_SEED=%llu", (unsigned long long)attempt->grading->seed),
              text("SCANLAB_THREADS=%d", attempt->grading->threads));
    const Outcome outcome = process_wait(sandbox_start(&attempt->sandbox, argv, environment));

    Finding finding;
    if (sandbox_stopped(&attempt->sandbox, outcome, &finding))
        return result_unjudged(test, &finding, "");
    const Verdict verdict = outcome.status == STATUS_PASSED  ? VERDICT_PASSED
                            : outcome.status == STATUS_FAULT ? VERDICT_FAILED
                                                             : VERDICT_UNJUDGED;
    json_t *result = explanation(attempt, path);
    if (result_verdict(result) == verdict && text_equal(result_text(result, "test"), test) &&
        (verdict == VERDICT_PASSED || result_finding(result, &finding)))
        return result;
    json_decref(result);
    finding = finding_new(KIND_BROKEN_SETUP, NULL, "%s ended with status %d and no verdict", test,
                          outcome.status);
    return result_unjudged(test, &finding,
                           text("%.2000s", with_short_paths(attempt, outcome.output)));
}

// As CTest would: a test that needs a failed one is not run.
static json_t *run_tests(const Attempt *attempt) {
    const Stage *stage = attempt->stage;
    json_t *tests = json_pack("[o]", run_test(attempt, "compile",
                                              WORDS(stage_program("scanlab-stage"), "compile",
                                                    text("%d", stage->number))));
    if (result_verdict(json_array_get(tests, 0)) != VERDICT_PASSED) return tests;
    bool has_passed[MAX_STAGE_LIST] = {0};
    for (int i = 0; i < stage->test_count; i++) {
        const StageTest *test = &stage->tests[i];
        if (!test->on_sim || (test->needs && !has_passed[test->needs - stage->tests])) continue;
        json_t *result =
            run_test(attempt, test->name,
                     WORDS(stage_program(text("stage%d-sim", stage->number)), test->name));
        has_passed[i] = result_verdict(result) == VERDICT_PASSED;
        json_array_append_new(tests, result);
    }
    return tests;
}

static json_t *judge_stage(const Grading *grading, const char *student, const Stage *stage) {
    Attempt attempt = {grading, stage, .sandbox = sandbox_open(&grading->policy)};
    attempt.sources = path_join(attempt.sandbox.folder, "stages");
    attempt.out = path_join(attempt.sandbox.folder, "out");
    sources_copy(sources_folder(grading, student), attempt.sources);
    json_t *tests = run_tests(&attempt);
    sandbox_close(attempt.sandbox);
    return tests;
}

void student_judge(const Grading *grading, const char *student) {
    json_t *record = record_load(grading, student);
    for (int i = 0; i < grading->selection.stage_count; i++) {
        const Stage *stage = grading->selection.stages[i];
        json_t *entry = record_stage(record, stage);
        if (json_object_get(entry, "tests")) continue;
        json_object_set_new(entry, "tests", judge_stage(grading, student, stage));
        record_save(grading, student, record);
    }
    json_decref(record);
}
