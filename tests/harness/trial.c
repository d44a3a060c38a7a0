// Runs trials, in the child: loads the stage, and watches each call of it.
#include "backend.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

Session session;

static Trial current;
static bool is_in_stage;

void record_finding(const Finding *finding, const char *topic) {
    Record *record = session.record;
    if (record->has_failed) return;
    record->finding = *finding;
    snprintf(record->topic, sizeof record->topic, "%s", topic ? topic : "");
    record->has_failed = true;
}

void fail_trial(Finding finding, const char *topic) {
    is_in_stage = false;
    record_finding(&finding, topic);
    ck_abort_msg("%s", finding_kind_name(finding.kind));
    abort();
}

void expect_cuda(cudaError_t error, const char *what) {
    if (error == cudaSuccess) return;
    fail_trial(finding_new(error == cudaErrorMemoryAllocation ? KIND_TOO_LARGE : KIND_BROKEN_SETUP,
                           NULL, "the test could not %s: %s", what, cudaGetErrorString(error)),
               NULL);
}

SourceLine stage_line(const char *word) { return find_in_source(session.source, word); }

void set_context(const char *context) {
    snprintf(session.record->context, sizeof session.record->context, "%s", context);
}

void change_block_order(uint64_t order) { current.block_order = order; }

// ---- Code that never returns ----

// The finding stands even if the search for its line then hangs.
static void record_where_stuck(Finding finding, const char *topic) {
    if (session.record->has_failed) return;
    record_finding(&finding, topic);
    signal(SIGALRM, SIG_DFL);
    alarm(20);
    backend_locate(&session.record->finding);
}

static timer_t timer;

static void on_time_limit(int number, siginfo_t *info, void *context) {
    (void)number, (void)info;
    // At a bad moment, try again in a millisecond. A loop may have no good ones.
    static int tries_left = 100;
    if (!backend_can_locate(context) && tries_left-- > 0) {
        timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1000000}, NULL);
        return;
    }
    clockid_t clock;
    Finding finding =
        finding_new(KIND_TIMEOUT, NULL, "the call is still running after %.0f seconds",
                    backend_time_limit(current.n, &clock));
    snprintf(finding.where.file, sizeof finding.where.file, "%s", session.source);
    record_where_stuck(finding, "host timeout");
    _exit(STATUS_FAULT);
}

static void on_exit_call(void) {
    if (!is_in_stage) return;
    const SourceLine where = source_line(session.source, 0);
    Finding finding =
        finding_new(KIND_EARLY_EXIT, &where, "the stage ends the program instead of returning");
    if (backend_has_injected())
        finding_note(&finding, NULL, "the test made a CUDA call fail, to see the error returned");
    record_where_stuck(finding, NULL);
}

static void watch_stage(bool is_entering) {
    static bool has_timer;
    clockid_t clock;
    const double seconds = backend_time_limit(current.n, &clock);
    if (!has_timer) {
        // The signal must come to this thread, whose stack has the student's line.
        struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGXCPU};
        event._sigev_un._tid = gettid();
        // An endless recursion may have left no room there: run on the simulator's spare stack.
        const struct sigaction action = {.sa_sigaction = on_time_limit,
                                         .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
        sigaction(SIGXCPU, &action, NULL);
        atexit(on_exit_call);
        has_timer = timer_create(clock, &event, &timer) == 0;
        if (!has_timer) fail_trial(finding_new(KIND_BROKEN_SETUP, NULL, "no timer: %m"), NULL);
    }
    is_in_stage = is_entering;
    timer_settime(timer, 0,
                  &(struct itimerspec){.it_value.tv_sec = is_entering ? (time_t)seconds : 0}, NULL);
}

// ---- Calling the stage ----

static void *load(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    if (!library) fail_trial(finding_new(KIND_BROKEN_SETUP, NULL, "%s", dlerror()), NULL);
    return library;
}

// The function that was fetched last, and the file that defines it, answer for what has no line.
static SourceLine entry;

static void enter(const char *name) {
    const Stage *stage = session.workspace.stage;
    for (int i = 0; i < stage->files.count; i++) {
        const char *path = workspace_source(&session.workspace, stage, stage->files.at[i]);
        SourceLine where = find_in_source(path, text("cudaError_t %s(", name));
        if (where.line == 0) where = find_in_source(path, text("%s(", name));
        if (where.line == 0) continue;
        entry = where;
        session.source = entry.file;
        return;
    }
}

