// One step of a sweep. The stage tests' own programs do the work and the judging, as under CTest.
#include "sweep.h"

#include "kit.h"

#include <string.h>

enum { MOST_SECONDS = 3600 };

const char *const checker_names[] = {"memcheck", "racecheck", "initcheck", "synccheck",
                                     "simulator"};

// The name under which the step's program stores its result.
static const char *result_name(Step step) {
    if (!step.row) return step.checker == SIMULATOR ? "compile" : "gpu-compile";
    if (step.checker == SIMULATOR) return step.row->is_size ? "try" : step.row->name;
    return text("%s.%s", checker_names[step.checker], step.row->name);
}

static const char *work_file(Step step, const char *suffix) {
    return text("%s/stage%d/%s%s", step.matrix->subject->workspace, step.matrix->stage->number,
                result_name(step), suffix);
}

const char *log_path(const Matrix *matrix, const Row *row, Checker checker) {
    const char *name = row                    ? text("%s.%s", row->name, checker_names[checker])
                       : checker == SIMULATOR ? "compile"
                                              : "gpu-compile";
    return text("%s/stage%d/%s.log", matrix->subject->logs, matrix->stage->number, name);
}

static Words step_words(Step step) {
    const Subject *subject = step.matrix->subject;
    const char *stage = text("%d", step.matrix->stage->number);
    const bool is_suite = step.row && step.checker == SIMULATOR;
    Words words = WORDS(stage_program(is_suite ? text("stage%s-sim", stage) : "scanlab-stage"),
                        "--from", subject->from, "--out", subject->workspace);
    if (!step.row && step.checker == SIMULATOR)
        words_add(&words, "compile", stage, "--checked-only");
    else if (!step.row)
        words_add(&words, "compile", stage, "--gpu", "--require-gpu");
    else if (is_suite)
        words_add(&words, "--alone");
    else
        words_add(&words, "sanitize", stage, "--require-gpu", "--tool", checker_names[step.checker],
                  "--as", result_name(step), "--");
    if (step.row) words_extend(&words, step.row->arguments);
    return words;
}

Process step_start(const Sweep *sweep, Step step) {
    static const char *const stale[] = {".json", ".errors.json", ".log"};
    for (size_t i = 0; i < sizeof stale / sizeof *stale; i++)
        path_remove(work_file(step, stale[i]));

    Command command = {.argv = step_words(step),
                       .environment = WORDS(text("SCANLAB_MANIFEST=%s", manifest_path())),
                       .time_limit = MOST_SECONDS};
    if (step.gpu >= 0)
        words_add(&command.environment,
                  text("CUDA_VISIBLE_DEVICES=%s", sweep->gpus.items[step.gpu]));
    const Subject *subject = step.matrix->subject;
    if (subject->confine) command = subject->confine(subject, command, step.checker != SIMULATOR);
    return process_start(&command);
}

// kinds.def lists the simulator's own kinds first.
static bool is_simulators_own(json_t *result) {
    Finding finding;
    return result_finding(result, &finding) && finding.kind < KIND_CRASH;
}

static Mark mark_of(Step step, json_t *result, json_t *errors) {
    if (result_verdict(result) == VERDICT_PASSED) return MARK_OK;
    if (result_verdict(result) != VERDICT_FAILED) return MARK_UNJUDGED;
    const bool is_flagged =
        step.checker == SIMULATOR ? is_simulators_own(result) : json_array_size(errors) > 0;
    return is_flagged ? MARK_ERROR : MARK_WRONG;
}

Cell step_finish(Step step, const Outcome *outcome) {
    const Matrix *matrix = step.matrix;
    const char *raw = file_read(work_file(step, ".log"), NULL);
    const char *log = log_path(matrix, step.row, step.checker);
    if (!raw) raw = outcome->output;
    folder_make(path_folder(log));
    file_write(log, raw, strlen(raw));

    json_t *result = result_load(matrix->subject->workspace, matrix->stage, result_name(step));
    if (!result || (result_verdict(result) == VERDICT_PASSED && outcome->status != 0)) {
        json_decref(result);
        result = result_missing(result_name(step), outcome->output);
    }
    json_t *errors = json_load_file(work_file(step, ".errors.json"), 0, NULL);
    json_t *findings = json_array_size(errors) ? errors : json_object_get(result, "findings");
    const Cell cell = {mark_of(step, result, errors), json_incref(findings), step.gpu,
                       outcome->seconds};
    json_decref(errors);
    json_decref(result);
    return cell;
}

bool cell_has(Cell cell, FindingKind kind) {
    Finding finding;
    for (size_t i = 0; i < json_array_size(cell.findings); i++)
        if (finding_from_json(json_array_get(cell.findings, i), &finding) && finding.kind == kind)
            return true;
    return false;
}
