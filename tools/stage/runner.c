// Runs a stage's tests through CTest, or its suite on one input.
#include "outcome.h"

#include "health/health.h"
#include "kit.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>

// In the order in which one failure would cause the next.
static Words test_names(const Stage *stage) {
    if (stage->left_out) return WORDS("left-out");
    Words names = WORDS("compile");
    for (int i = 0; i < stage->test_count; i++)
        if (stage->tests[i].on_sim) words_add(&names, stage->tests[i].name);
    words_add(&names, "gpu-compile", "gpu", "memcheck");
    return names;
}

// The tests know only that nvcc failed on a program that is right. We can say why, and the cure.
static void explain_broken_compiler(json_t *result) {
    Finding finding;
    if (!text_ends(result_text(result, "test"), "compile") || !result_finding(result, &finding) ||
        finding.kind != KIND_BROKEN_SETUP)
        return;
    if (disk_problem(result_text(result, "output"), &finding) || compiler_problem(&finding))
        json_object_update_new(result, result_unjudged(result_text(result, "test"), &finding, ""));
}

static Words environment(const Selection *selection, const char *workspace) {
    return WORDS(text("SCANLAB_CHECK_FROM=%s", selection->from),
                 text("SCANLAB_CHECK_OUT=%s", workspace),
                 text("SCANLAB_MANIFEST=%s", manifest_path()), text("TMPDIR=%s", kit_scratch()));
}

StageOutcome stage_test_now(const Selection *selection, const Stage *stage, const char *workspace) {
    require_matching_toolkit();
    tool_path(TOOL_ADDR2LINE);
    // CTest keeps its logs where it starts, so each run starts in a folder of its own.
    const char *list = text("subdirs([==[%s]==])\n", kit_stage_tests());
    file_write(path_join(kit_scratch(), "CTestTestfile.cmake"), list, strlen(list));
    results_forget(workspace, stage);
    const Outcome ctest = command_run(&(Command){
        .argv = WORDS(tool_path(TOOL_CTEST), "-L", text("^stage%d$", stage->number), "-j",
                      text("%d", core_count() + 1), "--output-on-failure", "--no-tests=error"),
        .environment = environment(selection, workspace),
        .folder = kit_scratch()});

    // A test that depends on a failed one is not run. Any other must have left its result.
    json_t *tests = json_array();
    const Words names = test_names(stage);
    bool all_well = true;
    for (size_t i = 0; i < names.count; i++) {
        json_t *result = result_load(workspace, stage, names.items[i]);
        if (!result && all_well) result = result_missing(names.items[i], ctest.output);
        if (!result) continue;
        explain_broken_compiler(result);
        all_well &= result_verdict(result) <= VERDICT_PASSED;
        json_array_append_new(tests, result);
    }
    if (all_well && ctest.status != 0)
        json_array_append_new(tests, result_missing("CTest", ctest.output));
    return stage_outcome(stage, tests);
}

static StageOutcome run_one(const Selection *selection, const Stage *stage, const char *workspace,
                            const char *test, Command command) {
    path_remove(text("%s/stage%d/%s.json", workspace, stage->number, test));
    command.environment = environment(selection, workspace);
    const Outcome ran = command_run(&command);
    if (ran.status == STATUS_USAGE) exit(STATUS_USAGE);
    json_t *result = result_load(workspace, stage, stage->left_out ? "left-out" : test);
    if (!result) result = result_missing(test, ran.output);
    explain_broken_compiler(result);
    return stage_outcome(stage, json_pack("[o]", result));
}

StageOutcome stage_compile(const Selection *selection, const Stage *stage, const char *workspace,
                           bool counted) {
    require_matching_toolkit();
    results_forget(workspace, stage);
    Command compile = {
        .argv = WORDS(stage_program("scanlab-stage"), "compile", text("%d", stage->number))};
    if (!counted) words_add(&compile.argv, "--checked-only");
    return run_one(selection, stage, workspace, "compile", compile);
}

StageOutcome stage_try(const Selection *selection, const Stage *stage, const char *workspace,
                       Words input) {
    tool_path(TOOL_ADDR2LINE);
    Command suite = {.argv = WORDS(stage_program(text("stage%d-sim", stage->number)), "try"),
                     .streams = STREAMS_SHOWN};
    words_extend(&suite.argv, input);
    return run_one(selection, stage, workspace, "try", suite);
}