void (*stage_function(const char *name))(void) {
    enter(name);
    static void *libraries[BUILD_GPU + 1];
    const Build build = backend_is_gpu       ? BUILD_GPU
                        : current.is_counted ? BUILD_COUNTED
                                             : BUILD_CHECKED;
    if (!libraries[build]) {
        if (session.observer) load(session.observer);
        const bool was_in_stage = is_in_stage;
        watch_stage(true);  // its constructors run now
        libraries[build] = load(workspace_library(&session.workspace, build));
        watch_stage(was_in_stage);
    }
    void (*function)(void) = (void (*)(void))dlsym(libraries[build], name);
    if (!function)
        fail_trial(finding_new(KIND_BROKEN_SETUP, NULL, "%s is not in \"exports\"", name), NULL);
    return function;
}

void call_begin(void) { call_begin_with(WATCH_ALL); }

void call_begin_with(Watch watch) {
    session.watch = watch;
    expect_cuda(cudaDeviceSynchronize(), "prepare its arrays");
    backend_prepare_call(&current);
    watch_stage(true);
}

static SourceLine entry_line(void) { return entry.line ? entry : source_line(session.source, 0); }

SourceLine line_in_call(const char *word) {
    const SourceLine where = find_in_source_from(session.source, word, entry.line);
    return where.line ? where : entry_line();
}

bool call_end(cudaError_t returned, cudaError_t expected) {
    const cudaError_t unread = cudaGetLastError(), synchronised = cudaDeviceSynchronize();
    watch_stage(false);
    if (returned == cudaErrorNotYetImplemented) {
        const SourceLine where = stage_line("NOT_STARTED");
        fail_trial(finding_new(KIND_NOT_STARTED, &where,
                               "stage %d still returns SCAN_NOT_STARTED: this is the file to edit",
                               session.workspace.stage->number),
                   NULL);
    }
    if (!backend_judge_call(&current, returned, synchronised)) return false;
    const bool has_hidden_error = returned == cudaSuccess && unread != cudaSuccess;
    if (returned == expected && synchronised == cudaSuccess && !has_hidden_error) return true;

    const SourceLine where = entry_line();
    if (synchronised != cudaSuccess)
        fail_trial(finding_new(KIND_CRASH, &where, "a kernel failed: %s",
                               cudaGetErrorString(synchronised)),
                   "kernel failed");
    if (has_hidden_error)
        fail_trial(finding_new(KIND_ERROR_IGNORED, &where,
                               "the call returns cudaSuccess although it met %s",
                               cudaGetErrorName(unread)),
                   NULL);
    // The simulator reports a refused launch itself. A GPU only returns its error.
    const char *topic = backend_is_gpu && expected == cudaSuccess ? "refused by the GPU" : NULL;
    fail_trial(finding_new(KIND_WRONG_STATUS, &where, "the call returns %s, but should return %s",
                           cudaGetErrorName(returned), cudaGetErrorName(expected)),
               current.is_fixed ? "misuse" : topic);
}

// ---- Trials ----

void run_trial(Runner *runner, Trial trial) {
    session.record->runner = runner;
    session.record->trial = current = trial;
    set_context("");
    TextMark mark = text_mark();
    runner(&trial);
    backend_judge_costs();
    text_release(mark);
    session.record->trials_passed++;
}

void run_every_pattern(Runner *runner, Trial trial) {
    for (trial.pattern = PATTERN_ONES; trial.pattern < PATTERN_GIVEN; trial.pattern++)
        run_trial(runner, trial);
}

void run_with_each_failure(Runner *runner, Trial trial) {
    enum { MOST_FAILURES = 32 };
    for (trial.injection = FAIL_ALLOCATION; trial.injection <= FAIL_LAUNCH; trial.injection++) {
        // The last round fails nothing, and so shows that the stage has recovered.
        for (trial.injection_skip = 0; trial.injection_skip < MOST_FAILURES;
             trial.injection_skip++) {
            run_trial(runner, trial);
            if (!backend_has_injected()) break;
        }
    }
}

void run_against_budgets(Runner *runner, Trial trial) {
    trial.is_counted = true;
    run_trial(runner, trial);
}

size_t stated_budget_items(void) { return session.workspace.stage->budget_items; }
