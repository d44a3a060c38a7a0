// Runs the real driver and suite on a copy of the reference, one test after another.
#include "attempt.h"

#include "fail.h"
#include "kit.h"
#include "process.h"

#include <stdlib.h>

static void copy_stage(const Workspace *workspace, const Stage *stage, const char *solution) {
    for (int i = 0; i < stage->files.count; i++) {
        const char *source =
            kit_data(text("%s/%s/%s", solution, stage->folder, stage->files.at[i]));
        const char *copy = workspace_source(workspace, stage, stage->files.at[i]);
        size_t size;
        const char *bytes = file_read(source, &size);
        if (!bytes) fail_system("read", source);
        folder_make(path_folder(copy));
        file_write(copy, bytes, size);
    }
}

// The folders' names have a space, as a student's may.
Workspace attempt_open(int stage, const char *solution) {
    handle_interrupts();
    const Workspace workspace = workspace_open(stage, path_join(kit_scratch(), "my stages"),
                                               path_join(kit_scratch(), "my results"));
    copy_stage(&workspace, workspace.stage, solution);
    for (int i = 0; i < workspace.stage->use_count; i++)
        copy_stage(&workspace, workspace.stage->uses[i], solution);
    return workspace;
}

void attempt_switch_tree_rule_on(void) {
    json_t *manifest = json_load_file(kit_data("stages.json"), 0, NULL);
    json_object_set_new(json_object_get(manifest, "switches"), "tree_rule", json_true());
    const char *path = path_join(kit_scratch(), "stages.json");
    file_write_json(path, manifest);
    setenv("SCANLAB_MANIFEST", path, 1);
}

static Grade run(const Workspace *workspace, const char *test, const char *program,
                 Words arguments) {
    Command command = {.argv = WORDS(path_join(path_folder(kit_program()), program), "--from",
                                     workspace->from, "--out", path_folder(workspace->out))};
    words_extend(&command.argv, arguments);
    const Outcome outcome = command_run(&command);
    Grade grade = {.output = outcome.output};
    if (!result_load(workspace, test, &grade.result))
        fail_setup("", "%s left no result: %s", test, outcome.output);
    if ((outcome.status == STATUS_PASSED) != (grade.result.verdict == VERDICT_PASSED))
        fail_setup("", "the exit status of %s, %d, belies its result", test, outcome.status);
    return grade;
}

static Grade compile(const Workspace *workspace, bool is_checked_only) {
    return run(workspace, "compile", "scanlab-stage",
               WORDS("compile", text("%d", workspace->stage->number),
                     is_checked_only ? "--checked-only" : NULL));
}

// Most mutants fail before they need the optimised build, so it is made only when a test misses it.
Grade attempt_grade(const Workspace *workspace, bool has_altered_earlier) {
    const Stage *stage = workspace->stage;
    const char *suite = text("stage%d-sim", stage->number), *output = "";
    Grade grade = compile(workspace, true);
    for (int i = 0; i < stage->test_count && grade.result.verdict == VERDICT_PASSED; i++) {
        const char *test = stage->tests[i].name;
        if (!stage->tests[i].on_sim) continue;
        output = text("%s%s", output, grade.output);
        const Words arguments = WORDS(test, has_altered_earlier ? NULL : "--alone");
        grade = run(workspace, test, suite, arguments);
        if (grade.result.verdict != VERDICT_UNJUDGED ||
            is_file(workspace_library(workspace, BUILD_COUNTED)))
            continue;
        grade = compile(workspace, false);
        if (grade.result.verdict == VERDICT_PASSED) grade = run(workspace, test, suite, arguments);
    }
    grade.output = text("%s%s", output, grade.output);
    return grade;
}
