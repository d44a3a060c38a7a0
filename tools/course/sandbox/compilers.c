// Where the compilers really are. The nvcc or g++ on PATH is often a script that runs another.
#include "parts.h"

#include "files.h"
#include "toolchain.h"

#include <limits.h>
#include <string.h>

enum { PATIENCE_SECONDS = 60 };

// The rest of the first line that starts with `label`, or NULL.
static const char *said_after(const char *output, const char *label) {
    const Words lines = words_split(output, "\n");
    for (size_t i = 0; i < lines.count; i++)
        if (text_starts(lines.items[i], label)) return lines.items[i] + strlen(label);
    return NULL;
}

static const char *ask_nvcc(void) {
    Command dry_run = nvcc_command(WORDS("--dryrun", "-E", "-x", "cu", "/dev/null"));
    dry_run.time_limit = PATIENCE_SECONDS;
    const char *folder = said_after(command_run(&dry_run).output, "#$ _HERE_=");
    return folder ? path_join(folder, "nvcc") : NULL;
}

// Clang names its folder, and GCC the name that it was run by.
static const char *ask_host_compiler(void) {
    const Command verbose = {WORDS(tool_path(TOOL_HOST_CXX), "-v"),
                             .environment = WORDS("LC_ALL=C"), .time_limit = PATIENCE_SECONDS};
    const char *output = command_run(&verbose).output;
    const char *folder = said_after(output, "InstalledDir: ");
    if (folder) return path_join(folder, "clang++");
    const char *name = said_after(output, "COLLECT_GCC=");
    return name ? program_find(name) : NULL;
}

Words compilers_behind_wrappers(void) {
    static char nvcc[PATH_MAX], host[PATH_MAX];
    static bool has_asked;
    if (!has_asked) {
        const char *toolkit = ask_nvcc(), *compiler = ask_host_compiler();
        snprintf(nvcc, sizeof nvcc, "%s", toolkit ? toolkit : tool_path(TOOL_NVCC));
        snprintf(host, sizeof host, "%s", compiler ? compiler : tool_path(TOOL_HOST_CXX));
        has_asked = true;
    }
    return WORDS(nvcc, host);
}
