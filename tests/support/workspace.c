// Works out what is being graded from the options and the environment.
#include "workspace.h"

#include "fail.h"
#include "kit.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pid_t owner;

// CTest knows only passed, failed and skipped, and a skip counts as success. So a test that cannot
// judge fails, and says so.
static void mark_unjudged(int status, void *unused) {
    (void)unused;
    if (status == STATUS_UNJUDGED && getpid() == owner) puts("SCANLAB: COULD NOT JUDGE");
}

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

bool parse_number(const char *digits, uint64_t *number) {
    char *end;
    *number = strtoull(digits, &end, 10);
    return isdigit((unsigned char)*digits) && !*end && *number <= INT64_MAX;
}

Workspace workspace_open(int stage, const char *from, const char *out) {
    if (!owner) on_exit(mark_unjudged, NULL);
    owner = getpid();

    Finding problem;
    const char *manifest = setting("SCANLAB_MANIFEST", kit_data("stages.json"));
    Workspace workspace = {.manifest = manifest_load(manifest, &problem)};
    if (!workspace.manifest) {
        finding_print(&problem, stderr);
        exit(STATUS_UNJUDGED);
    }
    workspace.stage = manifest_stage(workspace.manifest, stage);
    if (!workspace.stage) fail_setup("", "%s has no stage %d", manifest, stage);

    const char *seed = setting("SCANLAB_SEED", "1");
    if (!parse_number(seed, &workspace.seed))
        fail_setup("", "SCANLAB_SEED is \"%s\", not a decimal number below 2^63", seed);

    // CTest passes the build's -DSCANLAB_FROM in the variable of that name.
    if (!from) from = setting("SCANLAB_CHECK_FROM", setting("SCANLAB_FROM", kit_data("stages")));
    if (!out) out = setting("SCANLAB_CHECK_OUT", DEFAULT_WORK_FOLDER);
    workspace.from = path_absolute(from);
    workspace.out = folder_make(text("%s/stage%d", path_absolute(out), stage));
    return workspace;
}

const char *workspace_source(const Workspace *workspace, const Stage *stage, const char *file) {
    if (is_file(workspace->from)) return workspace->from;
    return path_join(path_join(workspace->from, stage->folder), file);
}

const char *build_name(Build build) {
    static const char *const names[] = {"checked", "counted", "gpu"};
    return names[build];
}

const char *workspace_library(const Workspace *workspace, Build build) {
    return text("%s/%s.so", workspace->out, build_name(build));
}

SourceLine find_in_source(const char *path, const char *word) {
    return find_in_source_from(path, word, 1);
}

SourceLine find_in_source_from(const char *path, const char *word, int first_line) {
    char *rest = file_read(path, NULL);
    for (int number = 1; rest; number++) {
        const char *line = strsep(&rest, "\n");
        const char *match = strstr(line, word), *comment = strstr(line, "//");
        if (number >= first_line && match && (!comment || match < comment))
            return source_line(path, number);
    }
    return source_line(path, 0);
}
