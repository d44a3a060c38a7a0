// scanlab sweep: compute-sanitizer's four tools over stages and sizes, beside the simulator.
#include "sweep.h"

#include "fail.h"
#include "health/health.h"
#include "kit.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SIZES = 64, MOST_ITEMS = 1 << 24, MOST_JOBS = 512, JOBS_PER_GPU = 4 };

// Without duplicates, and spelled in one way, since they name files.
static Words chosen_sizes(const Arguments *arguments) {
    const Words given = words_split(words_join(option_values(arguments, "sizes"), ","), ", ");
    Words sizes = {0};
    for (size_t i = 0; i < given.count && sizes.count <= MOST_SIZES; i++) {
        char *end;
        const long long size = strtoll(given.items[i], &end, 10);
        if (*end || size < 0 || size > MOST_ITEMS)
            fail_usage("--sizes takes numbers from 0 to %d, not '%s'", MOST_ITEMS, given.items[i]);
        if (!words_contain(sizes, text("%lld", size))) words_add(&sizes, text("%lld", size));
    }
    if (option_given(arguments, "sizes") && (sizes.count == 0 || sizes.count > MOST_SIZES))
        fail_usage("--sizes takes 1 to %d sizes, such as 1,513,100000", MOST_SIZES);
    return sizes;
}

// Without sizes, the tests that both sides run: those of `ctest -L sanitizer`.
static void add_rows(Matrix *matrix, Words sizes) {
    const Stage *stage = matrix->stage;
    matrix->rows = text_allocate((sizes.count + (size_t)stage->test_count) * sizeof(Row));
    for (size_t i = 0; i < sizes.count; i++)
        matrix->rows[matrix->row_count++] =
            (Row){.name = text("n%s", sizes.items[i]),
                  .title = text("n = %s", text_figure(strtod(sizes.items[i], NULL))),
                  .is_size = true,
                  .arguments = WORDS("try", "-n", sizes.items[i], "--pattern", "random")};
    for (const StageTest *test = stage->tests; test < stage->tests + stage->test_count; test++)
        if (!sizes.count && test->on_sim && test->on_gpu)
            matrix->rows[matrix->row_count++] =
                (Row){.name = test->name, .title = test->title, .arguments = WORDS(test->name)};
    if (!matrix->row_count)
        fail_usage("stage %d has no test that runs on a GPU: give --sizes", stage->number);
}

// A scheduler such as Slurm lends its GPUs through CUDA_VISIBLE_DEVICES, so we pick among those.
static Words find_gpus(void) {
    const Driver driver = driver_query();
    Finding problem;
    if (driver_problem(&driver, &problem)) fail_with(&problem);
    if (!driver.gpu_count)
        fail_setup(text("`%s check` looks for the same faults on the simulator, and needs none",
                        kit_command()),
                   "a sweep needs a GPU, and there is none");
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    const Words lent = words_split(visible ? visible : "", ", ");
    Words gpus = {0};
    for (size_t i = 0; i < (size_t)driver.gpu_count; i++)
        words_add(&gpus, i < lent.count ? lent.items[i] : text("%zu", i));
    return gpus;
}

// We replace an earlier sweep's files, and nobody else's.
static const char *chosen_folder(const Arguments *arguments) {
    const char *folder = option_value(arguments, "o");
    if (!folder) return NULL;
    if (!folder[0] || is_file(folder)) fail_usage("-o needs a folder's name, not '%s'", folder);
    if (folder_list(folder).count && !is_file(path_join(folder, ".sweep")))
        fail_usage("-o: %s holds other files; name a new folder, or an earlier sweep's", folder);
    return path_absolute(folder);
}

static const char *lock_folder(const char *chosen) {
    const char *folder = chosen ? folder_make(chosen) : kit_state("sweep");
    lock_take(path_join(folder, ".sweep"), "another sweep into the same folder");
    return folder;
}

static void add_solution(Sweep *sweep, const Selection *selection) {
    Lock lock;
    const char *workspace = selection_workspace(selection, &lock);
    sweep->matrices = text_allocate((size_t)selection->stage_count * sizeof(Matrix));
    for (int i = 0; i < selection->stage_count; i++)
        sweep->matrices[sweep->matrix_count++] = (Matrix){.from = selection->from,
                                                          .workspace = workspace,
                                                          .logs = path_join(sweep->folder, "logs"),
                                                          .stage = selection->stages[i]};
}

#ifndef SCANLAB_COURSE
void add_class(Sweep *sweep, const char *submissions, const Selection *selection) {
    (void)sweep, (void)submissions, (void)selection;
    fail_usage(
        "--class needs an instructor's kit with libarchive and libcsv: see `%s grade --help`",
        kit_command());
}
#endif

static ExitStatus sweep_stages(const Arguments *arguments) {
    const char *submissions = option_value(arguments, "class");
    if (submissions && (option_given(arguments, "reference") || option_given(arguments, "from")))
        fail_usage("give one of --reference, --from and --class");
    const Selection selection = selection_from(arguments);
    for (int i = 0; i < selection.stage_count; i++)
        if (selection.stages[i]->left_out)
            fail_setup("", "stage %d is not part of this kit", selection.stages[i]->number);
    const Words sizes = chosen_sizes(arguments);
    const char *folder = chosen_folder(arguments);
    Sweep sweep = {.most_jobs = (int)option_number(arguments, "j", 1, MOST_JOBS, core_count() + 1),
                   .most_per_gpu =
                       (int)option_number(arguments, "per-gpu", 1, MOST_JOBS, JOBS_PER_GPU)};

    sweep.gpus = find_gpus();
    tool_path(TOOL_SANITIZER);
    tool_path(TOOL_ADDR2LINE);
    require_matching_toolkit();
    sweep.folder = lock_folder(folder);
    if (submissions)
        add_class(&sweep, submissions, &selection);
    else
        add_solution(&sweep, &selection);
    for (size_t i = 0; i < sweep.matrix_count; i++) add_rows(&sweep.matrices[i], sizes);

    // Only now, so that a mistyped command costs no results.
    path_remove(path_join(sweep.folder, "sweep.json"));
    path_remove(path_join(sweep.folder, "logs"));
    sweep_run(&sweep);
    Verdict verdict = VERDICT_PASSED;
    for (const Matrix *m = sweep.matrices; m < sweep.matrices + sweep.matrix_count; m++)
        if (matrix_verdict(m) > verdict) verdict = matrix_verdict(m);
    record_sweep(&sweep, verdict);
    report_ending(&sweep);
    return verdict_status(verdict);
}

const Verb sweep_verb = {
    .name = "sweep",
    .summary = "run compute-sanitizer's four tools over your stages, on a GPU",
    .usage = "[STAGE...] [--reference | --from PATH | --class SUBMISSIONS] [-o DIR]",
    .details = "It runs each test under memcheck, racecheck, initcheck and synccheck, and on the\n"
               "simulator, and shows where they disagree. It uses every GPU that is visible.",
    .examples = "scanlab sweep 1-3                           your first three stages\n"
                "scanlab sweep 2 --sizes 1,513,100000        these sizes in place of the tests\n"
                "scanlab sweep 1 --class handed-in -o swept  a whole class",
    .options = {SELECTION_OPTIONS,
                {"class", "SUBMISSIONS", "sweep each student's work, as `grade` takes it"},
                {"o", "DIR", "where the raw logs and sweep.json go"},
                {"sizes", "N,N...", "call each stage once at each size, in place of its tests"},
                {"j", "N", "run N programs at once (the cores, and one more)"},
                {"per-gpu", "N", "run N programs at once on a GPU (4)"}},
    .run = sweep_stages,
};
