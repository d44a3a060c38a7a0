// One step of a sweep. The stage tests' own programs do the work and the judging, as under CTest.
#include "sweep.h"

#include "kit.h"

#include <string.h>
#include <sys/stat.h>

enum { MOST_SECONDS = 3600, MOST_FILE_BYTES = 16 << 20 };

const char *const checker_names[] = {"memcheck", "racecheck", "initcheck", "synccheck",
                                     "simulator"};

// The name under which the step's program stores its result.
static const char *result_name(Step step) {
    if (!step.row) return step.checker == SIMULATOR ? "compile" : "gpu-compile";
    if (step.checker == SIMULATOR) return step.row->is_size ? "try" : step.row->name;
    return text("%s.%s", checker_names[step.checker], step.row->name);
}

static const char *work_file(Step step, const char *suffix) {
    return text("%s/stage%d/%s%s", step.matrix->workspace, step.matrix->stage->number,
                result_name(step), suffix);
}

// The code that was run could have put anything in a file's place, such as a pipe.
static bool has_left(Step step, const char *suffix) {
    struct stat info;
    return lstat(work_file(step, suffix), &info) == 0 && S_ISREG(info.st_mode) &&
           info.st_size <= MOST_FILE_BYTES;
}

const char *log_path(const Matrix *matrix, const Row *row, Checker checker) {
    const char *name = row                    ? text("%s.%s", row->name, checker_names[checker])
                       : checker == SIMULATOR ? "compile"
                                              : "gpu-compile";
    return text("%s/stage%d/%s.log", matrix->logs, matrix->stage->number, name);
}

static Words step_words(Step step) {
    const Matrix *matrix = step.matrix;
    const char *stage = text("%d", matrix->stage->number);
    const bool is_suite = step.row && step.checker == SIMULATOR;
    Words words = WORDS(stage_program(is_suite ? text("stage%s-sim", stage) : "scanlab-stage"),
                        "--from", matrix->from, "--out", matrix->workspace);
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

    Words environment = {0};
    if (step.gpu >= 0)
        words_add(&environment, text("CUDA_VISIBLE_DEVICES=%s", sweep->gpus.items[step.gpu]));
    if (sweep->confinement)
        return sweep->confinement->start(step.matrix, step_words(step), environment);
    words_add(&environment, text("SCANLAB_MANIFEST=%s", manifest_path()));
    return process_start(&(Command){step_words(step), environment, .time_limit = MOST_SECONDS});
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

// A student's files lie in a sandbox that will be gone when the report is read.
static void name_as_handed_in(const Matrix *matrix, json_t *placed) {
    const char *file = result_text(placed, "file"), *folder = path_join(matrix->from, "");
    if (matrix->student && text_starts(file, folder))
        json_object_set_new(placed, "file", json_text(file + strlen(folder)));
    json_t *notes = json_object_get(placed, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        name_as_handed_in(matrix, json_array_get(notes, i));
}

// The exit status is the verdict, and a result that does not match it is not believed.
static Cell read_cell(Step step, const Outcome *outcome) {
    const Matrix *matrix = step.matrix;
    json_t *result = NULL, *errors = NULL;
    if (has_left(step, ".json"))
        result = result_load(matrix->workspace, matrix->stage, result_name(step));
    if (has_left(step, ".errors.json"))
        errors = json_load_file(work_file(step, ".errors.json"), 0, NULL);
    if (!result || (int)verdict_status(result_verdict(result)) != outcome->status) {
        json_decref(result);
        json_array_clear(errors);
        result = result_missing(result_name(step), outcome->output);
    }
    json_t *findings = json_array_size(errors) ? errors : json_object_get(result, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        name_as_handed_in(matrix, json_array_get(findings, i));
    const Cell cell = {mark_of(step, result, errors),
                       .findings = findings ? json_incref(findings) : json_array()};
    json_decref(errors);
    json_decref(result);
    return cell;
}

Cell step_finish(const Sweep *sweep, Step step, const Outcome *outcome) {
    const char *raw = has_left(step, ".log") ? file_read(work_file(step, ".log"), NULL) : NULL;
    const char *log = log_path(step.matrix, step.row, step.checker);
    if (!raw) raw = outcome->output;
    folder_make(path_folder(log));
    file_write(log, raw, strlen(raw));

    Finding why = finding_new(KIND_TOO_LARGE, NULL, "it ran for over %d seconds", MOST_SECONDS);
    const bool is_stopped = sweep->confinement
                                ? sweep->confinement->stopped(step.matrix, *outcome, &why)
                                : outcome->timed_out;
    Cell cell = is_stopped ? cell_unjudged(&why) : read_cell(step, outcome);
    cell.gpu = step.gpu;
    cell.seconds = outcome->seconds;
    return cell;
}

Cell cell_unjudged(const Finding *why) {
    return (Cell){MARK_UNJUDGED, .findings = json_pack("[o]", finding_to_json(why))};
}

bool cell_has(Cell cell, FindingKind kind) {
    Finding finding;
    for (size_t i = 0; i < json_array_size(cell.findings); i++)
        if (finding_from_json(json_array_get(cell.findings, i), &finding) && finding.kind == kind)
            return true;
    return false;
}
