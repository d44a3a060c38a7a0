// scanlab grade, in three steps that share nothing but the output folder:
//
//   enrol   takes each student's sources, and forgets the results that no longer hold
//   judge   runs the tests that have no result, here or under Slurm
//   mark    turns results into points, reports and sheets
#ifndef SCANLAB_GRADE_H
#define SCANLAB_GRADE_H

#include "course/sandbox.h"
#include "course/submission.h"
#include "stage/outcome.h"

enum { GRADING_FORMAT = 1 };

typedef struct {
    Selection selection;
    Selection solved;    // stages that are taken from reference/; it may have none
    const char *folder;  // absolute
    uint64_t seed;
    SandboxPolicy policy;
    int threads;  // for each submission
} Grading;

// ---- store.c: the output folder ----

// Takes the folder for this process, and settles the seed: `seed` if it is not negative, else the
// folder's, else a random one.
void store_open(Grading *grading, long long seed);

uint64_t store_seed(const Grading *grading);  // the folder's, or else a random one

const char *sources_folder(const Grading *grading, const char *student);

// A student's record. Its "stages" has, under each stage's number, a "key" that fingerprints all
// that decides the verdicts, and "tests" once they have run. A lost or damaged record is empty.
json_t *record_load(const Grading *grading, const char *student);
void record_save(const Grading *grading, const char *student, json_t *record);
json_t *record_stage(json_t *record, const Stage *stage);
bool record_is_pending(const Grading *grading, const char *student);

// Deletes the sources and reports, but not the results, of those who are not in the class.
void store_prune(const Grading *grading, const Class *class);

// ---- enrol.c ----

// Returns the names of the students who have tests to run.
Words class_enrol(const Grading *grading, const Class *class);

// ---- judge.c ----

// Runs a student's pending stages, and saves the record after each.
void student_judge(const Grading *grading, const char *student);

// ---- pool.c and slurm.c ----

void judge_here(const Grading *grading, Words students, int jobs);

typedef struct {
    Words sbatch_options;
    int most_at_once;    // 0 for no limit
    Words task_command;  // what a task runs; its number is added as --task N
} SlurmRequest;

void judge_on_slurm(const Grading *grading, Words students, const SlurmRequest *request);
void slurm_await_earlier_job(const Grading *grading);
void slurm_run_task(Grading *grading, long long task, Words secrets);

// ---- marks.c ----

typedef struct {
    bool is_judged;
    double points;
    bool has_cause;
    FindingKind kind;  // of its first cause
} StageMark;

typedef struct {
    const Student *student;
    StageMark stages[MAX_STAGES];  // in the order of the selection
    bool is_judged, lacks_source;
    double total;
} Marks;

typedef struct {
    const Class *class;
    Marks *marks;  // one for each student
    double out_of;
} Gradebook;

// Writes grades.csv, grades.json and the reports.
Gradebook class_mark(const Grading *grading, const Class *class);

// "7.5", or "" for what is not judged.
const char *points_text(bool is_judged, double points);

// Why a stage is not judged, in a line.
const char *stage_obstacle(const Grading *grading, const char *student, const Stage *stage);

// A line such as "ada: 17 of 30", for showing progress.
const char *student_standing(const Grading *grading, const char *student);

// ---- report.c ----

const char *stage_report(const StageOutcome *outcome, const StageMark *mark);

// ---- summary.c ----

// Writes summary.txt and prints it. `remarks` are more lines for the instructor.
void summary_write(const Grading *grading, const Gradebook *gradebook, Words remarks);

#endif
