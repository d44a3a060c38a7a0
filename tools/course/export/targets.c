// What each kind of export puts around the kit. The texts are in templates/.
#include "export.h"

#include "fail.h"
#include "files.h"
#include "kit.h"

#include <sys/random.h>

const char *stages_in_role(const Syllabus *syllabus, StageRole role) {
    Words numbers = {0};
    for (int i = 0; i < syllabus->manifest->stage_count; i++) {
        const int number = syllabus->manifest->stages[i].number;
        if (syllabus->roles[number] == role) words_add(&numbers, text("%d", number));
    }
    return words_join(numbers, ",");
}

static const char *student_row(const Stage *stage, StageRole role) {
    Words files = {0};
    for (int i = 0; i < stage->files.count; i++)
        words_add(&files, text("`%s`", stage->files.at[i]));
    return text("| %d | [%s](%s) | %s in `stages/%s/` | %s |", stage->number, stage->title,
                stage->chapter, words_join(files, ", "), stage->folder,
                role == ROLE_SOLVED ? "solved for you" : text_figure(stage_points(stage)));
}

// Replaces each @FIELD@ that describes the stages.
static const char *filled(const Syllabus *syllabus, const char *name) {
    const char *path = kit_data(path_join("tools/course/export/templates", name));
    const char *page = file_read(path, NULL);
    if (!page) fail_system("read", path);
    Words rows = {0}, problems = {0};
    double points = 0;
    for (int i = 0; i < syllabus->manifest->stage_count; i++) {
        const Stage *stage = &syllabus->manifest->stages[i];
        const StageRole role = syllabus->roles[stage->number];
        if (role != ROLE_LEFT_OUT) words_add(&rows, student_row(stage, role));
        if (role != ROLE_ASSIGNED) continue;
        words_add(&problems,
                  text("| `stage%d` | %s |", stage->number, text_figure(stage_points(stage))));
        points += stage_points(stage);
    }
    const char *assigned = stages_in_role(syllabus, ROLE_ASSIGNED);
    page = text_replace(page, "@STAGES@", assigned);
    page = text_replace(page, "@FIRST@", text("%c", assigned[0]));
    page = text_replace(page, "@POINTS@", text_figure(points));
    page = text_replace(page, "@PROBLEM_ROWS@", words_join(problems, "\n"));
    return text_replace(page, "@STAGE_ROWS@", words_join(rows, "\n"));
}

static void put_templates(Bundle *bundle, const Syllabus *syllabus, const char *folder,
                          Words names) {
    for (size_t i = 0; i < names.count; i++)
        bundle_put_text(bundle, names.items[i],
                        filled(syllabus, path_join(folder, names.items[i])));
}

Bundle student_export(const Syllabus *syllabus, Bundle kit) {
    add_solved_stages(syllabus, &kit);
    put_templates(&kit, syllabus, "student", WORDS("README.md"));
    bundle_put_text(&kit, ".github/workflows/check.yml", filled(syllabus, "student/check.yml"));
    unlink_absent(&kit);
    return kit;
}

// What both platforms run. Its seed is drawn here, so that a regrade gives the same marks.
static Bundle grader(const Syllabus *syllabus, Bundle kit) {
    unsigned random;
    if (getrandom(&random, sizeof random, 0) < 0) fail_system("draw", "a seed");
    Bundle files = {0};
    bundle_put_folder(&files, "kit", kit);
    put_templates(&files, syllabus, "grader", WORDS("setup.sh", "grade.sh"));
    bundle_put_text(&files, "seed", text("%u\n", 1000 + random % 999999000));
    return files;
}

Bundle gradescope_export(const Syllabus *syllabus, Bundle kit) {
    Bundle source = grader(syllabus, kit), upload = {0};
    put_templates(&source, syllabus, "gradescope", WORDS("run_autograder"));
    bundle_put_archive(&upload, "autograder.zip", source);
    put_templates(&upload, syllabus, "gradescope", WORDS("README.md"));
    return upload;
}

Bundle autolab_export(const Syllabus *syllabus, Bundle kit) {
    Bundle source = grader(syllabus, kit), archived = {0}, upload = {0};
    put_templates(&source, syllabus, "autolab", WORDS("driver.sh", "handin.sh", "image.sh"));
    bundle_put_folder(&archived, "scanlab-grader", source);
    bundle_put_archive(&upload, "autograde.tar", archived);
    put_templates(&upload, syllabus, "autolab",
                  WORDS("README.md", "autograde-Makefile", "Dockerfile"));
    return upload;
}
