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

enum { MOST_ERRORS = 100 };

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

// The student's files among those that the compile read.
static Words own_files(const Workspace *workspace) {
    const char *folder = is_file(workspace->from) ? path_folder(workspace->from) : workspace->from;
    Words own = {0};
    for (int unit = 0;; unit++) {
        const Words read =
            files_read_by(text("%s/%s-%d", workspace->out, build_name(BUILD_GPU), unit));
        if (!read.count) return own;
        for (size_t i = 0; i < read.count; i++)
            if (text_starts(read.items[i], path_join(folder, ""))) words_add(&own, read.items[i]);
    }
}

// After a fault in a kernel every CUDA call fails, and a test that fails frees nothing. A call that
// fails outside the student's code is the suite's to judge.
static bool is_side_effect(const Finding *error, size_t earlier, Verdict suite) {
    if (error->kind == KIND_LEAK) return suite != VERDICT_PASSED;
    return error->kind == KIND_INVALID_CALL &&
           (earlier > 0 || !error->where.line || suite == VERDICT_UNJUDGED);
}

// One of each kind at each line, with its repeats counted.
static size_t read_errors(const Workspace *workspace, const char *log, Verdict suite,
                          Finding errors[MOST_ERRORS]) {
    const Words own = own_files(workspace);
    size_t count = 0;
    for (Finding error; sanitizer_next_finding(&log, own, &error);) {
        Finding *same = errors;
        while (same < errors + count &&
               (same->kind != error.kind || same->where.line != error.where.line ||
                !text_equal(same->where.file, error.where.file)))
            same++;
        if (same < errors + count) {
            same->count++;
        } else if (count < MOST_ERRORS && !is_side_effect(&error, count, suite)) {
            add_hint(workspace, &error, NULL);
            errors[count++] = result_of(error).finding;
        }
    }
    return count;
}

static Result judge_report(const Workspace *workspace, const char *name, const Outcome *run) {
    Result suite;
    const bool has_run = result_load(workspace, name, &suite);
    Finding *errors = text_allocate(MOST_ERRORS * sizeof(Finding));
    size_t count =
        read_errors(workspace, run->output, has_run ? suite.verdict : VERDICT_UNJUDGED, errors);

    // The sanitizer's error comes before the suite's own verdict, since it is the cause.
    if (!count) {
        const bool is_clean = run->status == 0 && (strstr(run->output, "ERROR SUMMARY: 0 ") ||
                                                   strstr(run->output, "RACECHECK SUMMARY: 0 "));
        if (has_run && (suite.verdict != VERDICT_PASSED || is_clean)) return suite;
        errors[count++] =
            has_run && run->status == SANITIZER_FOUND_ERRORS
                ? finding_new(KIND_SANITIZER, NULL, "compute-sanitizer found errors")
                : finding_new(KIND_BROKEN_SETUP, NULL, "compute-sanitizer did not finish");
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, finding_to_json(&errors[i]));
    file_write_json(text("%s/%s.errors.json", workspace->out, name), list);
    finding_note(errors, NULL, "the whole report is in %s/%s.log", path_shown(workspace->out),
                 name);
    return result_of(errors[0]);
}

Result run_under_sanitizer(const Workspace *workspace, const Sanitizing *run, bool required) {
    if (!tool_find(TOOL_SANITIZER)) return missing("compute-sanitizer is not installed", required);
    Command command = {.argv = WORDS(tool_path(TOOL_SANITIZER), "--tool", run->tool,
                                     "--print-limit", text("%d", MOST_ERRORS), "--error-exitcode",
                                     text("%d", SANITIZER_FOUND_ERRORS))};
    words_add(&command.argv, "--target-processes", "all");  // Check forks each test
    if (text_equal(run->tool, "memcheck")) words_add(&command.argv, "--leak-check", "full");
    words_extend(&command.argv, suite_command(workspace));
    words_add(&command.argv, "--under", run->name);
    words_extend(&command.argv, run->part);

    result_forget(workspace, run->name);
    result_forget(workspace, text("%s.errors", run->name));
    const Outcome outcome = command_run(&command);
    file_write(text("%s/%s.log", workspace->out, run->name), outcome.output,
               strlen(outcome.output));
    return judge_report(workspace, run->name, &outcome);
}
