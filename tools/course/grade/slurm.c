// Judges students as a Slurm job array. Each task writes its students' records, as a local worker
// would.
#include "grade.h"

#include "digest.h"
#include "fail.h"
#include "kit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Slurm's default MaxArraySize is 1001. In a larger class a task takes several students.
enum { MOST_TASKS = 1000, MOST_SILENT_POLLS = 20 };

static const char *slurm_file(const Grading *grading, const char *name) {
    return text("%s/slurm/%s", grading->folder, name);
}

// The name, unlike an id, is known before sbatch answers, so no kill can lose track of the job.
static const char *job_name(const Grading *grading) {
    Digest digest = {0};
    digest_text(&digest, grading->folder);
    return text("scanlab-%.12s", digest_name(digest));
}

static size_t count_done(const Grading *grading, Words students) {
    size_t done = 0;
    for (size_t i = 0; i < students.count; i++)
        done += !record_is_pending(grading, students.items[i]);
    return done;
}

// Polls ever more slowly, since a cluster's controller has other callers.
static void await_job(const Grading *grading, Words students) {
    const char *name = job_name(grading);
    const Command squeue = {WORDS("squeue", "--noheader", "--format=task %i", "--name", name),
                            .environment =
                                WORDS("SQUEUE_STATES", "SQUEUE_PARTITION", "SQUEUE_USERS")};
    size_t shown = 0;
    for (int polls = 0, silent = 0;; polls++) {
        TextMark mark = text_mark();
        const Outcome queue = command_run(&squeue);
        silent = queue.status == 0 ? 0 : silent + 1;
        if (silent > MOST_SILENT_POLLS)
            fail_setup("run the same command again, and it picks the job up", "squeue fails: %s",
                       queue.output);
        const bool is_over = queue.status == 0 && !strstr(queue.output, "task ");
        const size_t done = count_done(grading, students);
        text_release(mark);
        if (done > shown) fprintf(stderr, "[%zu/%zu] graded on Slurm\n", done, students.count);
        shown = done;
        if (is_over) break;
        if (polls == 0)
            fprintf(stderr,
                    "scanlab: waiting for Slurm. If you interrupt, the job goes on: run this again "
                    "to collect it, or end it with `scancel --name %s`\n",
                    name);
        sleep((unsigned)fmin(1 + polls / 10.0, 30));
    }
    path_remove(slurm_file(grading, "tasks.json"));
}

void slurm_await_earlier_job(const Grading *grading) {
    if (is_file(slurm_file(grading, "tasks.json")) && program_find("squeue"))
        await_job(grading, (Words){0});
}

static void write_job(const Grading *grading, Words students, size_t task_count, Words command) {
    // Tasks start later, and must see the rules that the records' keys were made from.
    const char *manifest = slurm_file(grading, "stages.json");
    file_write_json(manifest, json_incref(grading->selection.manifest->json));

    json_t *tasks = json_array();
    for (size_t i = 0; i < students.count; i++) {
        if (i < task_count) json_array_append_new(tasks, json_array());
        json_array_append_new(json_array_get(tasks, i % task_count),
                              json_string(students.items[i]));
    }
    file_write_json(slurm_file(grading, "tasks.json"), tasks);

    Words quoted = {0};
    for (size_t i = 0; i < command.count; i++) words_add(&quoted, text_quoted(command.items[i]));
    const char *script = text("#!/bin/sh\nexec %s --points %s --task \"$SLURM_ARRAY_TASK_ID\"\n",
                              words_join(quoted, " "), text_quoted(manifest));
    file_write(slurm_file(grading, "job.sh"), script, strlen(script));
}

void judge_on_slurm(const Grading *grading, Words students, const SlurmRequest *request) {
    const size_t task_count = students.count < MOST_TASKS ? students.count : MOST_TASKS;
    path_remove(slurm_file(grading, ""));
    const char *folder = folder_make(slurm_file(grading, ""));
    write_job(grading, students, task_count, request->task_command);

    Command sbatch = {WORDS("sbatch"), .folder = folder};
    words_extend(&sbatch.argv, request->sbatch_options);
    words_add(&sbatch.argv, "--job-name", job_name(grading), "--output=%a.log",
              text("--array=0-%zu%s", task_count - 1,
                   request->most_at_once ? text("%%%d", request->most_at_once) : ""),
              "job.sh");
    const Outcome submitted = command_run(&sbatch);
    fputs(submitted.output, stderr);
    if (submitted.status != 0)
        fail_setup("give what your cluster asks for, as in --sbatch=--partition=short",
                   "sbatch refused the job");
    await_job(grading, students);
    if (count_done(grading, students) < students.count)
        fprintf(stderr, "scanlab: some tasks ended early; their logs are in %s\n",
                path_shown(folder));
}

static char *node_folder;

static void remove_node_folder(void) { path_remove(node_folder); }

// The kit's state is shared between nodes, whose locks may not be. Scratch stays on the node.
static void keep_scratch_on_node(void) {
    const char *state = path_folder(kit_state("scratch")), *temporary = getenv("TMPDIR");
    node_folder = text("%s/scanlab-XXXXXX", temporary && is_folder(temporary) ? temporary : "/tmp");
    if (!mkdtemp(node_folder)) fail_system("make", node_folder);
    atexit(remove_node_folder);
    chmod(node_folder, 0711);
    setenv("SCANLAB_STATE", node_folder, 1);
    kit_scratch();
    setenv("SCANLAB_STATE", state, 1);
}

void slurm_run_task(Grading *grading, long long task, Words secrets) {
    json_t *tasks = json_load_file(slurm_file(grading, "tasks.json"), 0, NULL);
    json_t *students = json_array_get(tasks, (size_t)task);
    if (!students) fail_usage("%s has no task %lld waiting", grading->folder, task);
    grading->seed = store_seed(grading);
    keep_scratch_on_node();
    sandbox_require(&grading->policy, secrets);
    for (size_t i = 0; i < json_array_size(students); i++) {
        const char *student = json_string_value(json_array_get(students, i));
        student_judge(grading, student);
        puts(student_standing(grading, student));
    }
    json_decref(tasks);
}
