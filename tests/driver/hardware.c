// Runs a stage's suite on a real GPU, plainly or under compute-sanitizer.
#include "driver.h"
#include "fail.h"
#include "hints.h"
#include "kit.h"
#include "sanitizer_log.h"
#include "toolchain.h"

#include <cuda_runtime_api.h>
#include <string.h>
#include <unistd.h>

// Left alone, compute-sanitizer exits 0 whatever it finds.
enum { SANITIZER_FOUND_ERRORS = 99 };

static Result missing(const char *what, bool required) {
    if (!required) return (Result){.verdict = VERDICT_SKIPPED, .output = what};
    return result_of(
        finding_new(KIND_BROKEN_SETUP, NULL, "%s, and SCANLAB_REQUIRE_GPU is on", what));
}

bool gpu_is_usable(bool required, Result *otherwise) {
    int driver = 0, devices = 0;
    cudaDriverGetVersion(&driver);
    const cudaError_t error = cudaGetDeviceCount(&devices);
    if (error == cudaSuccess && devices > 0) return true;
    if (driver == 0 || error == cudaErrorNoDevice || error == cudaErrorStubLibrary) {
        *otherwise = missing("there is no GPU", required);
        return false;
    }
    Finding finding = finding_new(KIND_BROKEN_SETUP, NULL, "the GPU cannot be used: %s",
                                  cudaGetErrorString(error));
    finding_help(&finding, "run `%s doctor`", kit_command());
    *otherwise = result_of(finding);
    return false;
}

static Words suite_command(const Workspace *workspace) {
    return WORDS(text("%s/stage%d-gpu", path_folder(kit_program()), workspace->stage->number),
                 "--out", path_folder(workspace->out));
}

int run_on_gpu(const Workspace *workspace) {
    const Words suite = suite_command(workspace);
    execv(suite.items[0], (char *const *)suite.items);
    fail_system("run", suite.items[0]);
}

static Result judge_report(const Workspace *workspace, const char *tool, const Outcome *run,
                           const char *log) {
    // The sanitizer's error comes before the suite's own verdict, since it is the cause.
    const char *rest = run->output;
    Finding finding;
    if (!sanitizer_next_finding(&rest, &finding)) {
        Result suite;
        const bool has_run = result_load(workspace, tool, &suite);
        const bool is_clean = run->status == 0 && strstr(run->output, "SUMMARY: 0 ");
        if (has_run && (suite.verdict != VERDICT_PASSED || is_clean)) return suite;
        finding = run->status == SANITIZER_FOUND_ERRORS
                      ? finding_new(KIND_SANITIZER, NULL, "compute-sanitizer found errors")
                      : finding_new(KIND_BROKEN_SETUP, NULL, "compute-sanitizer did not finish");
    }
    finding_note(&finding, NULL, "the whole report is in %s", path_shown(log));
    add_hint(workspace, &finding, NULL);
    return result_of(finding);
}

Result run_under_sanitizer(const Workspace *workspace, const char *tool, bool required) {
    if (!tool_find(TOOL_SANITIZER)) return missing("compute-sanitizer is not installed", required);
    Command command = {.argv = WORDS(tool_path(TOOL_SANITIZER), "--tool", tool, "--error-exitcode",
                                     text("%d", SANITIZER_FOUND_ERRORS), "--print-limit", "20")};
    words_add(&command.argv, "--target-processes", "all");  // Check forks each test
    if (text_equal(tool, "memcheck")) words_add(&command.argv, "--leak-check", "full");
    words_extend(&command.argv, suite_command(workspace));
    words_add(&command.argv, "--under", tool);

    result_forget(workspace, tool);
    const Outcome run = command_run(&command);
    const char *log = text("%s/%s.log", workspace->out, tool);
    file_write(log, run.output, strlen(run.output));
    return judge_report(workspace, tool, &run, log);
}
