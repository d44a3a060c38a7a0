// What a student reads about one stage: each test's points, and why those that failed did.
#include "grade.h"

#include "fail.h"

#include <stdlib.h>

static const char *word_for(json_t *result) {
    if (!result) return "not run";
    return result_verdict(result) == VERDICT_UNJUDGED ? "no verdict"
                                                      : verdict_name(result_verdict(result));
}

static void print_tests(const StageOutcome *outcome, FILE *out) {
    const Stage *stage = outcome->stage;
    for (const StageTest *test = stage->tests; test < stage->tests + stage->test_count; test++) {
        if (!test->on_sim) continue;
        json_t *result = outcome_test(outcome, test->name);
        const bool has_passed = result && result_verdict(result) == VERDICT_PASSED;
        fprintf(out, "    %-10s %-44s %s/%s\n", word_for(result), test->title,
                has_passed ? points_text(true, test->points) : "-",
                points_text(true, test->points));
    }
}

// Two tests that fail for one reason get one explanation.
static void print_causes(const StageOutcome *outcome, FILE *out) {
    Words shown = {0};
    for (size_t i = 0; i < json_array_size(outcome->tests); i++) {
        json_t *result = json_array_get(outcome->tests, i);
        Finding finding;
        if (!result_finding(result, &finding)) continue;
        const char *cause = text("%d %s:%d", finding.kind, finding.where.file, finding.where.line);
        if (words_contain(shown, cause)) continue;
        words_add(&shown, cause);
        const char *output = result_text(result, "output");
        fprintf(out, "\n%s%s", output, !output[0] || text_ends(output, "\n") ? "" : "\n");
        finding_print(&finding, out);
    }
}

const char *stage_report(const StageOutcome *outcome, const StageMark *mark) {
    char *buffer = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&buffer, &size);
    if (!out) fail_system("write", "a report");
    const Stage *stage = outcome->stage;
    fprintf(out, "Stage %d  %s: %s\n", stage->number, stage->title,
            mark->is_judged ? text("%s of %s points", points_text(true, mark->points),
                                   points_text(true, stage_points(stage)))
                            : "could not judge");
    if (json_array_size(outcome->tests) > 1 && !(mark->has_cause && mark->kind == KIND_NOT_STARTED))
        print_tests(outcome, out);
    print_causes(outcome, out);
    fclose(out);

    // No escape sequence from a student's code reaches the terminal of whoever reads this.
    char *report = text("%s", buffer);
    free(buffer);
    for (char *c = report; *c; c++)
        if ((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') *c = '?';
    return report;
}
