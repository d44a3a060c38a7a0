// Decides which step of a sweep runs next, and on which GPU.
//
// A matrix is compiled for the simulator and for the GPU. Then each column goes down its rows, one
// at a time, so that code which never ends is waited for once in a column and not in every row.
#include "sweep.h"

#include <unistd.h>

typedef enum { WAITING, RUNNING, DONE } State;

typedef struct {
    State sim_compile, gpu_compile, columns[CHECKERS];
    size_t next_row[CHECKERS];
} Progress;

typedef struct {
    const Sweep *sweep;
    Progress *progress;  // for each matrix
    Process *processes;  // with `steps`, those that are running
    Step *steps;
    size_t running;
    size_t entered;  // how many matrices have been begun
} Schedule;

static State *compile_for(Progress *progress, Checker checker) {
    return checker == SIMULATOR ? &progress->sim_compile : &progress->gpu_compile;
}

static bool is_blocked(const Matrix *matrix) { return matrix->obstacle.mark != MARK_NOT_RUN; }

static bool is_finished(const Matrix *matrix, const Progress *progress) {
    if (progress->sim_compile == RUNNING || progress->gpu_compile == RUNNING) return false;
    for (Checker checker = 0; checker < CHECKERS; checker++) {
        const State column = progress->columns[checker];
        if (column == RUNNING || (column == WAITING && !is_blocked(matrix))) return false;
    }
    return true;
}

// The one with the fewest steps on it, or -1 if all are full.
static int free_gpu(const Schedule *schedule) {
    int best = -1, least = schedule->sweep->most_per_gpu;
    for (int gpu = 0; gpu < (int)schedule->sweep->gpus.count; gpu++) {
        int load = 0;
        for (size_t i = 0; i < schedule->running; i++) load += schedule->steps[i].gpu == gpu;
        if (load < least) best = gpu, least = load;
    }
    return best;
}

static void start_if_ready(Schedule *schedule, size_t index, Checker checker) {
    Matrix *matrix = &schedule->sweep->matrices[index];
    Progress *progress = &schedule->progress[index];
    State *state = compile_for(progress, checker);
    Step step = {matrix, checker, .gpu = -1};
    if (progress->sim_compile == DONE && progress->gpu_compile == DONE) {
        state = &progress->columns[checker];
        step.row = &matrix->rows[progress->next_row[checker]];
        if (checker != SIMULATOR && (step.gpu = free_gpu(schedule)) < 0) return;
    }
    if (*state != WAITING || is_blocked(matrix)) return;
    *state = RUNNING;
    schedule->processes[schedule->running] = step_start(schedule->sweep, step);
    schedule->steps[schedule->running++] = step;
}

static void finish_a_step(Schedule *schedule) {
    Outcome outcome;
    const size_t ended = process_wait_any(schedule->processes, schedule->running, &outcome);
    const Step step = schedule->steps[ended];
    schedule->processes[ended] = schedule->processes[--schedule->running];
    schedule->steps[ended] = schedule->steps[schedule->running];

    Matrix *matrix = step.matrix;
    Progress *progress = &schedule->progress[matrix - schedule->sweep->matrices];
    const Cell cell = step_finish(schedule->sweep, step, &outcome);
    if (step.row) {
        step.row->cells[step.checker] = cell;
        const bool is_last = ++progress->next_row[step.checker] == matrix->row_count ||
                             cell_has(cell, KIND_TIMEOUT) || cell_has(cell, KIND_TOO_LARGE) ||
                             cell_has(cell, KIND_NOT_STARTED);
        progress->columns[step.checker] = is_last ? DONE : WAITING;
        return;
    }
    *compile_for(progress, step.checker) = DONE;
    const bool is_worse = cell.mark > MARK_OK && cell.mark > matrix->obstacle.mark;
    json_decref(is_worse ? matrix->obstacle.findings : cell.findings);
    if (is_worse) matrix->obstacle = cell;
}

static void show_progress(const char *line) {
    if (isatty(STDERR_FILENO)) fprintf(stderr, "\r\033[K%s", line);
}

// Compiles run only so far ahead of the GPUs, since what they make fills the disk.
static void start_steps(Schedule *schedule, size_t first) {
    const Sweep *sweep = schedule->sweep;
    const size_t most = (size_t)sweep->most_jobs;
    for (size_t index = first; index < sweep->matrix_count && index < first + 2 * most; index++) {
        for (Checker checker = 0; checker < CHECKERS && schedule->running < most; checker++) {
            if (index == schedule->entered && sweep->confinement)
                sweep->confinement->enter(&sweep->matrices[index]);
            schedule->entered += index == schedule->entered;
            start_if_ready(schedule, index, checker);
        }
    }
}

void sweep_run(const Sweep *sweep) {
    const size_t most = (size_t)sweep->most_jobs, count = sweep->matrix_count;
    Schedule schedule = {.sweep = sweep,
                         .progress = text_allocate(count * sizeof(Progress)),
                         .processes = text_allocate(most * sizeof(Process)),
                         .steps = text_allocate(most * sizeof(Step))};
    for (size_t first = 0, steps = 0; first < count;) {
        TextMark mark = text_mark();
        if (is_finished(&sweep->matrices[first], &schedule.progress[first])) {
            show_progress("");
            if (sweep->confinement) sweep->confinement->leave(&sweep->matrices[first]);
            report_matrix(sweep, &sweep->matrices[first++]);
        } else {
            start_steps(&schedule, first);
            show_progress(text("sweeping %zu of %zu: %zu runs done", first + 1, count, steps++));
            if (schedule.running) finish_a_step(&schedule);
        }
        text_release(mark);
    }
}
