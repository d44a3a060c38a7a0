// scanlab check: a readable front to the stages' CTest tests.
#include "digest.h"
#include "fail.h"
#include "stage/outcome.h"

#include <limits.h>
#include <unistd.h>

typedef struct {
    Selection selection;
    bool fresh;
    Words input;  // for the suite, if one input is to be tried in place of the tests
} Request;

static const char *report_path;

static void write_report(Verdict verdict, json_t *stages, json_t *findings) {
    file_write_json(report_path,
                    json_pack("{s:i, s:s, s:o, s:o}", "format", 1, "verdict", verdict_name(verdict),
                              "stages", stages, "findings", findings));
}

static void report_problem(const Finding *problem) {
    write_report(VERDICT_UNJUDGED, json_array(), json_pack("[o]", finding_to_json(problem)));
}

// Writes the JSON report, releases the outcomes, and returns the worst verdict.
static Verdict conclude(const StageOutcome *outcomes, int count) {
    Verdict verdict = VERDICT_PASSED;
    json_t *stages = json_array(), *findings = json_array();
    for (const StageOutcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        if (outcome->verdict > verdict) verdict = outcome->verdict;
        json_array_extend(findings, json_object_get(outcome->cause, "findings"));
        json_array_append_new(
            stages, json_pack("{s:i, s:s, s:s, s:f, s:f, s:o}", "stage", outcome->stage->number,
                              "title", outcome->stage->title, "verdict",
                              verdict_name(outcome->verdict), "points", outcome->points, "out_of",
                              stage_points(outcome->stage), "tests", outcome->tests));
    }
    on_failure = NULL;
    if (report_path) write_report(verdict, json_incref(stages), json_incref(findings));
    json_decref(stages);
    json_decref(findings);
    return verdict;
}

static Verdict try_input(const Request *request, const char *workspace) {
    const Selection *selection = &request->selection;
    StageOutcome outcome = stage_compile(selection, selection->stages[0], workspace, false);
    report_cause(&outcome);
    if (!outcome.cause) {
        json_decref(outcome.tests);
        outcome = stage_try(selection, selection->stages[0], workspace, request->input);
        if (outcome.cause && !json_object_get(outcome.cause, "stage")) report_cause(&outcome);
    }
    return conclude(&outcome, 1);
}

static Verdict test_stages(const Request *request, const char *workspace) {
    const Selection *selection = &request->selection;
    StageOutcome outcomes[MAX_STAGES] = {0};
    int count = 0;
    while (count < selection->stage_count) {
        const Stage *stage = selection->stages[count];
        StageOutcome *outcome = &outcomes[count++];
        if (request->fresh || !stage_recall(selection, stage, outcome)) {
            report_running(stage);
            *outcome = stage_test_and_remember(selection, stage, workspace);
        }
        // Counts stand beside those of the stage before, if they are known without testing it.
        StageOutcome before = {0};
        const Stage *earlier = manifest_stage(selection->manifest, stage->number - 1);
        if (count > 1 && outcomes[count - 2].stage == earlier)
            before = stage_outcome(earlier, json_incref(outcomes[count - 2].tests));
        else if (earlier && is_folder(selection->from))
            stage_recall(selection, earlier, &before);
        report_outcome(selection, outcome, &before);
        json_decref(before.tests);
        if (outcome->cause && !selection->named) break;
    }
    report_next_step(selection, outcomes, count);
    return conclude(outcomes, count);
}

// `inputs` receives the files that the compiles read.
static Verdict check_once(const Request *request, Words *inputs) {
    if (report_path) on_failure = report_problem;
    Lock lock;
    const char *workspace = selection_workspace(&request->selection, &lock);
    const Verdict verdict = (request->input.count ? try_input : test_stages)(request, workspace);
    for (int i = 0; inputs && i < request->selection.stage_count; i++)
        words_extend(inputs, stage_inputs(request->selection.stages[i], workspace));
    lock_release(lock);
    return verdict;
}

