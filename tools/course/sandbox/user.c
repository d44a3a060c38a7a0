// A sandbox without namespaces: a user that owns nothing, the filter, and Landlock if there is any.
#include "parts.h"

#include "fail.h"
#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/seccomp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

// Neither adduser nor systemd hands these out, and a container's 65,536 ids include them.
enum { FIRST_SPARE_USER = 60706, LAST_SPARE_USER = 61183 };

// The claim is a socket's abstract name, which goes with its process and leaves no file behind.
void user_claim(Sandbox *sandbox) {
    sandbox->claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    for (sandbox->user = FIRST_SPARE_USER; sandbox->user <= LAST_SPARE_USER; sandbox->user++) {
        struct sockaddr_un name = {.sun_family = AF_UNIX};
        snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "scanlab-user-%u", sandbox->user);
        if (!getpwuid(sandbox->user) && !getgrgid(sandbox->user) &&
            bind(sandbox->claim, (struct sockaddr *)&name, sizeof name) == 0)
            return;
    }
    fail_setup("grade fewer at once", "no user id from %d to %d is free for a sandbox",
               FIRST_SPARE_USER, LAST_SPARE_USER);
}

// Landlock's interface, as in <linux/landlock.h>, which older systems lack.
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { ASK_VERSION = 1, PATH_BENEATH = 1 };
enum { MAY_EXECUTE = 1, MAY_WRITE = 2, MAY_READ = 4, MAY_LIST = 8, MAY_TRUNCATE = 1 << 14 };

typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t descriptor;
} PathRule;

static long landlock_version(void) { return syscall(CREATE_RULESET, NULL, 0, ASK_VERSION); }

bool kernel_has_landlock(void) { return landlock_version() > 0; }

static bool allow(int ruleset, Words paths, uint64_t rights) {
    const uint64_t for_files = MAY_EXECUTE | MAY_WRITE | MAY_READ | MAY_TRUNCATE;
    for (size_t i = 0; i < paths.count; i++) {
        const PathRule rule = {is_folder(paths.items[i]) ? rights : rights & for_files,
                               open(paths.items[i], O_PATH | O_CLOEXEC)};
        if (syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) != 0) return false;
        close(rule.descriptor);
    }
    return true;
}

static bool restrict_files(const Sandbox *sandbox, const View *view) {
    // Version 1 knows 13 rights, and the next two versions add one each.
    const long version = landlock_version();
    const uint64_t all = (1U << (version < 3 ? 12 + version : 15)) - 1;
    const uint64_t reading = MAY_EXECUTE | MAY_READ | MAY_LIST;
    const int ruleset = (int)syscall(CREATE_RULESET, &all, sizeof all, 0);
    return allow(ruleset, view->system, reading) && allow(ruleset, view->kit, reading) &&
           allow(ruleset, WORDS("/proc"), reading) && allow(ruleset, view->devices, all) &&
           allow(ruleset, WORDS(sandbox->folder), all) &&
           (!sandbox->policy.sees_gpus || allow(ruleset, WORDS("/dev/shm", "/proc"), all)) &&
           syscall(RESTRICT_SELF, ruleset, 0) == 0;
}

bool user_confine(const Sandbox *sandbox, const View *view) {
    const struct sock_fprog filter = syscall_filter(sandbox->policy.sees_gpus);
    const rlim_t processes = (rlim_t)hard_process_limit(sandbox);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           (!kernel_has_landlock() || restrict_files(sandbox, view)) && setgroups(0, NULL) == 0 &&
           setgid(sandbox->user) == 0 && setuid(sandbox->user) == 0 &&
           // EPERM: the limit is lower already, as it is under Autolab.
           (setrlimit(RLIMIT_NPROC, &(struct rlimit){processes, processes}) == 0 ||
            errno == EPERM) &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}
