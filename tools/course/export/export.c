// scanlab export: a kit for students, or a grader for Gradescope or Autolab.
#include "export.h"

#include "fail.h"
#include "stage/selection.h"

typedef struct {
    const char *name;
    Audience audience;
    Bundle (*wrap)(const Syllabus *syllabus, Bundle kit);
    const char *product, *next_step;
} Target;

static const Target targets[] = {
    {"student", AUDIENCE_STUDENT, student_export, "a student's kit",
     "Hand the folder out, or make it a new git repository."},
    {"gradescope", AUDIENCE_INSTRUCTOR, gradescope_export, "a Gradescope grader",
     "Its README.md says how to upload it. Keep it from students: it holds the seed."},
    {"autolab", AUDIENCE_INSTRUCTOR, autolab_export, "an Autolab grader",
     "Its README.md says how to upload it. Keep it from students: it holds the seed."},
};

static const Target *target_named(const char *name) {
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        if (text_equal(targets[i].name, name)) return &targets[i];
    fail_usage("export makes student, gradescope or autolab, not '%s'", name);
}

static void give_role(Syllabus *syllabus, Words stages, StageRole role) {
    const Selection selection = selection_of_stages(stages);
    for (int i = 0; i < selection.stage_count; i++) {
        if (selection.stages[i]->left_out)
            fail_usage("this copy of the kit lacks stage %d", selection.stages[i]->number);
        syllabus->roles[selection.stages[i]->number] = role;
    }
}

// Stages that have one contract, as 1 to 3 do, are each solved by the later ones.
static bool gives_away(const Stage *solved, const Stage *assigned) {
    return solved->number > assigned->number && solved->exports.count && assigned->exports.count &&
           text_equal(solved->exports.at[0], assigned->exports.at[0]);
}

static void require_consistent(const Syllabus *syllabus, const Stage *stage) {
    const StageRole *roles = syllabus->roles;
    for (int i = 0; i < stage->use_count; i++) {
        const int used = stage->uses[i]->number;
        if (roles[used] == ROLE_LEFT_OUT)
            fail_usage("stage %d builds on stage %d: add that to --stages or to --solved",
                       stage->number, used);
        // A solution calls its own earlier stages by names that a student's need not have.
        if (roles[stage->number] == ROLE_SOLVED && roles[used] != ROLE_SOLVED)
            fail_usage("the solution of stage %d needs that of stage %d: add it to --solved",
                       stage->number, used);
    }
    for (const Stage *other = syllabus->manifest->stages; other < stage; other++)
        if (roles[stage->number] == ROLE_SOLVED && roles[other->number] == ROLE_ASSIGNED &&
            gives_away(stage, other))
            fail_usage("the solution of stage %d solves stage %d too: add that to --solved, or "
                       "take it out of --stages",
                       stage->number, other->number);
}

static Syllabus syllabus_from(const Arguments *arguments) {
    Syllabus syllabus = {.manifest = kit_manifest()};
    give_role(&syllabus, option_values(arguments, "stages"), ROLE_ASSIGNED);
    if (option_given(arguments, "solved"))
        give_role(&syllabus, option_values(arguments, "solved"), ROLE_SOLVED);
    if (!stages_in_role(&syllabus, ROLE_ASSIGNED)[0])
        fail_usage("--solved leaves students no stage to write");
    for (int i = 0; i < syllabus.manifest->stage_count; i++)
        if (syllabus.roles[syllabus.manifest->stages[i].number] != ROLE_LEFT_OUT)
            require_consistent(&syllabus, &syllabus.manifest->stages[i]);
    return syllabus;
}

static ExitStatus export(const Arguments *arguments) {
    if (arguments->operands.count != 2 || !arguments->operands.items[1][0])
        fail_usage("export needs student, gradescope or autolab, and then a new folder");
    const Target *target = target_named(arguments->operands.items[0]);
    const char *folder = arguments->operands.items[1];
    const Syllabus syllabus = syllabus_from(arguments);

    const Bundle kit = kit_pack(&syllabus, target->audience);
    if (!option_given(arguments, "allow-solutions")) require_no_solutions(&syllabus, kit);
    bundle_write(target->wrap(&syllabus, kit), folder);

    const char *assigned = stages_in_role(&syllabus, ROLE_ASSIGNED);
    const char *solved = stages_in_role(&syllabus, ROLE_SOLVED);
    printf("%s holds %s for stage%s %s%s.\n%s\n", folder, target->product, assigned[1] ? "s" : "",
           assigned, solved[0] ? text(", with %s solved", solved) : "", target->next_step);
    return STATUS_PASSED;
}

const Verb export_verb = {
    .name = "export",
    .summary = "make a kit for students, or a grader for Gradescope or Autolab",
    .usage = "student|gradescope|autolab DIR [--stages 1-3] [--solved 1]",
    .details = "DIR must be new or empty. It gets the files that packing.txt lists, and no "
               "solution that you did not ask for.",
    .examples = "scanlab export student ../kit      a kit to hand out\n"
                "scanlab export student ../kit2 --stages 2-3 --solved 1\n"
                "scanlab export gradescope ../grader --stages 1-3",
    .options = {{"stages", "LIST", "the stages that students write; by default, all"},
                {"solved", "LIST", "stages that students get solved, and that earn no points"},
                {"allow-solutions", NULL, "export even files that look like a solution"}},
    .run = export,
};