// Changes when one of the files does, or when one comes or goes in the stages' folders.
static Digest snapshot(const Selection *selection, Words files) {
    TextMark mark = text_mark();
    Digest digest = {0};
    Words all = {0};
    words_extend(&all, files);
    for (int i = 0; selection && i < selection->stage_count; i++)
        words_extend(&all, selection_files(selection, selection->stages[i]));
    for (size_t i = 0; i < all.count; i++) digest_identity(&digest, all.items[i]);
    text_release(mark);
    return digest;
}

// It polls, which works on network drives and on Windows folders under WSL too.
_Noreturn static void watch(const Request *request) {
    enum { POLL_MICROSECONDS = 200000, SETTLE_MICROSECONDS = 50000 };
    for (;;) {
        TextMark mark = text_mark();
        if (isatty(STDOUT_FILENO)) fputs("\033[H\033[2J", stdout);
        const Digest sources = snapshot(&request->selection, (Words){0});
        Words inputs = {0};
        check_once(request, &inputs);
        const Digest headers = snapshot(NULL, inputs);
        puts("Watching: save a file to check again, or press Ctrl-C to stop.");
        fflush(stdout);
        while (snapshot(&request->selection, (Words){0}).state == sources.state &&
               snapshot(NULL, inputs).state == headers.state)
            usleep(POLL_MICROSECONDS);
        usleep(SETTLE_MICROSECONDS);  // an editor may save in several steps
        text_release(mark);
    }
}

static Words chosen_input(const Arguments *arguments, const Selection *selection) {
    const char *items = option_value(arguments, "input");
    const char *pattern = option_value(arguments, "pattern");
    const char *variant = option_value(arguments, "variant");
    const long long n = option_number(arguments, "n", 0, LLONG_MAX, -1);
    if (items && n >= 0) fail_usage("give --input or -n, not both");
    if (pattern && n < 0) fail_usage("--pattern needs -n");
    if (variant && !items && n < 0) fail_usage("--variant needs --input or -n");
    if (!items && n < 0) return (Words){0};
    if (!selection->named || selection->stage_count > 1)
        fail_usage("name one stage to try the input on");
    Words input = items ? WORDS("--input", items)
                        : WORDS("-n", text("%lld", n), pattern ? "--pattern" : NULL, pattern);
    if (variant) words_add(&input, "--variant", variant);
    return input;
}

static ExitStatus check(const Arguments *arguments) {
    report_path = option_value(arguments, "json");
    if (report_path) require_output_path("--json", report_path);
    if (report_path) on_failure = report_problem;
    Request request = {selection_from(arguments), .fresh = option_given(arguments, "fresh")};
    request.input = chosen_input(arguments, &request.selection);
    if (option_given(arguments, "watch")) watch(&request);
    return verdict_status(check_once(&request, NULL));
}

const Verb check_verb = {
    .name = "check",
    .summary = "test your stages, and say what to do next",
    .usage = "[STAGE...] [--reference | --from PATH] [--watch] [--json FILE]\n"
             "       scanlab check STAGE (--input \"3 1 7 0\" | -n N [--pattern NAME])",
    .details = "With no STAGE it goes through the stages in order, and stops at the first that "
               "fails.",
    .examples = "scanlab check                      see where you stand\n"
                "scanlab check 2 --watch            test stage 2 each time you save\n"
                "scanlab check 1 --input \"3 1 7 0\"  try one input, and see your kernel's printf\n"
                "scanlab check 3 --from old.cu      test another file",
    .options = {SELECTION_OPTIONS,
                {"watch", NULL, "check again whenever a file is saved"},
                {"fresh", NULL, "run the tests even if nothing has changed"},
                {"json", "FILE", "also write every test's result as JSON"},
                {"input", "ITEMS", "call the stage once, on these items"},
                {"n", "N", "call the stage once, on N items"},
                {"pattern", "NAME", "the items for -n: ones, one-hot, ramp, random or large"},
                {"variant", "WORDS", "from stage 4 on, how to call it: float,max,backward"}},
    .run = check,
};
