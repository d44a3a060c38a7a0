// The process that stays outside a sandbox, and holds it to its limits.
//
// It measures, since the kernel's limits are for one process and count address space, of which the
// simulator and CUDA reserve far more than they use.
#include "parts.h"

#include "files.h"

#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, MOST_FILES = 4096, KEPT_OUTPUT = MEGABYTE };

typedef struct {
    long threads;
    long long resident_bytes;
} Usage;

static Usage usage_of_group(pid_t group) {
    enum { THREADS_FIELD = 17, PAGES_FIELD = 21 };  // of /proc/PID/stat, after the name
    Usage usage = {0};
    const Words names = folder_list("/proc");
    for (size_t i = 0; i < names.count; i++) {
        const pid_t id = (pid_t)strtol(names.items[i], NULL, 10);
        FILE *file = id > 0 && getpgid(id) == group ? fopen(text("/proc/%d/stat", id), "re") : NULL;
        if (!file) continue;
        char line[1024] = "";
        const char *name_end = fread(line, 1, sizeof line - 1, file) ? strrchr(line, ')') : NULL;
        fclose(file);
        const Words fields = words_split(name_end ? name_end + 1 : "", " ");
        if (fields.count <= PAGES_FIELD) continue;
        usage.threads += strtol(fields.items[THREADS_FIELD], NULL, 10);
        usage.resident_bytes += strtoll(fields.items[PAGES_FIELD], NULL, 10) * getpagesize();
    }
    return usage;
}

static long long bytes_left, files_left;

static int count_file(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)walk;
    if (type == FTW_DNR && is_folder(path)) return 1;  // it could hide anything
    if (type == FTW_F) bytes_left -= info->st_size;
    return bytes_left <= 0 || --files_left < 0;
}

static bool has_written_too_much(const Sandbox *sandbox) {
    struct stat printed = {0};
    fstat(STDOUT_FILENO, &printed);
    bytes_left = (long long)sandbox->policy.limits.output_megabytes * MEGABYTE - printed.st_size;
    files_left = MOST_FILES;
    return nftw(sandbox->folder, count_file, 16, FTW_PHYS) > 0;
}

static Limit limit_passed(const Sandbox *sandbox, pid_t group, double seconds) {
    const Limits *limits = &sandbox->policy.limits;
    TextMark mark = text_mark();
    const Usage usage = usage_of_group(group);
    text_release(mark);
    if (usage.threads > limits->processes) return LIMIT_PROCESSES;
    if (usage.resident_bytes > (long long)limits->memory_megabytes * MEGABYTE) return LIMIT_MEMORY;
    if (has_written_too_much(sandbox)) return LIMIT_OUTPUT;
    return seconds > limits->seconds ? LIMIT_TIME : WITHIN_LIMITS;
}

// Ten looks a second, or fewer where a look takes long.
static int watch(const Sandbox *sandbox, pid_t child, const sigset_t *wakers) {
    const double started = seconds_now();
    for (double pause = 0.1;;) {
        const int woken = sigtimedwait(wakers, NULL, &(struct timespec){0, (long)(pause * 1e9)});
        if (woken > 0 && woken != SIGCHLD) return 128 + woken;
        int state = 0;
        for (pid_t ended; (ended = waitpid(-1, &state, WNOHANG)) > 0;) {
            if (ended != child) continue;
            if (has_written_too_much(sandbox)) return STOPPED_AT_LIMIT + LIMIT_OUTPUT;
            if (WIFSIGNALED(state)) return 128 + WTERMSIG(state);
            return WEXITSTATUS(state) < STOPPED_AT_LIMIT ? WEXITSTATUS(state)
                                                         : STOPPED_AT_LIMIT - 1;
        }
        const double now = seconds_now();
        const Limit limit = limit_passed(sandbox, child, now - started);
        if (limit != WITHIN_LIMITS) return STOPPED_AT_LIMIT + (int)limit;
        pause = fmin(0.5, fmax(0.1, 20 * (seconds_now() - now)));
    }
}

// As fork(), but the parent returns only once the child leads a session that it can kill.
static pid_t fork_session(void) {
    int ready[2];
    const pid_t child = pipe(ready) == 0 ? fork() : -1;
    if (child < 0 || (child == 0 && setsid() < 0)) {
        perror("cannot start the sandbox");
        _exit(STATUS_UNJUDGED);
    }
    close(ready[1]);
    if (child > 0) (void)!read(ready[0], &(char){0}, 1);
    close(ready[0]);
    return child;
}

void fork_under_warden(const Sandbox *sandbox) {
    sigset_t wakers, none;
    sigemptyset(&none);
    sigemptyset(&wakers);
    sigaddset(&wakers, SIGCHLD);
    sigaddset(&wakers, SIGTERM);  // which also comes when our parent dies
    sigaddset(&wakers, SIGHUP);
    sigaddset(&wakers, SIGINT);
    sigprocmask(SIG_BLOCK, &wakers, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    const pid_t child = fork_session();
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &none, NULL);
        return;
    }
    const Words descriptors = folder_list("/proc/self/fd");
    for (size_t i = 0; i < descriptors.count; i++) {
        const int descriptor = (int)strtol(descriptors.items[i], NULL, 10);
        if (descriptor > STDERR_FILENO && descriptor != sandbox->claim) close(descriptor);
    }
    const int status = watch(sandbox, child, &wakers);
    kill(-child, SIGKILL);
    while (wait(NULL) > 0) continue;
    if (lseek(STDOUT_FILENO, 0, SEEK_END) > KEPT_OUTPUT)
        (void)!ftruncate(STDOUT_FILENO, KEPT_OUTPUT);
    _exit(status);
}
