// A sweep: each stage's tests under each of compute-sanitizer's tools, and on the simulator.
#ifndef SCANLAB_SWEEP_H
#define SCANLAB_SWEEP_H

#include "process.h"
#include "stage/outcome.h"

// The columns of the matrix.
typedef enum { MEMCHECK, RACECHECK, INITCHECK, SYNCCHECK, SIMULATOR, CHECKERS } Checker;
extern const char *const checker_names[CHECKERS];

// Whose code is swept.
typedef struct Subject {
    const char *student;  // NULL outside a class
    const char *from, *workspace;
    const char *logs;  // the folder for its raw logs

    // If set, every program that touches the code is first passed through it.
    Command (*confine)(const struct Subject *subject, Command command, bool needs_gpu);
} Subject;

// From best to worst. "Wrong" is a test that fails although its checker has no complaint.
typedef enum { MARK_NOT_RUN, MARK_OK, MARK_UNJUDGED, MARK_WRONG, MARK_ERROR } Mark;

// What came of one program.
typedef struct {
    Mark mark;
    json_t *findings;  // an array, or NULL
    int gpu;
    double seconds;
} Cell;

// One of the stage's tests, or one size.
typedef struct {
    const char *name, *title;
    bool is_size;
    Words arguments;  // for the suite
    Cell cells[CHECKERS];
} Row;

// One subject's one stage.
typedef struct {
    const Subject *subject;
    const Stage *stage;
    Row *rows;
    size_t row_count;
    Cell obstacle;  // why no row was run, such as a compile error
} Matrix;

typedef struct {
    Matrix *matrices;  // a subject's stand together
    size_t matrix_count;
    Words gpus;  // what CUDA_VISIBLE_DEVICES calls each
    int most_jobs, most_per_gpu;
    const char *folder;  // for the results
} Sweep;

// ---- step.c: one program, and what it left ----

// A step compiles for its checker if `row` is NULL. `gpu` is an index into Sweep.gpus, or -1.
typedef struct {
    Matrix *matrix;
    Checker checker;
    Row *row;
    int gpu;
} Step;

Process step_start(const Sweep *sweep, Step step);
Cell step_finish(Step step, const Outcome *outcome);
const char *log_path(const Matrix *matrix, const Row *row, Checker checker);

bool cell_has(Cell cell, FindingKind kind);

// ---- schedule.c ----

// Fills in every matrix, and passes each to `finished`, in order.
void sweep_run(const Sweep *sweep, void (*finished)(const Sweep *sweep, const Matrix *matrix));

// ---- compare.c ----

typedef enum { AGREED, ONLY_SIMULATOR, ONLY_GPU } Disagreement;

// A row that either side could not judge, or did not run, shows no disagreement.
Disagreement row_disagreement(const Row *row);
const char *explain_disagreement(const Row *row);

Mark column_mark(const Matrix *matrix, Checker checker);  // the worst
Verdict matrix_verdict(const Matrix *matrix);

// ---- report.c and record.c ----

void report_matrix(const Sweep *sweep, const Matrix *matrix);
void report_ending(const Sweep *sweep);

// Writes sweep.json.
void record_sweep(const Sweep *sweep, Verdict verdict);

// ---- class.c, which only an instructor's kit has ----

// Adds a matrix, without rows, for each student and stage.
void add_class(Sweep *sweep, const char *submissions, const Selection *selection);

#endif
