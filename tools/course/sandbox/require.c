// Trying a sandbox out before anything is trusted to it.
#include "parts.h"

#include "course/reach.h"
#include "fail.h"
#include "kit.h"
#include "stage/selection.h"
#include "toolchain.h"

#include <string.h>
#include <unistd.h>

// The kit's folders that hold solutions, and a file by name, which a folder's mode may not hide.
static Words with_solutions(Words secrets) {
    Words paths = WORDS(kit_data("reference"), kit_data(".git"), kit_data(".git/HEAD"),
                        kit_data("tests/honest"), kit_data("tests/mutants"));
    const Stage *first = kit_manifest()->stages;
    words_add(&paths, kit_data(text("reference/%s/%s", first->folder, first->files.at[0])));
    for (size_t i = 0; i < secrets.count; i++) {
        const char *real = path_real(secrets.items[i]);
        if (real) words_add(&paths, real);
    }
    return paths;
}

// Bubblewrap makes the folders on the way to what it mounts, with nothing else in them.
static bool is_on_the_way(const SandboxPolicy *policy, const char *folder, Words mounted) {
    for (size_t i = 0; i < mounted.count; i++)
        if (policy->isolation == ISOLATION_BUBBLEWRAP && path_within(mounted.items[i], folder))
            return true;
    return false;
}

// A compiler that can be read may still run a program, or load a library, that the sandbox lacks.
static const char *problem_with_compilers(const Sandbox *sandbox) {
    const Words compilers = WORDS(tool_path(TOOL_NVCC), tool_path(TOOL_HOST_CXX));
    for (size_t i = 0; i < compilers.count; i++) {
        const Words version = WORDS(compilers.items[i], "--version");
        const Outcome outcome = process_wait(sandbox_start(sandbox, version, (Words){0}));
        if (outcome.status != 0)
            return text("%s does not run in it (%.*s): name the compilers themselves in CUDACXX "
                        "and CUDAHOSTCXX",
                        compilers.items[i], (int)strcspn(outcome.output, "\n"), outcome.output);
    }
    return NULL;
}

// Why this isolation does not work, or NULL.
static const char *problem_with(const SandboxPolicy *policy, Words secrets) {
    static const char list_readable[] =
        "for path; do if (exec <\"$path\") 2>/dev/null; then printf '%s\\n' \"$path\"; fi; done";
    if (policy->isolation == ISOLATION_BUBBLEWRAP && !program_find("bwrap"))
        return "bwrap is not installed";
    if (policy->isolation == ISOLATION_USER && geteuid() != 0)
        return "only root can run a program as another user";

    const Sandbox sandbox = sandbox_open(policy);
    Words needed = WORDS(sandbox.folder, tool_path(TOOL_NVCC), tool_path(TOOL_HOST_CXX));
    words_extend(&needed, view_of(&sandbox).kit);
    Words probe = WORDS("/bin/sh", "-c", list_readable, "probe");
    words_extend(&probe, needed);
    words_extend(&probe, secrets);
    const Outcome outcome = process_wait(sandbox_start(&sandbox, probe, (Words){0}));
    const char *of_compilers = problem_with_compilers(&sandbox);
    sandbox_close(sandbox);

    const Words lines = words_split(outcome.output, "\n");
    if (outcome.status != 0) return lines.count ? lines.items[0] : "its first program failed";
    for (size_t i = 0; i < needed.count; i++)
        if (!words_contain(lines, needed.items[i]))
            return text("it cannot read %s: open that, and the folders above it, to all users",
                        needed.items[i]);
    for (size_t i = 0; i < secrets.count; i++)
        if (words_contain(lines, secrets.items[i]) &&
            !is_on_the_way(policy, secrets.items[i], needed))
            return text("it can read %s: run `chmod go= %s`, or move it away from the toolchain",
                        secrets.items[i], text_quoted(secrets.items[i]));
    return of_compilers;
}

void sandbox_require(SandboxPolicy *policy, Words secrets) {
    Finding refusal = finding_new(KIND_BROKEN_SETUP, NULL,
                                  "students' code cannot be isolated here, so none was run");
    const Isolation asked = policy->isolation;
    for (Isolation isolation = ISOLATION_BUBBLEWRAP; isolation < ISOLATION_BEST; isolation++) {
        if (asked != ISOLATION_BEST && asked != isolation) continue;
        policy->isolation = isolation;
        const char *problem = problem_with(policy, with_solutions(secrets));
        if (problem) {
            finding_note(&refusal, NULL, "%s: %s", isolation_name(isolation), problem);
            continue;
        }
        if (isolation == ISOLATION_USER && !kernel_has_landlock())
            fputs("scanlab: this kernel has no Landlock, so students' code can read and write "
                  "whatever every user can, such as /tmp\n",
                  stderr);
        return;
    }
    finding_help(&refusal, "install bubblewrap and allow user namespaces, or run as root in a "
                           "container (docs/instructors.md, \"Isolation\")");
    fail_with(&refusal);
}
