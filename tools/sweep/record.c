// A sweep's results as JSON. docs/sweep.md describes the fields.
#include "sweep.h"

#include <string.h>

enum { SWEEP_FORMAT = 1 };

static json_t *findings_of(Cell cell) {
    return cell.findings ? json_incref(cell.findings) : json_array();
}

static json_t *row_record(const Sweep *sweep, const Matrix *matrix, const Row *row) {
    static const char *const marks[] = {[MARK_OK] = "ok",
                                        [MARK_UNJUDGED] = "unjudged",
                                        [MARK_WRONG] = "wrong",
                                        [MARK_ERROR] = "error"};
    static const char *const sides[] = {[ONLY_SIMULATOR] = "simulator", [ONLY_GPU] = "gpu"};
    json_t *cells = json_object();
    for (Checker checker = 0; checker < CHECKERS; checker++) {
        const Cell cell = row->cells[checker];
        if (cell.mark == MARK_NOT_RUN) continue;
        const char *log = log_path(matrix, row, checker) + strlen(path_join(sweep->folder, ""));
        json_object_set_new(cells, checker_names[checker],
                            json_pack("{s:s, s:o, s:o, s:o?, s:f}", "mark", marks[cell.mark],
                                      "findings", findings_of(cell), "log", json_text(log), "gpu",
                                      cell.gpu < 0 ? NULL : json_text(sweep->gpus.items[cell.gpu]),
                                      "seconds", cell.seconds));
    }
    return json_pack("{s:s, s:s, s:s?, s:o}", "name", row->name, "title", row->title, "only",
                     sides[row_disagreement(row)], "cells", cells);
}

static json_t *matrix_record(const Sweep *sweep, const Matrix *matrix) {
    json_t *rows = json_array();
    for (size_t i = 0; i < matrix->row_count; i++)
        json_array_append_new(rows, row_record(sweep, matrix, &matrix->rows[i]));
    const char *student = matrix->student;
    return json_pack("{s:o?, s:i, s:s, s:o, s:o}", "student", student ? json_text(student) : NULL,
                     "stage", matrix->stage->number, "verdict",
                     verdict_name(matrix_verdict(matrix)), "findings",
                     findings_of(matrix->obstacle), "rows", rows);
}

void record_sweep(const Sweep *sweep, Verdict verdict) {
    json_t *stages = json_array();
    for (size_t i = 0; i < sweep->matrix_count; i++)
        json_array_append_new(stages, matrix_record(sweep, &sweep->matrices[i]));
    file_write_json(path_join(sweep->folder, "sweep.json"),
                    json_pack("{s:i, s:s, s:o}", "format", SWEEP_FORMAT, "verdict",
                              verdict_name(verdict), "stages", stages));
}
