// A sweep: each stage's tests under each of compute-sanitizer's tools, and on the simulator.
#ifndef SCANLAB_SWEEP_H
#define SCANLAB_SWEEP_H

#include "process.h"
#include "stage/outcome.h"

// The columns of the matrix.
typedef enum { MEMCHECK, RACECHECK, INITCHECK, SYNCCHECK, SIMULATOR, CHECKERS } Checker;
extern const char *const checker_names[CHECKERS];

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

// One stage of one solution.
typedef struct {
    const char *student;  // NULL outside a class
    const char *from, *workspace;
    const char *logs;  // the folder for its raw logs
    const Stage *stage;
    Row *rows;
    size_t row_count;
    Cell obstacle;  // why no row was run, such as a compile error
} Matrix;

// How code that nobody has vetted is run.
typedef struct {
    void (*enter)(Matrix *matrix);  // sets `from` and `workspace`, or an obstacle
    Process (*start)(const Matrix *matrix, Words argv, Words environment);
    bool (*stopped)(const Matrix *matrix, Outcome outcome, Finding *why);
    void (*leave)(Matrix *matrix);
} Confinement;

typedef struct {
    const Confinement *confinement;  // NULL for one's own code
    Matrix *matrices;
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
Cell step_finish(const Sweep *sweep, Step step, const Outcome *outcome);
const char *log_path(const Matrix *matrix, const Row *row, Checker checker);

Cell cell_unjudged(const Finding *why);
bool cell_has(Cell cell, FindingKind kind);

// ---- schedule.c ----

// Fills in every matrix, and reports each as soon as those before it are reported.
void sweep_run(const Sweep *sweep);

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

// ---- course/sweep_class.c, which only an instructor's kit has ----

// Adds a matrix, without rows, for each student and stage. `submissions` is as for `grade`.
void add_class(Sweep *sweep, const char *submissions, const Selection *selection);

#endif
