// scanlab grade: from a class's submissions to a gradebook.
#include "roster.h"

#include "course/reach.h"
#include "fail.h"
#include "health/health.h"
#include "kit.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static SandboxPolicy chosen_policy(const Arguments *arguments) {
    SandboxPolicy policy = sandbox_default_policy();
    Limits *limits = &policy.limits;
    limits->seconds = (int)option_number(arguments, "time-limit", 1, INT_MAX, limits->seconds);
    limits->memory_megabytes =
        (int)option_number(arguments, "memory", 1, INT_MAX, limits->memory_megabytes);
    const char *name = option_value(arguments, "isolation");
    for (policy.isolation = ISOLATION_BUBBLEWRAP; policy.isolation < ISOLATION_BEST;
         policy.isolation++)
        if (name && text_equal(name, isolation_name(policy.isolation))) return policy;
    if (name) fail_usage("--isolation is bubblewrap or user, not '%s'", name);
    return policy;
}

static void choose_stages(const Arguments *arguments, Grading *grading) {
    const Selection asked = selection_of_stages(option_values(arguments, "stages"));
    if (option_given(arguments, "solved")) {
        grading->solved = selection_of_stages(option_values(arguments, "solved"));
        if (!is_folder(kit_data("reference")))
            fail_usage("--solved needs the reference solutions, which this copy of the kit lacks");
    }
    grading->selection = asked;
    grading->selection.stage_count = 0;
    for (int i = 0; i < asked.stage_count; i++) {
        const Stage *stage = asked.stages[i];
        if (stage->left_out) fail_usage("stage %d is not part of this kit", stage->number);
        bool is_solved = false;
        for (int s = 0; s < grading->solved.stage_count; s++)
            is_solved |= grading->solved.stages[s] == stage;
        if (!is_solved) grading->selection.stages[grading->selection.stage_count++] = stage;
    }
    if (grading->selection.stage_count == 0) fail_usage("--solved leaves no stage to grade");
}

// Its real path, whether or not it exists yet.
static const char *real_to_be(const char *path) {
    const char *real = path_real(path);
    return real ? real : path_join(real_to_be(path_folder(path)), path_name(path));
}

static bool lies_in(const char *path, const char *folder) {
    return path_within(real_to_be(path), real_to_be(folder));
}

static const char *output_folder(const Arguments *arguments, const char *submissions) {
    const char *folder = option_value(arguments, "o");
    if (!folder || !folder[0]) fail_usage("name the folder for the grades with -o DIR");
    if (access(folder, F_OK) == 0 && !is_folder(folder))
        fail_usage("-o: %s is not a folder", folder);
    if (lies_in(folder, submissions))
        fail_usage("-o: %s lies among the submissions: name a folder outside them", folder);
    const char *roster = option_value(arguments, "roster");
    const Words rewritten =
        WORDS("sources", "reports", "slurm", "canvas.csv", "moodle.csv", "grades.csv");
    for (size_t i = 0; i < rewritten.count; i++) {
        const char *path = path_join(folder, rewritten.items[i]);
        if (lies_in(submissions, path) || (roster && lies_in(roster, path)))
            fail_usage("grade writes %s anew, so it cannot also read it: move it first", path);
    }
    return real_to_be(folder);
}

// A core each, if the machine has a gigabyte for each.
static int default_jobs(void) {
    const long long gigabytes = (long long)sysconf(_SC_PHYS_PAGES) * getpagesize() >> 30;
    return gigabytes >= core_count() ? core_count() : gigabytes > 0 ? (int)gigabytes : 1;
}

static Words task_command(const Arguments *arguments, const Grading *grading,
                          const char *submissions) {
    Words command =
        WORDS(kit_program(), "grade", path_absolute(submissions), "-o", grading->folder);
    for (int i = 0; i < grading->selection.stage_count; i++)
        words_add(&command, "--stages", text("%d", grading->selection.stages[i]->number));
    const Words passed_on = WORDS("isolation", "memory", "time-limit");
    for (size_t i = 0; i < passed_on.count; i++)
        if (option_given(arguments, passed_on.items[i]))
            words_add(&command, text("--%s", passed_on.items[i]),
                      option_value(arguments, passed_on.items[i]));
    return command;
}

static void judge(const Arguments *arguments, Grading *grading, Words students, int jobs) {
    if (option_given(arguments, "slurm")) {
        const SlurmRequest request = {
            option_values(arguments, "sbatch"), jobs,
            task_command(arguments, grading, arguments->operands.items[0])};
        judge_on_slurm(grading, students, &request);
        return;
    }
    if (jobs == 0) jobs = default_jobs();
    if ((size_t)jobs > students.count) jobs = (int)students.count;
    grading->threads = core_count() > jobs ? core_count() / jobs : 1;
    judge_here(grading, students, jobs);
}

