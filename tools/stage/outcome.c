// Reading the results that the stage tests store, and summing up a stage from them.
#include "outcome.h"

#include "health/health.h"
#include "kit.h"

json_t *result_load(const char *workspace, const Stage *stage, const char *test) {
    json_t *result =
        json_load_file(text("%s/stage%d/%s.json", workspace, stage->number, test), 0, NULL);
    if (json_integer_value(json_object_get(result, "format")) == RESULT_FORMAT) return result;
    json_decref(result);
    return NULL;
}

json_t *result_unjudged(const char *test, const Finding *problem, const char *output) {
    return json_pack("{s:i, s:s, s:s, s:[o], s:[], s:o}", "format", RESULT_FORMAT, "test", test,
                     "verdict", verdict_name(VERDICT_UNJUDGED), "findings",
                     finding_to_json(problem), "counts", "output", json_text(output));
}

json_t *result_missing(const char *test, const char *output) {
    Finding problem;
    if (disk_problem(output, &problem)) return result_unjudged(test, &problem, "");
    problem = finding_new(KIND_BROKEN_SETUP, NULL, "%s ended without a verdict", test);
    finding_help(&problem, "this is not your code's fault: run `%s doctor`", kit_command());
    return result_unjudged(test, &problem, output);
}

void results_forget(const char *workspace, const Stage *stage) {
    const char *folder = text("%s/stage%d", workspace, stage->number);
    const Words names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends(names.items[i], ".json")) path_remove(path_join(folder, names.items[i]));
}

bool result_finding(json_t *result, Finding *finding) {
    return finding_from_json(json_array_get(json_object_get(result, "findings"), 0), finding);
}

json_t *outcome_test(const StageOutcome *outcome, const char *name) {
    for (size_t i = 0; i < json_array_size(outcome->tests); i++) {
        json_t *result = json_array_get(outcome->tests, i);
        if (text_equal(result_text(result, "test"), name)) return result;
    }
    return NULL;
}

json_t *outcome_counts(const StageOutcome *outcome) {
    json_t *counts = json_array();
    for (size_t i = 0; outcome && i < json_array_size(outcome->tests); i++)
        json_array_extend(counts, json_object_get(json_array_get(outcome->tests, i), "counts"));
    return counts;
}

StageOutcome stage_outcome(const Stage *stage, json_t *tests) {
    StageOutcome outcome = {.stage = stage, .verdict = VERDICT_PASSED, .tests = tests};
    for (size_t i = 0; i < json_array_size(tests); i++) {
        json_t *result = json_array_get(tests, i);
        const Verdict verdict = result_verdict(result);
        const StageTest *test = stage_test(stage, result_text(result, "test"));
        if (test && verdict == VERDICT_PASSED) outcome.points += test->points;
        if (verdict <= outcome.verdict) continue;
        outcome.verdict = verdict;
        outcome.cause = result;
    }
    return outcome;
}
