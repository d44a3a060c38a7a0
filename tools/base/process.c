// Running other programs.
#include "process.h"

#include "fail.h"
#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_CHILDREN = 1024 };

// What kill() takes for each live child: minus its id if it leads a group. 0 is a free slot.
static volatile pid_t children[MAX_CHILDREN];
static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int core_count(void) {
    const char *chosen = getenv("SCANLAB_THREADS");
    const long count = chosen ? strtol(chosen, NULL, 10) : 0;
    if (count > 0 && count <= CPU_SETSIZE) return (int)count;
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

const char *program_find(const char *name) {
    if (strchr(name, '/'))
        return is_file(name) && access(name, X_OK) == 0 ? path_absolute(name) : NULL;
    const char *search = getenv("PATH");
    const Words folders = words_split(search ? search : "/usr/bin:/bin", ":");
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = program_find(path_join(folders.items[i], name));
        if (path) return path;
    }
    return NULL;
}

// Asks first, so that a build tool can delete a half-written file, and insists after a second.
static void end_children(void) {
    for (int i = 0; i < MAX_CHILDREN; i++)
        if (children[i]) kill(children[i], SIGTERM);
    int patience = 100;
    for (int i = 0; i < MAX_CHILDREN; i++) {
        if (!children[i]) continue;
        while (waitpid(abs(children[i]), NULL, WNOHANG) == 0 && patience-- > 0)
            nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        kill(children[i], SIGKILL);
        children[i] = 0;
    }
}

static void on_interrupt(int number) {
    static const char message[] = "\nscanlab: interrupted\n";
    end_children();
    signal(number, SIG_DFL);
    if (number != SIGPIPE) (void)!write(STDERR_FILENO, message, sizeof message - 1);
    raise(number);
}

void handle_interrupts(void) {
    atexit(end_children);
    signal(SIGCHLD, SIG_DFL);
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++)
        if (signal(interrupts[i], on_interrupt) == SIG_IGN) signal(interrupts[i], SIG_IGN);
}

// Returns only if it fails.
static void become(const Command *command, const char *program, int capture) {
    for (int i = 0; i < MAX_CHILDREN; i++) children[i] = 0;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (command->streams != STREAMS_TERMINAL) {
        setpgid(0, 0);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    }
    if (capture >= 0) {
        dup2(capture, STDOUT_FILENO);
        dup2(capture, STDERR_FILENO);
    }
    for (size_t i = 0; i < command->environment.count; i++) {
        const char *setting = command->environment.items[i];
        if (strchr(setting, '='))
            putenv((char *)setting);
        else
            unsetenv(setting);
    }
    if (command->folder && chdir(command->folder) != 0) return;
    if (command->prepare) command->prepare();
    execv(program, (char *const *)command->argv.items);
}

Process process_start(const Command *command) {
    const char *name = command->argv.items[0], *program = program_find(name);
    if (!program) fail_setup("`scanlab doctor` says how to get it", "%s is missing", name);
    Process process = {.capture = -1, .started = seconds_now(), .time_limit = command->time_limit};
    // Output is kept in memory: a full disk cannot hide the message that says so.
    if (command->streams == STREAMS_CAPTURED) {
        process.capture = memfd_create("output", MFD_CLOEXEC);
        if (process.capture < 0) fail_system("start", name);
        fcntl(process.capture, F_SETFL, O_APPEND);
    }
    int slot = 0, failure[2];
    while (slot < MAX_CHILDREN && children[slot]) slot++;
    if (slot == MAX_CHILDREN) fail_setup("", "cannot run over %d programs at once", MAX_CHILDREN);
    if (pipe2(failure, O_CLOEXEC) != 0) fail_system("start", name);

    fflush(NULL);
    process.id = fork();
    if (process.id < 0) fail_system("start", name);
    if (process.id == 0) {
        become(command, program, process.capture);
        (void)!write(failure[1], &errno, sizeof errno);
        _exit(STATUS_UNJUDGED);
    }
    children[slot] = command->streams == STREAMS_TERMINAL ? process.id : -process.id;
    close(failure[1]);
    int cause = 0;
    if (read(failure[0], &cause, sizeof cause) > 0) {
        errno = cause;
        fail_system("start", name);
    }
    close(failure[0]);
    return process;
}

static const char *take_output(int capture) {
    if (capture < 0) return "";
    const off_t size = lseek(capture, 0, SEEK_END);
    char *output = text_allocate((size_t)size + 1);
    if (pread(capture, output, (size_t)size, 0) < 0) fail_system("read", "a program's output");
    close(capture);
    return output;
}

static bool has_ended(Process process) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process.id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

// Kills the child, if it still runs, and whatever it left behind in its group.
static Outcome reap(Process process, bool timed_out) {
    for (int i = 0; i < MAX_CHILDREN; i++) {
        if (abs(children[i]) != process.id) continue;
        kill(children[i], SIGKILL);
        children[i] = 0;
    }
    int state = 0;
    if (waitpid(process.id, &state, 0) < 0) fail_system("wait for", "a program");
    return (Outcome){.status = WIFEXITED(state) ? WEXITSTATUS(state) : -1,
                     .signal = WIFSIGNALED(state) ? WTERMSIG(state) : 0,
                     .timed_out = timed_out,
                     .output = take_output(process.capture),
                     .seconds = seconds_now() - process.started};
}

size_t process_wait_any(const Process *processes, size_t count, Outcome *outcome) {
    // With SIGCHLD blocked, a child that ends between the look and the wait still wakes us.
    sigset_t child_ended, before;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, &before);
    for (;;) {
        double wait = 1;
        for (size_t i = 0; i < count; i++) {
            const Process process = processes[i];
            const double left =
                process.time_limit > 0 ? process.started + process.time_limit - seconds_now() : 1;
            const bool ended = has_ended(process);
            if (ended || left <= 0) {
                *outcome = reap(process, !ended);
                sigprocmask(SIG_SETMASK, &before, NULL);
                return i;
            }
            wait = fmin(wait, left);
        }
        sigtimedwait(&child_ended, NULL, &(struct timespec){.tv_nsec = (long)(wait * 999999999)});
    }
}

Outcome process_wait(Process process) {
    Outcome outcome;
    process_wait_any(&process, 1, &outcome);
    return outcome;
}

Outcome command_run(const Command *command) { return process_wait(process_start(command)); }