static void require_sense(const Arguments *arguments) {
    if (arguments->operands.count != 1) fail_usage("name one folder or archive of submissions");
    if (option_given(arguments, "column") && !option_given(arguments, "roster"))
        fail_usage("--column needs --roster");
    if (option_given(arguments, "sbatch") && !option_given(arguments, "slurm"))
        fail_usage("--sbatch needs --slurm");
    const char *points = option_value(arguments, "points");
    if (points && !is_file(points)) fail_usage("--points: cannot read %s", points);
    if (points) setenv("SCANLAB_MANIFEST", points, 1);
}

static ExitStatus grade(const Arguments *arguments) {
    require_sense(arguments);
    const char *submissions = arguments->operands.items[0];
    const int jobs = (int)option_number(arguments, "j", 1, 256, 0);
    const long long seed = option_number(arguments, "seed", 0, LLONG_MAX, -1);
    Grading grading = {.policy = chosen_policy(arguments), .threads = core_count()};
    choose_stages(arguments, &grading);
    grading.folder = output_folder(arguments, submissions);
    const Words secrets = WORDS(submissions, grading.folder);
    if (option_given(arguments, "task")) {
        slurm_run_task(&grading, option_number(arguments, "task", 0, INT_MAX, 0), secrets);
        return STATUS_PASSED;
    }

    const char *roster_path = option_value(arguments, "roster");
    Roster roster =
        roster_path ? roster_read(roster_path, option_value(arguments, "column")) : (Roster){0};
    const Class class =
        option_given(arguments, "single") ? class_of_one(submissions) : class_read(submissions);
    require_matching_toolkit();
    kit_stage_tests();
    if (!option_given(arguments, "slurm"))
        sandbox_require(&grading.policy, secrets);
    else if (!program_find("sbatch") || !program_find("squeue"))
        fail_setup("run this on the cluster, or without --slurm", "sbatch or squeue is missing");

    store_open(&grading, seed);
    const Words pending = class_enrol(&grading, &class);
    fprintf(stderr, "scanlab: %zu of %zu submissions have tests to run\n", pending.count,
            class.count);
    if (pending.count) judge(arguments, &grading, pending, jobs);

    const Gradebook gradebook = class_mark(&grading, &class);
    summary_write(&grading, &gradebook,
                  roster_path ? roster_fill(&roster, &gradebook, grading.folder) : (Words){0});
    printf(
        "\nThe marks are in %s/grades.csv, and each student's report is in reports/ beside it.\n",
        path_shown(grading.folder));
    for (size_t i = 0; i < class.count; i++)
        if (!gradebook.marks[i].is_judged) return STATUS_UNJUDGED;
    return STATUS_PASSED;
}

const Verb grade_verb = {
    .name = "grade",
    .summary = "grade a class's submissions, in isolation",
    .usage = "SUBMISSIONS -o DIR [--stages 1-3] [--roster FILE] [-j N] [--slurm]",
    .details =
        "SUBMISSIONS is a folder for each student, or a bulk download from Canvas or Moodle, "
        "zipped or not.\nRun it again to resume, or to grade only what has changed.",
    .examples = "scanlab grade class.zip -o grades  grade every stage\n"
                "scanlab grade class -o grades --stages 1-3 --roster gradebook.csv\n"
                "scanlab grade class -o grades --slurm --sbatch=--time=30",
    .options = {{"o", "DIR", "the folder for marks, reports and stored results"},
                {"stages", "LIST", "the stages to grade, as in 1-3; all by default"},
                {"solved", "LIST", "stages that were handed out solved: used, and not graded"},
                {"roster", "FILE", "fill in a copy of this Canvas or Moodle sheet"},
                {"column", "NAME", "the Canvas assignment that gets the marks"},
                {"points", "FILE", "use this edited copy of stages.json"},
                {"seed", "N", "seed the inputs; by default DIR keeps a random seed"},
                {"single", NULL, "SUBMISSIONS is one student's folder, archive or file"},
                {"j", "N", "grade N submissions at once; one for each core by default"},
                {"slurm", NULL, "run the tests as a Slurm job array"},
                {"sbatch", "OPTION", "pass this to sbatch; may be repeated"},
                {"task", "N", "run one task of that array, as its script does"},
                {"isolation", "KIND", "insist on bubblewrap or on user"},
                {"memory", "MB", "the limit for a compile or a test; 4096 by default"},
                {"time-limit", "S", "the limit for a compile or a test; 600 by default"}},
    .run = grade,
};
