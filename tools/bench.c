// scanlab bench: how fast a stage is on a GPU, or without one how much it does.
#include "bench/bench.h"

#include "fail.h"
#include "kit.h"

#include <limits.h>

typedef struct {
    Selection selection;
    Method method;
    const Gpu *gpu;  // NULL without one
    json_t *stages, *findings;
} Run;

static const char *report_path;

static void report_problem(const Finding *problem) {
    file_write_json(report_path, json_pack("{s:i, s:s, s:[], s:[o]}", "format", 1, "verdict",
                                           verdict_name(VERDICT_UNJUDGED), "stages", "findings",
                                           finding_to_json(problem)));
}

static Verdict time_stage(const Run *run, const Stage *stage, json_t *result) {
    printf("\n%s\n", stage_heading(result));
    fflush(stdout);
    json_t *works = json_array();
    json_object_set_new(result, "works", works);

    Finding failure;
    const char *program = bench_build(&run->selection, stage, run->gpu, &failure);
    const bool finished = program && bench_measure(program, run->method, works, &failure);
    print_times(works);
    if (finished && !json_array_size(works)) puts("  nothing here is within --most-items");
    if (finished) return VERDICT_PASSED;

    const bool at_fault = failure.severity == SEVERITY_ERROR;
    if (at_fault && !failure.help[0])
        finding_help(&failure, "`%s check %d%s` says more", kit_command(), stage->number,
                     run->selection.from_option);
    finding_print(&failure, stdout);
    json_array_append_new(run->findings, finding_to_json(&failure));
    return at_fault ? VERDICT_FAILED : VERDICT_UNJUDGED;
}

// The counts are those of the stage's own tests, so wrong code has none.
static Verdict count_stage(const Run *run, const Stage *stage, json_t *result) {
    StageOutcome outcome;
    if (!stage_recall(&run->selection, stage, &outcome)) {
        Lock lock;
        const char *workspace = selection_workspace(&run->selection, &lock);
        report_running(stage);
        outcome = stage_test_and_remember(&run->selection, stage, workspace);
        lock_release(lock);
    }
    json_object_set_new(result, "counts", outcome_counts(&outcome));
    if (outcome.cause) report_outcome(&run->selection, &outcome, NULL);
    json_array_extend(run->findings, json_object_get(outcome.cause, "findings"));
    json_decref(outcome.tests);
    return outcome.verdict;
}

static Verdict run_stages(const Run *run) {
    Verdict worst = VERDICT_PASSED;
    for (int i = 0; i < run->selection.stage_count; i++) {
        const Stage *stage = run->selection.stages[i];
        if (stage->left_out) fail_usage("this copy of the kit leaves out stage %d", stage->number);
        json_t *result = json_pack("{s:i, s:s}", "stage", stage->number, "title", stage->title);
        json_array_append_new(run->stages, result);
        const Verdict verdict = (run->gpu ? time_stage : count_stage)(run, stage, result);
        json_object_set_new(result, "verdict", json_string(verdict_name(verdict)));
        if (verdict > worst) worst = verdict;
        if (worst > VERDICT_PASSED && !run->selection.named) break;
    }
    return worst;
}

static Verdict run_on_gpu(const Run *run, const char *plot_path) {
    const char *title =
        text("%s, CUDA %s, %s", run->gpu->name, cuda_version_name(toolkit_version()),
             run->method.cold ? "single calls on an emptied cache" : "calls back to back");
    printf(
        "%s\nMedian microseconds for a call. Spread: the widest interquartile range on the GPU.\n",
        title);
    const Verdict verdict = run_stages(run);
    if (write_plot(plot_path, title, run->stages)) printf("\nThe plot is %s\n", plot_path);
    return verdict;
}

static Verdict run_on_simulator(const Run *run) {
    puts("There is no GPU here, so these are the simulator's counts. They are not times.");
    const Verdict verdict = run_stages(run);
    print_simulator_counts(run->stages);
    return verdict;
}

static ExitStatus bench(const Arguments *arguments) {
    const char *plot_path =
        option_given(arguments, "o") ? option_value(arguments, "o") : "bench.svg";
    report_path = option_value(arguments, "json");
    if (report_path) require_output_path("--json", report_path);
    if (report_path) on_failure = report_problem;
    Run run = {.selection = selection_from(arguments),
               .method = {option_given(arguments, "cold"),
                          option_number(arguments, "most-items", 1, LLONG_MAX, LLONG_MAX)}};

    const Driver driver = driver_query();
    Finding problem;
    const char *probe;
    if (driver_problem(&driver, &problem)) fail_with(&problem);
    if (driver.gpu_count) {
        require_output_path("-o", plot_path);
        if (gpu_problem(&driver, 0, &probe, &problem)) fail_with(&problem);
        run.gpu = &driver.gpus[0];
    }

    run.stages = json_array(), run.findings = json_array();
    const Verdict verdict = run.gpu ? run_on_gpu(&run, plot_path) : run_on_simulator(&run);
    on_failure = NULL;
    json_t *report =
        json_pack("{s:i, s:s, s:s?, s:s*, s:o, s:o}", "format", 1, "verdict", verdict_name(verdict),
                  "gpu", run.gpu ? run.gpu->name : NULL, "cache",
                  !run.gpu          ? NULL
                  : run.method.cold ? "cold"
                                    : "warm",
                  "stages", run.stages, "findings", run.findings);
    if (report_path) file_write_json(report_path, json_incref(report));
    json_decref(report);
    return verdict_status(verdict);
}

const Verb bench_verb = {
    .name = "bench",
    .summary = "time your stages beside a copy, CUB, Thrust and a CPU core",
    .usage = "[STAGE...] [--reference | --from PATH] [--cold] [-o FILE] [--json FILE]",
    .details = "It checks each output before it times anything. Without a GPU it shows the "
               "simulator's counts instead. With no STAGE it goes through the stages in order, and "
               "stops at the first that fails.",
    .examples = "scanlab bench 2 3                  see what stage 3 gained\n"
                "scanlab bench 6 --reference        time the reference\n"
                "scanlab bench 5 --cold             time single calls on an emptied cache",
    .options = {SELECTION_OPTIONS,
                {"cold", NULL, "empty the GPU's cache before each call"},
                {"most-items", "N", "leave out work on more than N items"},
                {"o", "FILE", "where the plot goes (default bench.svg)"},
                {"json", "FILE", "also write every figure as JSON"}},
    .run = bench,
};
