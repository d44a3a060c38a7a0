// A sandbox of namespaces: an empty read-only root, with the view mounted into it.
#include "parts.h"

#include "files.h"
#include "kit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

// --dir makes the folders on the way open to every user.
static void add_mounts(Words *bwrap, const char *how, Words paths) {
    for (size_t i = 0; i < paths.count; i++)
        words_add(bwrap, "--dir", path_folder(paths.items[i]), how, paths.items[i], paths.items[i]);
}

// An older kernel would count the user's processes outside the sandbox too.
static bool counts_processes_by_namespace(void) {
    struct utsname system;
    return uname(&system) == 0 && strverscmp(system.release, "5.14") >= 0;
}

Words bubblewrap_command(const Sandbox *sandbox, const View *view, int filter, Words argv) {
    Words bwrap = WORDS("bwrap", "--die-with-parent", "--unshare-pid", "--unshare-net",
                        "--unshare-ipc", "--unshare-uts", "--seccomp", text("%d", filter));
    words_add(&bwrap, "--proc", "/proc");
    if (sandbox->policy.sees_gpus)
        words_add(&bwrap, "--perms", "1777", "--tmpfs", "/tmp", "--perms", "1777", "--tmpfs",
                  "/dev/shm");
    else
        words_add(&bwrap, "--remount-ro", "/proc");
    add_mounts(&bwrap, "--ro-bind", view->system);
    add_mounts(&bwrap, "--ro-bind", view->kit);
    add_mounts(&bwrap, "--dev-bind", view->devices);
    add_mounts(&bwrap, "--bind", WORDS(sandbox->folder));
    words_add(&bwrap, "--remount-ro", "/", "--chdir", kit_data(""), "--cap-drop", "ALL");

    // Root is exempt from the limit on processes, and owns the system's files.
    if (geteuid() == 0)
        words_add(&bwrap, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add",
                  "CAP_DAC_READ_SEARCH", "setpriv", text("--reuid=%u", sandbox->user),
                  text("--regid=%u", sandbox->user), "--clear-groups", "--inh-caps=-all");
    if (geteuid() == 0 || counts_processes_by_namespace())
        words_add(&bwrap, "prlimit", text("--nproc=%d", hard_process_limit(sandbox)));
    words_add(&bwrap, "--");
    words_extend(&bwrap, argv);
    return bwrap;
}
