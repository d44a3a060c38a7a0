// A sandbox's folder, and starting a program in it.
#include "parts.h"

#include "course/reach.h"
#include "fail.h"
#include "kit.h"
#include "stage/selection.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

SandboxPolicy sandbox_default_policy(void) {
    return (SandboxPolicy){ISOLATION_BEST, .limits = {.seconds = 600,
                                                      .memory_megabytes = 4096,
                                                      .processes = 256,
                                                      .output_megabytes = 512}};
}

const char *isolation_name(Isolation isolation) {
    static const char *const names[] = {"bubblewrap", "user", "best"};
    return names[isolation];
}

Sandbox sandbox_open(const SandboxPolicy *policy) {
    const char *scratch = path_real(kit_scratch());
    if (!scratch) fail_system("find", kit_scratch());
    char *folder = text("%s/box-XXXXXX", scratch);
    if (!mkdtemp(folder)) fail_system("make a folder in", scratch);
    Sandbox sandbox = {*policy, folder, geteuid(), .claim = -1};

    // A copy, so that an edit made during a run does not reach half of the class.
    file_write_json(sandbox_manifest(&sandbox), json_incref(kit_manifest()->json));
    if (geteuid() == 0) {
        user_claim(&sandbox);
        chmod(sandbox_manifest(&sandbox), 0644);
        chmod(scratch, 0711);
        chmod(path_folder(scratch), 0711);
    }
    return sandbox;
}

void sandbox_close(Sandbox sandbox) {
    path_remove(sandbox.folder);
    path_remove(sandbox_manifest(&sandbox));
    if (sandbox.claim >= 0) close(sandbox.claim);
}

// For the callbacks below, which take no argument.
static struct {
    const Sandbox *sandbox;
    View view;
    int filter;  // the descriptor that bwrap reads, or -1
} starting;

static int hand_over(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    (void)!lchown(path, starting.sandbox->user, starting.sandbox->user);
    return 0;
}

static int filter_descriptor(bool sees_gpus) {
    const struct sock_fprog filter = syscall_filter(sees_gpus);
    const int descriptor = memfd_create("filter", 0);
    if (pwrite(descriptor, filter.filter, filter.len * sizeof *filter.filter, 0) < 0)
        fail_system("start", "a sandbox");
    return descriptor;
}

static void cap(int resource, rlim_t most) { setrlimit(resource, &(struct rlimit){most, most}); }

static void enter(void) {
    const Sandbox *sandbox = starting.sandbox;
    fork_under_warden(sandbox);

    const Words descriptors = folder_list("/proc/self/fd");
    for (size_t i = 0; i < descriptors.count; i++) {
        const int descriptor = (int)strtol(descriptors.items[i], NULL, 10);
        if (descriptor > STDERR_FILENO && descriptor != starting.filter)
            fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    // If the machine runs out of memory before the warden looks, the kernel picks these first.
    const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score >= 0) dprintf(score, "1000");
    cap(RLIMIT_CORE, 0);
    cap(RLIMIT_FSIZE, (rlim_t)sandbox->policy.limits.output_megabytes << 20);
    clearenv();
    for (size_t i = 0; i < starting.view.environment.count; i++)
        putenv((char *)starting.view.environment.items[i]);
    if (sandbox->policy.isolation == ISOLATION_USER && !user_confine(sandbox, &starting.view)) {
        perror("cannot confine a user");
        _exit(STATUS_UNJUDGED);
    }
}

Process sandbox_start(const Sandbox *sandbox, Words argv, Words environment) {
    starting.sandbox = sandbox;
    starting.view = view_of(sandbox);
    starting.filter = -1;
    words_extend(&starting.view.environment, environment);
    if (sandbox->user != geteuid()) nftw(sandbox->folder, hand_over, 16, FTW_PHYS);

    // Through a shell, a program that the sandbox cannot run is its outcome and not our failure.
    Command command = {WORDS("/bin/sh", "-c", "exec \"$@\"", "sandbox"), .folder = kit_data(""),
                       .prepare = enter};
    if (sandbox->policy.isolation != ISOLATION_USER) {
        starting.filter = filter_descriptor(sandbox->policy.sees_gpus);
        argv = bubblewrap_command(sandbox, &starting.view, starting.filter, argv);
    }
    words_extend(&command.argv, argv);
    const Process process = process_start(&command);
    if (starting.filter >= 0) close(starting.filter);
    starting.sandbox = NULL;
    return process;
}

bool sandbox_stopped(const Sandbox *sandbox, Outcome outcome, Finding *finding) {
    if (outcome.status < STOPPED_AT_LIMIT) return false;
    const Limits *limits = &sandbox->policy.limits;
    const char *const excesses[] = {
        [LIMIT_TIME] = text("ran for over %d seconds", limits->seconds),
        [LIMIT_MEMORY] = text("took over %d MB of memory", limits->memory_megabytes),
        [LIMIT_PROCESSES] = text("had over %d processes and threads", limits->processes),
        [LIMIT_OUTPUT] = text("wrote over %d MB, or thousands of files", limits->output_megabytes),
    };
    *finding = finding_new(KIND_TOO_LARGE, NULL, "it %s, and was stopped",
                           excesses[outcome.status - STOPPED_AT_LIMIT]);
    return true;
}
