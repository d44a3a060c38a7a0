// Finds out whether a failure lies in one of the student's earlier stages, which this one includes.
//
// A wrong result has no line, so the only way to know is to run those stages' own tests. That
// happens after a failure alone, in OUT/earlier, and once for each version of their files.
#include "backend.h"
#include "digest.h"
#include "kit.h"
#include "process.h"

#include <string.h>

static Outcome run_beside(const char *program, const Workspace *workspace, Words arguments) {
    Command command = {
        .argv = WORDS(program, "--from", workspace->from, "--out", path_folder(workspace->out))};
    words_extend(&command.argv, arguments);
    return command_run(&command);
}

static const char *version_of(const Workspace *workspace, const char *suite) {
    const Stage *stage = workspace->stage;
    Digest digest = {0};
    digest_identity(&digest, suite);
    digest_text(&digest, text("%llu", (unsigned long long)workspace->seed));
    digest_tree(&digest, path_join(workspace->from, stage->folder));
    for (int i = 0; i < stage->use_count; i++)
        digest_tree(&digest, path_join(workspace->from, stage->uses[i]->folder));
    return digest_name(digest);
}

// Budgets and injected errors are left out: they make no later stage wrong.
static bool fails_own_tests(const Workspace *workspace, Finding *finding) {
    const Stage *stage = workspace->stage;
    const char *programs = path_folder(kit_program());
    const char *suite = text("%s/stage%d-sim", programs, stage->number);
    if (stage->left_out || !is_file(suite)) return false;

    const char *stamp = path_join(workspace->out, "version");
    const char *version = version_of(workspace, suite), *known = file_read(stamp, NULL);
    if (!known || !text_equal(known, version)) {
        path_remove(stamp);
        for (int i = 0; i < stage->test_count; i++) result_forget(workspace, stage->tests[i].name);
        if (run_beside(path_join(programs, "scanlab-stage"), workspace,
                       WORDS("compile", text("%d", stage->number), "--checked-only"))
                .status != 0)
            return false;
        file_write(stamp, version, strlen(version));
    }
    for (const StageTest *test = stage->tests; test < stage->tests + stage->test_count; test++) {
        if (!test->on_sim || !test->on_gpu) continue;
        Result result;
        if (!result_load(workspace, test->name, &result))
            run_beside(suite, workspace, WORDS(test->name, "--alone"));
        if (!result_load(workspace, test->name, &result) || result.verdict == VERDICT_UNJUDGED) {
            result_forget(workspace, test->name);
            return false;
        }
        *finding = result.finding;
        if (result.verdict == VERDICT_FAILED) return true;
    }
    return false;
}

static bool may_follow_from_earlier(const Finding *finding) {
    static const FindingKind own[] = {KIND_OVER_BUDGET, KIND_ERROR_IGNORED, KIND_LEAK,
                                      KIND_WRONG_STATUS, KIND_PADDING_WRITTEN};
    for (size_t i = 0; i < LENGTH(own); i++)
        if (finding->kind == own[i]) return false;
    if (finding->kind == KIND_NOT_STARTED) return finding->where.line == 0;
    return finding->severity != SEVERITY_UNJUDGED;
}

bool blame_earlier_stage(Finding *finding) {
    const Stage *stage = session.workspace.stage;
    if (backend_is_gpu || session.is_alone || stage->use_count == 0 ||
        !may_follow_from_earlier(finding))
        return false;
    // The one-input mode is for looking at this very input.
    if (session.is_trying && finding->kind != KIND_NOT_STARTED) return false;

    const char *folder = folder_make(path_join(path_folder(session.workspace.out), "earlier"));
    const Lock lock = lock_take(path_join(folder, "lock"), NULL);
    Workspace earlier = session.workspace;
    Finding cause;
    bool has_cause = false;
    for (int i = 0; i < stage->use_count && !has_cause; i++) {
        earlier.stage = stage->uses[i];
        earlier.out = folder_make(text("%s/stage%d", folder, earlier.stage->number));
        has_cause = fails_own_tests(&earlier, &cause);
    }
    lock_release(lock);
    if (!has_cause) return false;

    const int number = earlier.stage->number;
    if (cause.note_count == FINDING_MAX_NOTES) cause.note_count--;
    finding_note(
        &cause, NULL,
        "this is in your stage %d, which stage %d builds on: make `%s check %d` pass first", number,
        stage->number, kit_command(), number);
    *finding = cause;
    return true;
}

static bool lies_in(const SourceLine *where, const char *folder) {
    return text_equal(path_name(path_folder(where->file)), folder);
}

// A header is named as it was included: 7-rows/../6-plans/../5-single-pass/tile.cuh.
static void shorten(SourceLine *where) {
    const Stage *stage = session.workspace.stage;
    for (int i = 0; i < stage->use_count; i++)
        if (lies_in(where, stage->uses[i]->folder) && strstr(where->file, "/../"))
            *where = source_line(
                workspace_source(&session.workspace, stage->uses[i], path_name(where->file)),
                where->line);
}

void explain_place(Finding *finding) {
    const Stage *stage = session.workspace.stage;
    shorten(&finding->where);
    for (FindingNote *note = finding->notes; note < finding->notes + finding->note_count; note++) {
        shorten(&note->where);
        if (lies_in(&note->where, "adapters")) note->where = (SourceLine){0};
    }
    if (finding->kind == KIND_LEAK) return;  // an earlier stage allocates, and this one must free
    if (lies_in(&finding->where, "adapters")) finding->where = source_line(session.source, 0);
    for (int i = 0; i < stage->use_count; i++)
        if (lies_in(&finding->where, stage->uses[i]->folder))
            finding_note(finding, NULL,
                         "this line is in your stage %d, which stage %d builds on: mend it there, "
                         "or mend what stage %d passes to it",
                         stage->uses[i]->number, stage->number, stage->number);
}
