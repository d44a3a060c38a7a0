// Runs a test or a single trial in a child process under Check, and works out how it ended.
#include "backend.h"
#include "fail.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

// Endless code is caught long before this. A test that gets here is stuck through no known fault.
enum { WALL_CLOCK_SECONDS = 1200 };

static void set_up(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    // Nothing that a stage prints can pass for a verdict.
    const int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, STDIN_FILENO);
    if (!session.is_trying) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    close(nowhere);
    backend_start();
}

static void tear_down(void) {
    backend_stop();
    session.record->has_finished = true;
}

void add_test(Suite *suite, const char *name, const TTest *test) {
    TCase *one = tcase_create(name);
    tcase_add_checked_fixture(one, set_up, tear_down);
    tcase_set_timeout(one, WALL_CLOCK_SECONDS);
    tcase_add_test(one, test);
    suite_add_tcase(suite, one);
}

static void end_text(char *field, size_t size) { field[size - 1] = '\0'; }

static void end_place(SourceLine *where) {
    end_text(where->file, sizeof where->file);
    end_text(where->text, sizeof where->text);
}

// A stage's stray host pointer can write anything to the record.
static bool make_safe(Record *record) {
    Finding *finding = &record->finding;
    end_place(&record->first_launch.where);
    end_place(&finding->where);
    end_text(record->context, sizeof record->context);
    end_text(record->topic, sizeof record->topic);
    end_text(finding->message, sizeof finding->message);
    end_text(finding->help, sizeof finding->help);
    for (FindingNote *note = finding->notes; note < finding->notes + FINDING_MAX_NOTES; note++) {
        end_place(&note->where);
        end_text(note->text, sizeof note->text);
    }
    return (unsigned)finding->kind < FINDING_KINDS &&
           (unsigned)finding->severity <= SEVERITY_UNJUDGED &&
           (unsigned)finding->note_count <= FINDING_MAX_NOTES &&
           (unsigned)record->trial.pattern <= PATTERN_GIVEN;
}

// For a child that left no finding. `message` is Check's.
static Finding explain_ending(TestResult *ending) {
    const SourceLine where = source_line(session.source, 0);
    const char *message = tr_msg(ending);
    if (text_starts(message, text("Received signal %d ", SIGKILL)))
        return finding_new(KIND_TOO_LARGE, NULL,
                           "the test was killed, probably for lack of memory");
    if (text_starts(message, "Test timeout"))
        return finding_new(KIND_TOO_LARGE, NULL, "the test had not ended after %d seconds",
                           WALL_CLOCK_SECONDS);
    if (text_starts(message, "Received signal"))
        return finding_new(KIND_CRASH, &where, "the host code crashed: %s", message);
    if (tr_rtype(ending) == CK_FAILURE && !text_starts(message, "Early exit"))
        return finding_new(KIND_WRONG_RESULT, &where, "%s", message);  // a suite's own ck_assert
    return finding_new(KIND_EARLY_EXIT, &where, "the stage ends the program instead of returning");
}

static Record fork_case(Suite *suite, const char *name) {
    if (!session.record)
        session.record =
            mmap(NULL, sizeof(Record), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (session.record == MAP_FAILED) fail_system("map", "memory");
    *session.record = (Record){0};

    fflush(NULL);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_FORK);
    srunner_run(runner, "stage", name, CK_SILENT);
    if (srunner_ntests_run(runner) != 1) fail_setup("", "the suite has no test \"%s\"", name);
    TestResult **endings = srunner_results(runner);

    Record record = *session.record;
    if (!make_safe(&record)) {
        record = (Record){.has_failed = true};
        record.finding = finding_new(KIND_CRASH, NULL, "the host code overwrote the test's memory");
    } else if (!record.has_failed && (!record.has_finished || tr_rtype(*endings) != CK_PASS)) {
        record.has_failed = true;
        record.finding = explain_ending(*endings);
    }
    free(endings);
    srunner_free(runner);
    return record;
}

Record fork_test(const char *name) {
    Suite *suite = suite_create("stage");
    add_stage_tests(suite);
    return fork_case(suite, name);
}

static Runner *lone_runner;
static Trial lone_trial;

START_TEST(run_lone_trial) { run_trial(lone_runner, lone_trial); }
END_TEST

Record fork_trial(Runner *runner, Trial trial) {
    lone_runner = runner;
    lone_trial = trial;
    Suite *suite = suite_create("stage");
    add_test(suite, "trial", run_lone_trial);
    return fork_case(suite, "trial");
}
