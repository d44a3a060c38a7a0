// Judges students side by side, each in a process of its own, so that one's failure is not the
// class's.
#include "grade.h"

#include "fail.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start_worker(const Grading *grading, const char *student) {
    fflush(NULL);
    const pid_t parent = getpid(), worker = fork();
    if (worker < 0) fail_system("start grading", student);
    if (worker > 0) return worker;
    // An interrupt is the parent's to announce. Our sandbox's warden sees us die, and cleans up.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_IGN);
    if (getppid() == parent) student_judge(grading, student);
    exit(STATUS_PASSED);
}

void judge_here(const Grading *grading, Words students, int jobs) {
    pid_t *workers = text_allocate(students.count * sizeof *workers);
    for (size_t started = 0, done = 0; done < students.count;) {
        for (; started < students.count && started - done < (size_t)jobs; started++)
            workers[started] = start_worker(grading, students.items[started]);
        const pid_t ended = wait(NULL);
        if (ended < 0) fail_system("wait for", "a submission");
        for (size_t i = 0; i < started; i++) {
            if (workers[i] != ended) continue;
            workers[i] = 0;
            TextMark mark = text_mark();
            fprintf(stderr, "[%zu/%zu] %s\n", ++done, students.count,
                    student_standing(grading, students.items[i]));
            text_release(mark);
        }
    }
}
